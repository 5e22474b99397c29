import type { ByteWriter } from "../base/bytes.ts";
import { QuorateError } from "../base/errors.ts";
import { behindView } from "./read-only-view.ts";
import { MAX_DEPTH, NodeBuffer, Tag, typedArrays } from "./value-format.ts";

/** Each hole takes a byte, so `array[id] = x` with a large id would otherwise take minutes and gigabytes. */
const MAX_ARRAY_LENGTH = 2 ** 26;

const containerTags = new Map<unknown, number>([
  [Object.prototype, Tag.object],
  [null, Tag.bareObject],
  [Array.prototype, Tag.array],
  [Map.prototype, Tag.map],
  [Set.prototype, Tag.set],
]);

/** Unwinds to the top, collecting the path to the value on its way. */
class Unencodable extends Error {
  readonly path: string[] = [];
}

/**
 * Appends `value` so that decoding gives one that no handler can tell from it: the order of keys, objects reached
 * by two paths, cycles, -0 and `undefined` all survive. Anything else throws, naming `subject` and the path.
 */
export function encodeValue(writer: ByteWriter, value: unknown, subject: string): void {
  try {
    new Encoder(writer).writeWhole(value);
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
  readonly #postponed: [tag: number, container: object][] = [];
  #seen: Map<object, number> | undefined;

  constructor(writer: ByteWriter) {
    this.#writer = writer;
  }

  writeWhole(value: unknown): void {
    this.#write(value, 0);
    // The list grows meanwhile.
    for (const [tag, container] of this.#postponed) this.#content(tag, container, 1);
  }

  #write(value: unknown, depth: number): void {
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
    const earlier = (this.#seen ??= new Map()).get(value);
    if (earlier !== undefined) return void writer.byte(Tag.reference).uint(earlier);
    this.#seen.set(value, this.#seen.size);

    const prototype: unknown = Object.getPrototypeOf(value);
    const tag = containerTags.get(prototype);
    if (tag === undefined) this.#leaf(value, prototype);
    else if (depth > MAX_DEPTH) {
      writer.byte(Tag.postponed).byte(tag);
      this.#postponed.push([tag, value]);
    } else {
      writer.byte(tag);
      this.#content(tag, value, depth);
    }
  }

  #leaf(value: object, prototype: unknown): void {
    const writer = this.#writer;
    if (prototype === Uint8Array.prototype) writer.byte(Tag.bytes).bytes(value as Uint8Array);
    else if (prototype === NodeBuffer?.prototype) writer.byte(Tag.buffer).bytes(value as Uint8Array);
    else if (prototype === Date.prototype) {
      refuseProperties(value, "a Date");
      writer.byte(Tag.date).float64((value as Date).getTime());
    } else {
      const kind = typedArrays.findIndex((type) => type.prototype === prototype);
      if (kind < 0) throw new Unencodable(`an instance of ${value.constructor?.name || "a class"}`);
      const { buffer, byteOffset, byteLength } = value as ArrayBufferView;
      writer.byte(Tag.typedArray).byte(kind);
      writer.bytes(new Uint8Array(buffer, byteOffset, byteLength));
    }
  }

  #content(tag: number, value: object, depth: number): void {
    if (tag === Tag.array) this.#array(value as unknown[], depth);
    else if (tag === Tag.map) this.#map(value as Map<unknown, unknown>, depth);
    else if (tag === Tag.set) this.#set(value as Set<unknown>, depth);
    else this.#properties(value as Record<string, unknown>, depth);
  }

  #properties(value: Record<string, unknown>, depth: number): void {
    for (const symbol of Object.getOwnPropertySymbols(value)) {
      if (Object.prototype.propertyIsEnumerable.call(value, symbol))
        throw new Unencodable("an object with a symbol key");
    }
    const keys = Object.keys(value);
    this.#writer.uint(keys.length);
    for (const key of keys) {
      if (!("value" in Object.getOwnPropertyDescriptor(value, key)!)) throw new Unencodable("an object with a getter");
      this.#string(key);
      this.#child(value[key], depth, key);
    }
  }

  #array(value: readonly unknown[], depth: number): void {
    if (value.length > MAX_ARRAY_LENGTH) throw new Unencodable(`an array longer than ${MAX_ARRAY_LENGTH}`);
    this.#writer.uint(value.length);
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
    this.#writer.uint(value.size);
    for (const [key, item] of value) {
      this.#child(key, depth, undefined);
      this.#child(item, depth, key);
    }
  }

  #set(value: ReadonlySet<unknown>, depth: number): void {
    refuseProperties(value, "a Set");
    this.#writer.uint(value.size);
    for (const item of value) this.#child(item, depth, undefined);
  }

  #child(value: unknown, depth: number, key: unknown): void {
    try {
      this.#write(value, depth);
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
