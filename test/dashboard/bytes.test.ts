import fc from "fast-check";
import { expect, test } from "vitest";
import * as bytes from "../../src/dashboard/data/bytes.ts";

const awkward = fc.constantFrom("\\", "x", "4", "1", " ", "\r", "\n", "\0", "\xff", "\xc3\xa9", "\xef\xbb\xbf", "\xc3");
const anyBytes = fc.array(awkward).map((pieces) => pieces.join(""));
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 500 });

test("any key survives being shown and typed back, and any value being edited", () => {
  holds(anyBytes, (raw) => {
    expect(bytes.unescapeBytes(bytes.escapeBytes(raw))).toBe(raw);
    expect(bytes.fromHex(bytes.toHex(raw))).toBe(raw);
    const text = bytes.toEditableText(raw);
    if (text !== undefined) expect([bytes.fromText(text), text.includes("\r")]).toEqual([raw, false]);
  });
});

test("what cannot be seen is spelled out, and what can is left alone", () => {
  expect(bytes.escapeBytes(bytes.fromText("é/C:\\dir <b>"))).toBe("é/C:\\dir <b>");
  expect(bytes.escapeBytes(bytes.fromText("a\u202eb\n "))).toBe("a\\xe2\\x80\\xaeb\\x0a\\x20");
  expect(bytes.escapeBytes("k\xff")).toBe("k\\xff");
});

test("bad hex is refused", () => {
  for (const text of ["a", "0g", "0x41"]) expect(() => bytes.fromHex(text)).toThrow(/two digits/);
  expect(bytes.fromHex("4A\r\n4b")).toBe("JK");
});

test("a prefix's range holds exactly the keys that start with it", () => {
  holds(anyBytes, anyBytes, anyBytes, (prefix, other, tail) => {
    const { from, to } = bytes.rangeOfPrefix(prefix);
    for (const key of [other, prefix + tail].filter(Boolean)) {
      expect(key >= from && (to === "\0" || key < to)).toBe(key.startsWith(prefix));
    }
  });
});

test("JSON is indented without being changed", () => {
  holds(fc.jsonValue(), (value) => {
    expect(bytes.indentJson(JSON.stringify(value, null, "\t"))).toBe(JSON.stringify(value, null, 2));
  });
  expect(bytes.indentJson('{"a":9007199254740993,"a":1.0}')).toBe('{\n  "a": 9007199254740993,\n  "a": 1.0\n}');
  expect(bytes.indentJson("{oops")).toBeUndefined();
  expect(bytes.indentJson("[".repeat(5000) + "]".repeat(5000)).length).toBeLessThan(1_000_000);
});
