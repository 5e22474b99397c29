import { expect, test } from "vitest";
import { Delay, ElectionTiming, TIMING_INTERVAL_MS } from "../../src/timing/election-timing.ts";

const windowOf = (timing) => [timing.minElectionMs, timing.maxElectionMs];

function run(timing, seconds, roundTripMs, delay = new Delay()) {
  for (let ms = 0; ms < seconds * 1000; ms += TIMING_INTERVAL_MS) {
    delay.age();
    delay.observe(roundTripMs, timing.minElectionMs);
    timing.revise(delay);
  }
  return delay;
}

test("on a fast network the window stays at 150 to 300 ms", () => {
  const timing = new ElectionTiming();
  run(timing, 10, 1);
  expect([...windowOf(timing), timing.heartbeatMs, timing.staggerMs]).toEqual([150, 300, 30, 10]);
});

test("it settles at three round trips within a second, and comes back down", () => {
  const timing = new ElectionTiming();
  const delay = run(timing, 1, 200);
  expect([timing.minElectionMs, timing.heartbeatMs]).toEqual([600, 30]);
  expect(timing.maxElectionMs).toBeGreaterThanOrEqual(1200);
  run(timing, 60, 1, delay);
  expect(windowOf(timing)).toEqual([150, 300]);
});

test("one freeze triples it at most, many reach the cap, and an outage does not count", () => {
  const timing = new ElectionTiming();
  timing.observePause(60_000);
  expect(timing.minElectionMs).toBe(150);
  timing.observePause(2400);
  expect(timing.minElectionMs).toBe(450);
  for (let i = 0; i < 10; i++) timing.observePause(2400);
  expect(windowOf(timing)).toEqual([5000, 10_000]);
});

test("a fixed window follows nothing", () => {
  const timing = new ElectionTiming([1000, 1500]);
  timing.observePause(900);
  run(timing, 5, 800);
  expect([...windowOf(timing), timing.heartbeatMs, timing.staggerMs]).toEqual([1000, 1500, 200, 1000]);
});
