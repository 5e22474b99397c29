import { expect, test } from "vitest";
import { resolveSettings } from "../../src/runtime/settings.ts";

const resolve = (options) => resolveSettings({ id: "a", ...options }, []);

test("addresses are tidied, and one address stands for a list", () => {
  expect(
    resolve({ members: { a: " HOST:1\r\n", b: "[::1]:2" }, listen: "0.0.0.0:1", electionTimeoutMs: 200 }),
  ).toMatchObject({
    members: { a: "host:1", b: "[::1]:2" },
    listen: ["0.0.0.0:1"],
    electionWindow: [200, 400],
    timeoutMs: 10_000,
  });
});

test.each([
  [{ memebers: {} }, '"memebers" is not an option'],
  [{ id: undefined }, "id must be a name"],
  [{ id: "a\r" }, "no control characters"],
  [{ id: "toString", members: { a: "h:1" } }, "is not among the members (a)"],
  [{ members: ["h:1"] }, "addresses by name"],
  [{ members: "a=h:1" }, "addresses by name"],
  [{ members: {} }, "1 to 9 voters, not 0"],
  [{ members: { a: "h:1", b: "H:1" } }, "a and b both have the address h:1"],
  [{ members: { a: "http://h:1" } }, "write host:port"],
  [{ members: { a: "h:1" }, join: "h:2" }, "not both"],
  [{ join: "h:1, h:2" }, "write host:port"],
  [{ timeoutMs: "5000" }, "timeoutMs must be a positive number"],
  [{ electionTimeoutMs: "150" }, "electionTimeoutMs must be"],
  [{ electionTimeoutMs: [300, 150] }, "electionTimeoutMs must be"],
  [{ learner: "true" }, "learner must be true or false"],
  [{ rejoin: 1 }, "rejoin must be true or false"],
  [{ metadata: "zone=a" }, "metadata must be an object"],
  [{ metadata: new Map([["zone", "a"]]) }, "metadata must be an object"],
  [{ priority: -1 }, "priority must be a whole number"],
  [{ metadata: { port: 80 } }, "well-formed strings"],
  [{ metadata: { big: "x".repeat(30_000) } }, "bytes in all"],
  [{ logger: { info() {} } }, "logger.debug must be a function"],
  [{ tuning: { batchByte: 1 } }, "tuning.batchByte is not a setting"],
  [{ tuning: { batchBytes: 0.5 } }, "positive whole number"],
  [{ tuning: { maxCommandBytes: 2 ** 30 } }, "at most"],
])("bad options get a clear error (%#)", (options, message) => {
  expect(() => resolve(options)).toThrow(
    expect.objectContaining({ code: "INVALID_ARGUMENT", message: expect.stringContaining(message) }),
  );
});

test("a logger's throw goes no further", () => {
  const broken = () => JSON.parse("{");
  const { logger } = resolve({ logger: { debug: broken, info: broken, warn: broken, error: broken } });
  expect(() => logger.warn({ event: "x" }, "")).not.toThrow();
});
