import { type ByteReader, MalformedError } from "../base/bytes.ts";
import { MAX_DEPTH, NodeBuffer, Tag, typedArrays } from "./value-format.ts";

/** Reads what `encodeValue` wrote. The result shares no memory with the input. */
export function decodeValue(reader: ByteReader): unknown {
  return read(reader, reader.byte(), [], 0);
}

function read(reader: ByteReader, tag: number, objects: object[], depth: number): unknown {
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
      return objects[reader.uint()] ?? malformed("a reference to nothing");
    case Tag.date:
      return remember(objects, new Date(reader.float64()));
    case Tag.bytes:
      return remember(objects, new Uint8Array(reader.bytes()));
    case Tag.buffer:
      return remember(objects, NodeBuffer!.from(new Uint8Array(reader.bytes()).buffer));
    case Tag.typedArray: {
      const type = typedArrays[reader.byte()] ?? malformed("an unknown typed array");
      const { buffer } = new Uint8Array(reader.bytes());
      if (buffer.byteLength % type.BYTES_PER_ELEMENT !== 0) malformed("part of a typed array's element");
      return remember(objects, new type(buffer));
    }
    default:
      return depth < MAX_DEPTH ? readContainer(reader, tag, objects, depth + 1) : malformed("too deep a nesting");
  }
}

function readContainer(reader: ByteReader, tag: number, objects: object[], depth: number): object {
  const count = reader.count();
  const next = (): unknown => read(reader, reader.byte(), objects, depth);
  switch (tag) {
    case Tag.array: {
      const array = remember<unknown[]>(objects, []);
      while (array.length < count) {
        const itemTag = reader.byte();
        if (itemTag === Tag.hole) array.length++;
        else array.push(read(reader, itemTag, objects, depth));
      }
      return array;
    }
    case Tag.object:
    case Tag.bareObject: {
      const object = remember<Record<string, unknown>>(objects, tag === Tag.object ? {} : Object.create(null));
      for (let i = 0; i < count; i++) {
        const key = next();
        if (typeof key !== "string") malformed("a key that is not a string");
        const value = next();
        // Assigning to this key would replace the prototype.
        if (key !== "__proto__") object[key] = value;
        else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
      }
      return object;
    }
    case Tag.map: {
      const map = remember(objects, new Map());
      for (let i = 0; i < count; i++) map.set(next(), next());
      return map;
    }
    case Tag.set: {
      const set = remember(objects, new Set());
      for (let i = 0; i < count; i++) set.add(next());
      return set;
    }
    default:
      return malformed("an unknown tag");
  }
}

function parseBigint(hex: string): bigint {
  if (!/^-?[0-9a-f]+$/.test(hex)) malformed("a bigint that is not a number");
  return hex.startsWith("-") ? -BigInt(`0x${hex.slice(1)}`) : BigInt(`0x${hex}`);
}

function remember<Value extends object>(objects: object[], value: Value): Value {
  objects.push(value);
  return value;
}

function malformed(problem: string): never {
  throw new MalformedError(problem);
}
