import { expect, test } from "vitest";
import { shrink } from "../../src/sim/shrink.ts";

test.each([[[]], [[7]], [[0, 13, 39]]])("of 40 faults, only %j are left if the failure needs those", async (needed) => {
  const run = async ({ faults }) => {
    const times = faults.map(({ atMs }) => atMs);
    const check = needed.every((atMs) => times.includes(atMs)) ? "the same" : "another";
    return { times, violation: { check, atMs: 100 } };
  };
  const plan = { faults: Array.from({ length: 40 }, (_, atMs) => ({ atMs })) };
  expect((await shrink(plan, await run(plan), run)).times).toEqual(needed);
});
