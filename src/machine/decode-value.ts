import { type ByteReader, MalformedError } from "../base/bytes.ts";
import { MAX_DEPTH, NodeBuffer, Tag, typedArrays } from "./value-format.ts";

/** Reads what `encodeValue` wrote. The result shares no memory with the input. */
export function decodeValue(reader: ByteReader): unknown {
  return new Decoder(reader).readWhole();
}

class Decoder {
  readonly #reader: ByteReader;
  readonly #objects: object[] = [];
  readonly #postponed: object[] = [];

  constructor(reader: ByteReader) {
    this.#reader = reader;
  }

  readWhole(): unknown {
    const value = this.#read(0);
    // The list grows meanwhile.
    for (const container of this.#postponed) this.#fill(container, 1);
    return value;
  }

  #read(depth: number, tag = this.#reader.byte()): unknown {
    const reader = this.#reader;
    switch (tag) {
      case Tag.undefined:
        return undefined;
      case Tag.null:
        return null;
      case Tag.false:
        return false;
      case Tag.true:
        return true;
      case Tag.uint:
        return reader.uint();
      case Tag.negativeInt:
        return -reader.uint();
      case Tag.float:
        return reader.float64();
      case Tag.bigint:
        return parseBigint(reader.text());
      case Tag.text:
        return reader.text();
      case Tag.utf16:
        return reader.list(() => String.fromCharCode(reader.uint())).join("");
      case Tag.reference:
        return this.#objects[reader.uint()] ?? malformed("a reference to nothing");
      case Tag.date:
        return this.#remember(new Date(reader.float64()));
      case Tag.bytes:
        return this.#remember(new Uint8Array(reader.bytes()));
      case Tag.buffer:
        return this.#remember(NodeBuffer!.from(new Uint8Array(reader.bytes()).buffer));
      case Tag.typedArray: {
        const type = typedArrays[reader.byte()] ?? malformed("an unknown typed array");
        const { buffer } = new Uint8Array(reader.bytes());
        if (buffer.byteLength % type.BYTES_PER_ELEMENT !== 0) malformed("part of a typed array's element");
        return this.#remember(new type(buffer));
      }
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
      for (let i = 0; i < count; i++) setProperty(container, this.#read(depth), this.#read(depth));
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

function setProperty(object: object, key: unknown, value: unknown): void {
  if (typeof key !== "string") malformed("a key that is not a string");
  // Assigning to this key would replace the prototype.
  if (key !== "__proto__") (object as Record<string, unknown>)[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

function parseBigint(hex: string): bigint {
  if (!/^-?[0-9a-f]+$/.test(hex)) malformed("a bigint that is not a number");
  return hex.startsWith("-") ? -BigInt(`0x${hex.slice(1)}`) : BigInt(`0x${hex}`);
}

function malformed(problem: string): never {
  throw new MalformedError(problem);
}
