import { fromLatin1, toLatin1 } from "../../base/latin1.ts";

/** A key's bytes as a Latin-1 string, which compares in byte order and several times faster than bytes do. */
export type Key = string;

/** From `start` up to, and not including, `end`. */
export interface KeyRange {
  readonly start: Key;
  readonly end: Key;
}

/** Greater than every key, being outside Latin-1. */
export const AFTER_ALL_KEYS: Key = "\u0100";

/** Above this, a call into the decoder is the quicker way. */
const SHORT_KEY_BYTES = 20;
const utf8Decoder = new TextDecoder();

export function toKey(bytes: Uint8Array): Key {
  // Most keys are ASCII, which UTF-8 reads alike. Any other byte makes the text shorter, or is replaced.
  const text = bytes.length > SHORT_KEY_BYTES ? utf8Decoder.decode(bytes) : undefined;
  return text?.length === bytes.length && !text.includes("\ufffd") ? text : toLatin1(bytes);
}

export { fromLatin1 as keyBytes };

export function onlyKey(key: Key): KeyRange {
  return { start: key, end: `${key}\0` };
}

/** An empty `rangeEnd` names the one key, and a single zero byte every key from it on. */
export function toRange(key: Uint8Array, rangeEnd: Uint8Array): KeyRange {
  const start = toKey(key);
  if (rangeEnd.length === 0) return onlyKey(start);
  return { start, end: rangeEnd.length === 1 && rangeEnd[0] === 0 ? AFTER_ALL_KEYS : toKey(rangeEnd) };
}
