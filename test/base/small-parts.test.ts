import { expect, test } from "vitest";
import { normalizeAddress } from "../../src/base/address.ts";
import { Queue } from "../../src/base/queue.ts";
import { randomId, seededRandom } from "../../src/base/random.ts";

test("a queue behaves like an array", () => {
  const random = seededRandom(1);
  const [queue, model] = [new Queue(), []];
  for (let step = 0; step < 5000; step++) {
    const isGrowing = Math.floor(step / 500) % 2 === 0;
    const operation = random() < (isGrowing ? 0.7 : 0.25) ? "push" : random() < 0.8 ? "shift" : "pop";
    const [actual, expected] = [queue[operation](step), model[operation](step)];
    if (operation !== "push") expect(actual).toBe(expected);
    if (step % 50 === 0) expect([queue.toArray(), queue.length, queue.at(1)]).toEqual([model, model.length, model[1]]);
  }
});

// `context.random()` comes from this stream, so another would change what an old log means.
test("a seeded stream never changes", () => {
  expect([[1], [1, 2], [2 ** 32 + 1]].map((seeds) => randomId(seededRandom(...seeds)))).toMatchInlineSnapshot(`
    [
      "2c906094c34cfa31",
      "031b051a180ca712",
      "fcdbca206db99fa7",
    ]
  `);
});

test.each([
  [" Node-1.Example.COM:7001\r\n", "node-1.example.com:7001"],
  ["[FE80::1%eth0]:1", "[fe80::1%eth0]:1"],
  ["10.0.0.1:07001", "10.0.0.1:7001"],
])("%j is the address %s", (written, normal) => {
  expect(normalizeAddress(written)).toBe(normal);
});

test.each(["", "host", ":7001", "host:0", "host:65536", "http://host:1", "::1:7001", "a:1, b:2", 7001, undefined])(
  "%j is not an address",
  (written) => expect(() => normalizeAddress(written)).toThrow("write host:port"),
);
