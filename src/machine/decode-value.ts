import type { ByteReader } from "../base/bytes.ts";
import { setProperty } from "./plain-data.ts";
import { isLeafTag, isPrimitiveTag, malformed, readLeaf, readPrimitive } from "./scalars.ts";
import { MAX_DEPTH, Tag } from "./value-format.ts";

/** Reads what `encodeValue` wrote. The result shares no memory with the input. */
export function decodeValue(reader: ByteReader): unknown {
  const tag = reader.byte();
  return isPrimitiveTag(tag) ? readPrimitive(reader, tag) : new Decoder(reader).readWhole(tag);
}

class Decoder {
  readonly #reader: ByteReader;
  readonly #objects: object[] = [];
  readonly #postponed: object[] = [];

  constructor(reader: ByteReader) {
    this.#reader = reader;
  }

  readWhole(tag: number): unknown {
    const value = this.#read(0, tag);
    // The list grows meanwhile.
    for (const container of this.#postponed) this.#fill(container, 1);
    return value;
  }

  #read(depth: number, tag = this.#reader.byte()): unknown {
    const reader = this.#reader;
    if (isPrimitiveTag(tag)) return readPrimitive(reader, tag);
    if (isLeafTag(tag)) return this.#remember(readLeaf(reader, tag));
    switch (tag) {
      case Tag.reference:
        return this.#objects[reader.uint()] ?? malformed("a reference to nothing");
      case Tag.postponed:
        this.#postponed.push(this.#remember(emptyContainer(reader.byte())));
        return this.#postponed.at(-1);
      default:
        if (depth >= MAX_DEPTH) malformed("too deep a nesting");
        return this.#fill(this.#remember(emptyContainer(tag)), depth + 1);
    }
  }

  #fill(container: object, depth: number): object {
    const count = this.#reader.count();
    if (Array.isArray(container)) {
      while (container.length < count) {
        const tag = this.#reader.byte();
        if (tag === Tag.hole) container.length++;
        else container.push(this.#read(depth, tag));
      }
    } else if (container instanceof Map) {
      for (let i = 0; i < count; i++) container.set(this.#read(depth), this.#read(depth));
    } else if (container instanceof Set) {
      for (let i = 0; i < count; i++) container.add(this.#read(depth));
    } else {
      for (let i = 0; i < count; i++) setProperty(container, asKey(this.#read(depth)), this.#read(depth));
    }
    return container;
  }

  #remember(value: object): object {
    this.#objects.push(value);
    return value;
  }
}

function emptyContainer(tag: number): object {
  switch (tag) {
    case Tag.array:
      return [];
    case Tag.object:
      return {};
    case Tag.bareObject:
      return Object.create(null);
    case Tag.map:
      return new Map();
    case Tag.set:
      return new Set();
    default:
      return malformed("an unknown tag");
  }
}

export function asKey(key: unknown): string {
  return typeof key === "string" ? key : malformed("a key that is not a string");
}
