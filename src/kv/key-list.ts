import { noBytes } from "../base/bytes.ts";
import { type Key, toKey } from "./keys.ts";

/**
 * Sorted keys, end to end in one buffer. With a string for each key, a collection of the JS heap pauses for most of a
 * second once there are ten million.
 */
export class KeyList {
  #bytes = noBytes;
  /** Where each key starts, and then where the last one ends. */
  #offsets = [0];

  get length(): number {
    return this.#offsets.length - 1;
  }

  at(position: number): Key {
    return toKey(this.#bytes.subarray(this.#offsets[position], this.#offsets[position + 1]));
  }

  /** The position of `key`, or the complement (`~`) of the position where it would go. */
  search(key: Key): number {
    const bytes = this.#bytes;
    const offsets = this.#offsets;
    // Whatever `key` shares with the keys at both bounds, it shares with all between them.
    let sharedBelow = 0;
    let sharedAbove = 0;
    let low = 0;
    for (let high = offsets.length - 1; low < high; ) {
      const middle = (low + high) >>> 1;
      const start = offsets[middle]!;
      const length = offsets[middle + 1]! - start;
      const shortest = Math.min(length, key.length);
      let shared = Math.min(sharedBelow, sharedAbove);
      while (shared < shortest && bytes[start + shared] === key.charCodeAt(shared)) shared++;
      const order = shared < shortest ? bytes[start + shared]! - key.charCodeAt(shared) : length - key.length;
      if (order === 0) return middle;
      if (order < 0) {
        low = middle + 1;
        sharedBelow = shared;
      } else {
        high = middle;
        sharedAbove = shared;
      }
    }
    return ~low;
  }

  countBelow(key: Key): number {
    const position = this.search(key);
    return position < 0 ? ~position : position;
  }

  insert(position: number, key: Key): void {
    const start = this.#offsets[position]!;
    this.#offsets.splice(position, 0, start);
    this.#shift(position + 1, key.length);
    for (let i = 0; i < key.length; i++) this.#bytes[start + i] = key.charCodeAt(i);
  }

  remove(position: number): void {
    this.#shift(position + 1, this.#offsets[position]! - this.#offsets[position + 1]!);
    this.#offsets.splice(position, 1);
  }

  slice(from: number, to = this.length): KeyList {
    const copy = new KeyList();
    const start = this.#offsets[from]!;
    copy.#bytes = this.#bytes.slice(start, this.#offsets[to]);
    copy.#offsets = this.#offsets.slice(from, to + 1).map((offset) => offset - start);
    return copy;
  }

  /** Moves the keys from `position` on by `distance` bytes, resizing the buffer if it would overflow or be mostly empty. */
  #shift(position: number, distance: number): void {
    const offsets = this.#offsets;
    const start = offsets[position]!;
    const end = offsets.at(-1)!;
    const old = this.#bytes;
    if (end + distance > old.length || end + distance < old.length / 4) {
      this.#bytes = new Uint8Array(Math.ceil((end + distance) * 1.5));
      this.#bytes.set(old.subarray(0, Math.min(start, start + distance)));
      this.#bytes.set(old.subarray(start, end), start + distance);
    } else old.copyWithin(start + distance, start, end);
    for (let i = position; i < offsets.length; i++) offsets[i]! += distance;
  }
}
