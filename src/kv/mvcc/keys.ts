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

export { fromLatin1 as keyBytes, toLatin1 as toKey };

export function onlyKey(key: Key): KeyRange {
  return { start: key, end: `${key}\0` };
}

/** An empty `rangeEnd` names the one key, and a single zero byte every key from it on. */
export function toRange(key: Uint8Array, rangeEnd: Uint8Array): KeyRange {
  const start = toLatin1(key);
  if (rangeEnd.length === 0) return onlyKey(start);
  return { start, end: rangeEnd.length === 1 && rangeEnd[0] === 0 ? AFTER_ALL_KEYS : toLatin1(rangeEnd) };
}
