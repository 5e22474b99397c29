import type { ByteWriter } from "../base/bytes.ts";
import { QuorateError } from "../base/errors.ts";
import { behindView } from "./read-only-view.ts";
import { MAX_DEPTH, NodeBuffer, Tag, typedArrays } from "./value-format.ts";

/** Each hole takes a byte, so `array[id] = x` with a large id would otherwise take minutes and gigabytes. */
const MAX_ARRAY_LENGTH = 2 ** 26;

/** Unwinds to the top, collecting the path to the value on its way. */
class Unencodable extends Error {
  readonly path: string[] = [];
}

/**
 * Appends `value` so that decoding gives one that no handler can tell from it: the order of keys, objects reached
 * by two paths, cycles, -0 and `undefined` all survive. Anything else throws, naming `subject` and the path.
 */
export function encodeValue(writer: ByteWriter, value: unknown, subject: string, maxDepth = MAX_DEPTH): void {
  try {
    new Encoder(writer, maxDepth).write(value, 0);
  } catch (error) {
    writer.finish();
    if (!(error instanceof Unencodable)) throw error;
    const path = error.path.reverse().slice(0, 12).join("");
    const allowed = "plain objects, arrays, Map, Set, Date, typed arrays and primitives other than symbols";
    throw new QuorateError("UNENCODABLE", `${subject}${path} is ${error.message}. Use ${allowed}.`);
  }
}

class Encoder {
  readonly #writer: ByteWriter;
  readonly #maxDepth: number;
  #seen: Map<object, number> | undefined;

  constructor(writer: ByteWriter, maxDepth: number) {
    this.#writer = writer;
    this.#maxDepth = maxDepth;
  }

  write(value: unknown, depth: number): void {
    const writer = this.#writer;
    if (typeof value === "string") this.#string(value);
    else if (typeof value === "number") this.#number(value);
    else if (typeof value === "boolean") writer.byte(value ? Tag.true : Tag.false);
    else if (value === undefined) writer.byte(Tag.undefined);
    else if (value === null) writer.byte(Tag.null);
    else if (typeof value === "object") this.#object(behindView(value), depth + 1);
    else if (typeof value === "bigint") writer.byte(Tag.bigint).text(value.toString(16));
    else throw new Unencodable(`a ${typeof value}`);
  }

  #number(value: number): void {
    if (!Number.isSafeInteger(value) || Object.is(value, -0)) this.#writer.byte(Tag.float).float64(value);
    else this.#writer.byte(value < 0 ? Tag.negativeInt : Tag.uint).uint(Math.abs(value));
  }

  #string(value: string): void {
    if (value.isWellFormed()) this.#writer.byte(Tag.text).text(value);
    else {
      this.#writer.byte(Tag.utf16).uint(value.length);
      for (let i = 0; i < value.length; i++) this.#writer.uint(value.charCodeAt(i));
    }
  }

  #object(value: object, depth: number): void {
    const writer = this.#writer;
    if (depth > this.#maxDepth) throw new Unencodable(`nested more than ${this.#maxDepth} levels deep`);
    const earlier = (this.#seen ??= new Map()).get(value);
    if (earlier !== undefined) return void writer.byte(Tag.reference).uint(earlier);
    this.#seen.set(value, this.#seen.size);

    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Object.prototype || prototype === null) {
      this.#properties(prototype ? Tag.object : Tag.bareObject, value as Record<string, unknown>, depth);
    } else if (prototype === Array.prototype) this.#array(value as unknown[], depth);
    else if (prototype === Uint8Array.prototype) writer.byte(Tag.bytes).bytes(value as Uint8Array);
    else if (prototype === NodeBuffer?.prototype) writer.byte(Tag.buffer).bytes(value as Uint8Array);
    else if (prototype === Map.prototype) this.#map(value as Map<unknown, unknown>, depth);
    else if (prototype === Set.prototype) {
      refuseProperties(value, "a Set");
      writer.byte(Tag.set).uint((value as Set<unknown>).size);
      for (const item of value as Set<unknown>) this.#child(item, depth, undefined);
    } else if (prototype === Date.prototype) {
      refuseProperties(value, "a Date");
      writer.byte(Tag.date).float64((value as Date).getTime());
    } else {
      const kind = typedArrays.findIndex((type) => type.prototype === prototype);
      if (kind < 0) throw new Unencodable(`an instance of ${value.constructor?.name || "a class"}`);
      const { buffer, byteOffset, byteLength } = value as ArrayBufferView;
      writer
        .byte(Tag.typedArray)
        .byte(kind)
        .bytes(new Uint8Array(buffer, byteOffset, byteLength));
    }
  }

  #properties(tag: number, value: Record<string, unknown>, depth: number): void {
    for (const symbol of Object.getOwnPropertySymbols(value)) {
      if (Object.prototype.propertyIsEnumerable.call(value, symbol))
        throw new Unencodable("an object with a symbol key");
    }
    const keys = Object.keys(value);
    this.#writer.byte(tag).uint(keys.length);
    for (const key of keys) {
      if (!("value" in Object.getOwnPropertyDescriptor(value, key)!)) throw new Unencodable("an object with a getter");
      this.#string(key);
      this.#child(value[key], depth, key);
    }
  }

  #array(value: readonly unknown[], depth: number): void {
    if (value.length > MAX_ARRAY_LENGTH) throw new Unencodable(`an array longer than ${MAX_ARRAY_LENGTH}`);
    this.#writer.byte(Tag.array).uint(value.length);
    let present = 0;
    for (let index = 0; index < value.length; index++) {
      if (value[index] === undefined && !(index in value)) this.#writer.byte(Tag.hole);
      else {
        this.#child(value[index], depth, index);
        present++;
      }
    }
    if (Object.values(value).length > present) throw new Unencodable("an array with named properties");
  }

  #map(value: ReadonlyMap<unknown, unknown>, depth: number): void {
    refuseProperties(value, "a Map");
    this.#writer.byte(Tag.map).uint(value.size);
    for (const [key, item] of value) {
      this.#child(key, depth, undefined);
      this.#child(item, depth, key);
    }
  }

  #child(value: unknown, depth: number, key: unknown): void {
    try {
      this.write(value, depth);
    } catch (error) {
      const isNamed = typeof key === "string" || typeof key === "number";
      if (error instanceof Unencodable) error.path.push(isNamed ? `[${JSON.stringify(key)}]` : "[...]");
      throw error;
    }
  }
}

/** Such as `map[key] = x` for `map.set(key, x)`, which would work until a snapshot dropped it. */
function refuseProperties(value: object, kind: string): void {
  if (Object.keys(value).length > 0) throw new Unencodable(`${kind} with named properties`);
}
