import fc from "fast-check";
import { expect, test } from "vitest";
import { copyValue, valueFromBytes, valueToBytes } from "../../src/machine/codec.ts";

const roundTrip = (value) => valueFromBytes(valueToBytes(value, "it"));
const nested = (depth, wrap = (inner) => [inner]) => Array.from({ length: depth }).reduce(wrap, 1);

test("any plain value comes back equal, and encodes to the same bytes again", () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withTypedArray: true,
    stringUnit: "binary",
  });
  const property = fc.property(anything, (value) => {
    const copy = roundTrip(value);
    expect(fc.stringify(copy)).toBe(fc.stringify(value));
    expect(valueToBytes(copy, "it")).toEqual(valueToBytes(value, "it"));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any string survives, half surrogate pairs and byte order marks too", () => {
  const unit = fc.oneof(fc.integer({ min: 0, max: 0xffff }), fc.constantFrom(0x61, 0xd800, 0xdc00, 0xfeff));
  const strings = fc.array(unit, { maxLength: 40, size: "max" }).map((units) => String.fromCharCode(...units));
  fc.assert(
    fc.property(strings, (text) => roundTrip(text) === text),
    { seed: 2, numRuns: 2000 },
  );
});

test.each([
  -0,
  Number.NaN,
  -Infinity,
  Number.MAX_SAFE_INTEGER,
  Number.MIN_SAFE_INTEGER,
  2 ** 53,
  -(2n ** 200n),
  { missing: undefined },
  Buffer.from("bytes"),
  new BigInt64Array([-1n]),
  new Uint16Array([1, 2, 3, 4]).subarray(1, 3),
  { holes: Object.assign([], { 1: "a", length: 4 }) },
])("%o survives", (value) => {
  expect(roundTrip(value)).toStrictEqual(value);
});

test("the order of keys, shared objects and cycles survive", () => {
  const shared = new Uint8Array(1);
  const value = { z: shared, a: new Map([[shared, new Set([shared])]]), self: {} };
  value.self = value;
  const copy = roundTrip(value);
  expect(Object.keys(copy)).toEqual(["z", "a", "self"]);
  expect(copy.a.get(copy.z).has(copy.z)).toBe(true);
  expect(copy.self).toBe(copy);
});

test("__proto__ is a key like any other", () => {
  const copy = roundTrip(JSON.parse('{"__proto__": {"isAdmin": true}}'));
  expect([Object.keys(copy), copy.isAdmin]).toEqual([["__proto__"], undefined]);
  expect(Object.getPrototypeOf(copy)).toBe(Object.prototype);
});

test("a copy shares no memory with its source or its encoding", () => {
  const encoded = valueToBytes([new Uint8Array([7]), Buffer.from([7])], "it");
  const decoded = valueFromBytes(encoded);
  encoded.fill(0);
  copyValue(decoded, "it")[0].fill(0);
  expect(decoded.map((bytes) => bytes[0])).toEqual([7, 7]);
});

test.each([
  ["a function", () => {}],
  ["a symbol", Symbol("s")],
  ["an instance of Account", new (class Account {})()],
  ["an instance of Stack", new (class Stack extends Array {})()],
  ["an instance of RegExp", /x/],
  ["an instance of Error", new Error("x")],
  ["an instance of Promise", Promise.resolve()],
  ["an instance of ArrayBuffer", new ArrayBuffer(1)],
  ["an instance of Number", Object(1)],
  ["an object with a symbol key", { [Symbol("s")]: 1 }],
  ["an object with a getter", Object.defineProperty({}, "now", { get: Date.now, enumerable: true })],
  ["a Map with named properties", Object.assign(new Map(), { key: 1 })],
  ["a Set with named properties", Object.assign(new Set(), { key: 1 })],
  ["a Date with named properties", Object.assign(new Date(0), { zone: "UTC" })],
  ["an array with named properties", Object.assign([1], { extra: 2 })],
])("%s is refused, with the path to it", (what, value) => {
  const message = expect.stringContaining(`the argument["list"][1] is ${what}.`);
  expect(() => valueToBytes({ list: [0, value] }, "the argument")).toThrow(
    expect.objectContaining({ code: "UNENCODABLE", outcome: "not-applied", message }),
  );
});

test.each([
  ["arrays", (inner) => [inner]],
  ["objects", (inner) => ({ inner })],
  ["maps", (inner) => new Map([[1, inner]])],
  ["sets", (inner) => new Set([inner])],
])("%s nest to any depth", (_, wrap) => {
  for (const depth of [99, 100, 101, 201, 450]) {
    expect(valueFromBytes(valueToBytes(nested(depth, wrap), "it"))).toStrictEqual(nested(depth, wrap));
  }
});

test("a long doubly linked list keeps its links", () => {
  const nodes = Array.from({ length: 100_000 }, (_, id) => ({ id }));
  for (const [id, node] of nodes.entries()) Object.assign(node, { previous: nodes[id - 1], next: nodes[id + 1] });
  const copies = valueFromBytes(valueToBytes(nodes, "it"));
  const isLinked = (node, id) => node.id === id && node.previous === copies[id - 1] && node.next === copies[id + 1];
  expect(copies.filter(isLinked)).toHaveLength(100_000);
});

test("a sparse array of absurd length is refused rather than written out hole by hole", () => {
  expect(() => valueToBytes(Object.assign([], { 100_000_000: "by id" }), "it")).toThrow("an array longer than");
});
