import { describe, expect, test } from "vitest";
import { odds, tune } from "../../src/election/index.ts";
import { resolveSettings } from "../../src/runtime/settings.ts";
import { ElectionTiming } from "../../src/timing/election-timing.ts";

const windowOf = (electionTimeoutMs, allowances?) =>
  resolveSettings({ id: "a", electionTimeoutMs }, [], allowances).electionWindow;

describe("tune", () => {
  test("five candidates are best at four slots, until the minimum timeout counts", () => {
    expect(tune({ candidates: 5 })).toMatchObject({ best: { slots: 4 }, advice: undefined });
    expect(tune({ candidates: 5, roundTripMs: 15 })).toMatchObject({
      best: { slots: 7 },
      windowAlone: { slots: 4 },
      advice: { electionTimeoutMs: [150, 255], automaticMs: [150, 300] },
    });
  });

  test("no other window has a shorter wait", () => {
    for (const candidates of [1, 2, 4, 8, 15]) {
      for (const min of [0, 30, 150, 500]) {
        const waits = Array.from(
          { length: 40 },
          (_, fewer) => odds({ candidates, windowMs: [min, min + 10 * (fewer + 1)], roundTripMs: 10 }).waitMs,
        );
        const { best } = tune({ candidates, roundTripMs: 10, minTimeoutMs: min });
        expect(waits[best.slots - 1]).toBe(Math.min(...waits));
      }
    }
  });

  test("eight candidates need sixteen slots for the rounds that five get from ten", () => {
    expect(tune({ candidates: 5, targetRounds: 1.3044 }).target.slots).toBe(10);
    expect(tune({ candidates: 8, targetRounds: 1.3044, roundTripMs: 15 })).toMatchObject({
      target: { slots: 16 },
      advice: { electionTimeoutMs: [150, 390] },
    });
  });

  test("a member accepts every setting that is advised", () => {
    for (const nodes of [2, 3, 5, 9]) {
      for (const roundTripMs of [0.01, 0.7, 15, 333.3, 2000]) {
        for (const minTimeoutMs of [undefined, 2500.5]) {
          const { electionTimeoutMs } = tune({ nodes, roundTripMs, minTimeoutMs }).advice;
          expect(windowOf(electionTimeoutMs)).toEqual([expect.any(Number), electionTimeoutMs[1]]);
        }
      }
    }
  });

  test.each([5, 15, 200_000])("advises no setting with a minimum of %i ms at a round trip of 15", (minTimeoutMs) => {
    expect(tune({ nodes: 5, roundTripMs: 15, minTimeoutMs }).advice.electionTimeoutMs).toBeUndefined();
  });

  test.each([
    [{ candidates: 5, targetRounds: 1 }, /more than 1 round/],
    [{ candidates: 5, targetRounds: NaN }, /more than 1 round/],
    [{ candidates: 100, targetRounds: 1.000001 }, /limit of 10000 slots/],
    [{ candidates: 5, minTimeoutMs: 150 }, /only with a round trip/],
  ])("refuses %j", (options, message) => {
    expect(() => tune(options)).toThrow(message);
  });
});

describe("the engine's window", () => {
  const automatic = (roundTripMs, voters) => {
    const timing = new ElectionTiming();
    timing.revise({ typicalMs: roundTripMs, peakMs: roundTripMs }, voters);
    return [timing.minElectionMs, timing.maxElectionMs];
  };

  test("is 150-300 ms on a fast network, whatever the size", () => {
    for (const voters of [1, 3, 5, 9])
      for (const roundTripMs of [0, 0.2, 15]) expect(automatic(roundTripMs, voters)).toEqual([150, 300]);
  });

  test("widens to the tuner's best on a slow one", () => {
    expect(automatic(100, 3)).toEqual([300, 600]);
    expect(automatic(100, 9)).toEqual([300, 1000]);
    expect(automatic(100, 9)).toEqual(tune({ nodes: 9, roundTripMs: 100 }).advice.electionTimeoutMs);
  });

  test("is refused if it is too narrow to break ties, with the least that would do", () => {
    expect(() => windowOf([150, 150])).toThrow(/too narrow to break ties.*171 or more/);
    expect(() => windowOf([150, 170])).toThrow(expect.objectContaining({ code: "INVALID_ARGUMENT" }));
    expect(windowOf([150, 171])).toEqual([150, 171]);
    expect(windowOf(10)).toEqual([10, 20]);
  });

  test("may be narrow in the simulator, but not by an option of startNode", () => {
    expect(windowOf([300, 300], { allowNarrowWindow: true })).toEqual([300, 300]);
    expect(() => resolveSettings({ id: "a", allowNarrowWindow: true }, [])).toThrow(/not an option/);
  });

  test.each([[[300, 150]], [[150]], [[150, 300, 450]], ["150"], [null], [9], [60_001]])("cannot be %j", (given) => {
    expect(() => windowOf(given, { allowNarrowWindow: true })).toThrow(/electionTimeoutMs must be/);
  });
});
