import { bytesOf, copyTypedArray } from "../scalars.ts";
import { Tag } from "../value-format.ts";
import { type Content, NodeField, StateNode, type Tracking } from "./node.ts";
import { override, overridesOf } from "./overrides.ts";

/** A date. It is a real one, with setters of its own that first keep the old time. */
export class DateNode extends StateNode {
  declare self: Date;
  #before: number | undefined;

  constructor(tracker: Tracking, timeMs: number) {
    super(tracker);
    this.self = override(new Date(timeMs), this, dateOverrides);
  }

  get tag(): number {
    return Tag.date;
  }

  willChange(): void {
    if (this.#before !== undefined) return;
    this.tracker.enlistLeaf(this);
    this.#before = this.self.getTime();
  }

  content(): Content {
    return { keys: undefined, values: [new Date(this.#before ?? this.self.getTime())] };
  }

  settle(): void {
    this.tracker.preserve(this);
    this.tracker.hash.add(this.self.getTime());
  }

  commit(): void {
    this.#before = undefined;
  }

  abort(): void {
    Date.prototype.setTime.call(this.self, this.#before!);
    this.#before = undefined;
  }
}

const setters = Object.getOwnPropertyNames(Date.prototype).filter((name) => name.startsWith("set"));
const trackedSetter = (name: string) =>
  function (this: Date, ...parts: number[]): number {
    (NodeField.of(this) as DateNode).willChange();
    return (Reflect.get(Date.prototype, name) as (...parts: number[]) => number).apply(this, parts);
  };
const dateOverrides = overridesOf(Object.fromEntries(setters.map((name) => [name, trackedSetter(name)])));

/**
 * A typed array. Nothing can see a write to one, and the engine's own functions refuse a proxy. So its bytes are copied
 * when a handler gets hold of it, and compared afterwards.
 */
export class BytesNode extends StateNode {
  declare self: ArrayBufferView;
  readonly #tag: number;
  #before: ArrayBufferView | undefined;

  /** `array` must have its memory to itself. */
  constructor(tracker: Tracking, tag: number, array: ArrayBufferView) {
    super(tracker);
    this.#tag = tag;
    this.self = NodeField.attach(array, this) as ArrayBufferView;
  }

  get tag(): number {
    return this.#tag;
  }

  mayChange(): void {
    if (this.#before) return;
    this.tracker.enlistLeaf(this);
    this.#before = copyTypedArray(this.#tag, this.self);
  }

  content(): Content {
    return { keys: undefined, values: [this.#before ?? copyTypedArray(this.#tag, this.self)] };
  }

  settle(): void {
    const [before, after] = [this.#bytes(this.#before!), this.#bytes(this.self)];
    let hasChanged = false;
    for (let at = nextDifference(before, after, 0); at < after.length; at = nextDifference(before, after, at + 1)) {
      hasChanged = true;
      this.tracker.hash.add(256 * at + after[at]!);
    }
    if (hasChanged) this.tracker.preserve(this);
  }

  commit(): void {
    this.#before = undefined;
  }

  abort(): void {
    this.#bytes(this.self).set(this.#bytes(this.#before!));
    this.#before = undefined;
  }

  #bytes(array: ArrayBufferView): Uint8Array {
    return this.#tag === Tag.typedArray ? bytesOf(array) : (array as Uint8Array);
  }
}

/** Below this, making the views of words costs more than it saves. */
const WORDS_FROM_BYTES = 256;

/** Both have their memory to themselves. The length of `after` if they agree from `start` on. */
function nextDifference(before: Uint8Array, after: Uint8Array, start: number): number {
  let at = start;
  const bytewiseEnd = Math.min(after.length, (start + WORDS_FROM_BYTES) & ~3);
  while (at < bytewiseEnd && before[at] === after[at]) at++;
  if (at < bytewiseEnd || at >= after.length) return at;
  const [oldWords, newWords] = [before, after].map(({ buffer }) => new Int32Array(buffer, 0, after.length >>> 2));
  let word = at >>> 2;
  while (word < newWords!.length && oldWords![word] === newWords![word]) word++;
  for (at = 4 * word; at < after.length && before[at] === after[at]; ) at++;
  return at;
}
