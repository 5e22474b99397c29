import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteReader, ByteWriter, checksum, MalformedError } from "../../src/base/bytes.ts";
import {
  decode,
  dictionary,
  encode,
  flag,
  list,
  optional,
  sameEncoding,
  text,
  uint,
  union,
} from "../../src/base/layout.ts";

const field = fc.oneof(
  fc.tuple(fc.constant("uint"), fc.maxSafeNat()),
  fc.tuple(fc.constant("uint32"), fc.nat(2 ** 32 - 1)),
  fc.tuple(fc.constant("float64"), fc.double()),
  fc.tuple(fc.constant("bytes"), fc.uint8Array({ maxLength: 200, size: "max" })),
  fc.tuple(fc.constant("text"), fc.string({ maxLength: 200, size: "max" })),
  fc.tuple(fc.constant("text"), fc.string({ unit: "binary", maxLength: 60, size: "max" })),
);

test("messages from one writer read back whole, wherever its blocks end", () => {
  const property = fc.property(fc.integer({ min: 1, max: 300 }), fc.array(fc.array(field)), (blockBytes, messages) => {
    const writer = new ByteWriter(blockBytes);
    const written = messages.map((fields) => fields.reduce((to, [kind, value]) => to[kind](value), writer).finish());
    for (const [position, fields] of messages.entries()) {
      const reader = new ByteReader(written[position]);
      expect(fields.map(([kind]) => [kind, reader[kind]()])).toEqual(fields);
      reader.expectEnd();
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ["a number of 2^53", uint, [128, 128, 128, 128, 128, 128, 128, 16]],
  ["a number that never ends", uint, Array(20).fill(255)],
  ["a count beyond the bytes", list(uint), [255, 255, 255, 127, 0]],
  ["text that is cut short", text, [3, 97]],
  ["an unknown tag", flag, [2]],
  ["bytes after the end", uint, [1, 1]],
])("%s is malformed", (_, layout, bytes) => {
  expect(() => decode(layout, Uint8Array.from(bytes))).toThrow(MalformedError);
});

test("a union is a tag and then its fields in order", () => {
  const layout = union({ first: {}, second: { n: uint, name: optional(text) } });
  const value = { type: "second", n: 300, name: "é" };
  expect([...encode(layout, value)]).toEqual([1, 0xac, 2, 1, 2, 0xc3, 0xa9]);
  expect(decode(layout, encode(layout, value))).toEqual(value);
});

test("a dictionary ignores the order of its keys, and keeps __proto__ as one", () => {
  expect(sameEncoding(dictionary, { a: "1", b: "2" }, { b: "2", a: "1" })).toBe(true);
  const odd = JSON.parse('{"__proto__": "x"}');
  expect(Object.entries(decode(dictionary, encode(dictionary, odd)))).toEqual([["__proto__", "x"]]);
});

test("an empty piece does not reset a running checksum", () => {
  expect(checksum(crc32, [Buffer.from("12345"), new Uint8Array(0), Buffer.from("6789")])).toBe(0xcbf43926);
});
