import type { ByteWriter } from "../base/bytes.ts";
import { ALL } from "./dependents.ts";
import { isObject, tagOf, Unencodable } from "./plain-data.ts";
import { behindView, observed } from "./read-only-view.ts";
import { isLeafTag, type Leaf, writeLeaf, writePrimitive } from "./scalars.ts";
import { nodeOf } from "./tracked/node.ts";
import { MAX_DEPTH, Tag } from "./value-format.ts";

/**
 * Appends `value` so that decoding gives one that no handler can tell from it: the order of keys, objects reached
 * by two paths, cycles, -0 and `undefined` all survive. Anything else throws, naming `subject` and the path.
 * With `sortsKeys`, objects that differ only in the order of their keys give the same bytes.
 */
export function encodeValue(writer: ByteWriter, value: unknown, subject: string, sortsKeys = false): void {
  try {
    if (isObject(value)) new Encoder(writer, sortsKeys).writeWhole(value);
    else writePrimitive(writer, value);
  } catch (error) {
    writer.finish();
    throw error instanceof Unencodable ? error.toQuorateError(subject) : error;
  }
}

class Encoder {
  readonly #writer: ByteWriter;
  readonly #sortsKeys: boolean;
  readonly #postponed: [tag: number, container: object][] = [];
  #seen: Map<object, number> | undefined;

  constructor(writer: ByteWriter, sortsKeys: boolean) {
    this.#writer = writer;
    this.#sortsKeys = sortsKeys;
  }

  writeWhole(value: unknown): void {
    this.#write(value, 0);
    // The list grows meanwhile.
    for (const [tag, container] of this.#postponed) this.#content(tag, container, 1);
  }

  #write(value: unknown, depth: number): void {
    if (!isObject(value)) return writePrimitive(this.#writer, value);
    const original = observed(behindView(value), ALL);
    this.#object(nodeOf(original)?.unwrapped() ?? original, depth + 1);
  }

  #object(value: object, depth: number): void {
    const writer = this.#writer;
    const earlier = (this.#seen ??= new Map()).get(value);
    if (earlier !== undefined) return void writer.byte(Tag.reference).uint(earlier);
    this.#seen.set(value, this.#seen.size);

    const tag = tagOf(value);
    if (isLeafTag(tag)) writeLeaf(writer, tag, value as Leaf);
    else if (depth > MAX_DEPTH) {
      writer.byte(Tag.postponed).byte(tag);
      this.#postponed.push([tag, value]);
    } else {
      writer.byte(tag);
      this.#content(tag, value, depth);
    }
  }

  #content(tag: number, value: object, depth: number): void {
    if (tag === Tag.array) this.#array(value as unknown[], depth);
    else if (tag === Tag.map) this.#map(value as Map<unknown, unknown>, depth);
    else if (tag === Tag.set) this.#set(value as Set<unknown>, depth);
    else this.#properties(value as Record<string, unknown>, depth);
  }

  #properties(value: Record<string, unknown>, depth: number): void {
    const keys = Object.keys(value);
    if (this.#sortsKeys) keys.sort();
    this.#writer.uint(keys.length);
    for (const key of keys) {
      writePrimitive(this.#writer, key);
      this.#child(value[key], depth, key);
    }
  }

  #array(value: readonly unknown[], depth: number): void {
    this.#writer.uint(value.length);
    for (let index = 0; index < value.length; index++) {
      if (value[index] === undefined && !(index in value)) this.#writer.byte(Tag.hole);
      else this.#child(value[index], depth, index);
    }
  }

  #map(value: ReadonlyMap<unknown, unknown>, depth: number): void {
    this.#writer.uint(value.size);
    for (const [key, item] of value) {
      this.#child(key, depth, undefined);
      this.#child(item, depth, key);
    }
  }

  #set(value: ReadonlySet<unknown>, depth: number): void {
    this.#writer.uint(value.size);
    for (const item of value) this.#child(item, depth, undefined);
  }

  #child(value: unknown, depth: number, key: unknown): void {
    try {
      this.#write(value, depth);
    } catch (error) {
      if (error instanceof Unencodable) error.path.push(key);
      throw error;
    }
  }
}
