/** The first byte of an encoded value. Stored on disk: never renumber. */
export const Tag = {
  undefined: 0,
  null: 1,
  false: 2,
  true: 3,
  uint: 4,
  negativeInt: 5,
  float: 6,
  bigint: 7,
  text: 8,
  /** A string with half a surrogate pair, which UTF-8 cannot hold. */
  utf16: 9,
  /** An object that occurred before, by its order of appearance. */
  reference: 10,
  array: 11,
  object: 12,
  bareObject: 13,
  map: 14,
  set: 15,
  date: 16,
  bytes: 17,
  typedArray: 18,
  /** In an array, an index that has no element. */
  hole: 19,
  buffer: 20,
  /** Comes before a container's tag. Its content follows the whole value, so that no depth overflows the stack. */
  postponed: 21,
} as const;

/** By their position on disk. */
export const typedArrays = [
  Int8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
] as const;

/** Node's Buffer. Where there is none, no value is one. */
export const NodeBuffer = globalThis.Buffer as BufferConstructor | undefined;

/** Containers nested deeper are postponed. */
export const MAX_DEPTH = 100;
