import { describe, expect, test } from "vitest";
import { estimateMean, estimateShare } from "../../src/election/estimate.ts";
import { simulate } from "../../src/election/index.ts";

const usual = { windowMs: [150, 300], roundTripMs: 15 };

/** The measurements of one scenario: on identical members, then on the engine as shipped. */
const measure = (scenario, options) => simulate({ ...usual, ...options, scenarios: [scenario] }).measurements;

function expectWithin(expected, { low, high }) {
  expect(expected).toBeGreaterThan(low);
  expect(expected).toBeLessThan(high);
}

describe("simulate", () => {
  test("with two candidates, where every tie splits the vote, the protocol does what the model says", () => {
    const [{ splitVotes, rounds, predicted }] = measure("model", { nodes: 3, runs: 2000 });
    expect(predicted.splitVotes).toBeCloseTo(0.1);
    expectWithin(predicted.splitVotes, splitVotes);
    expectWithin(predicted.rounds, rounds);
  });

  test("with four, the others can settle a tie, so the model errs on the safe side", () => {
    const [model] = measure("model", { nodes: 5, runs: 500 });
    expect(model.splitVotes.high).toBeLessThan(model.predicted.splitVotes);
    for (const scenario of ["staggered", "continuous"]) {
      expect(measure(scenario, { nodes: 5, runs: 300 })[0].splitVotes.high).toBeLessThan(model.splitVotes.low);
    }
  });

  test("a fixed timeout never elects among identical members, and does once ids break the tie", () => {
    for (const nodes of [3, 4, 5]) {
      const [identical, engine] = measure("fixed", { nodes, runs: 30 });
      expect(identical).toMatchObject({
        elected: 0,
        splitVotes: { value: 1 },
        leaderlessMs: undefined,
        worseThanPredicted: [],
      });
      expect(engine).toMatchObject({ elected: 30, rounds: { value: 1 }, leaderlessMs: { value: 150 + 2 * 15 } });
    }
  });

  test("reports where the model is too hopeful", () => {
    const [, behind] = measure("behind", { nodes: 3, roundTripMs: 2, runs: 500 });
    expect(behind.worseThanPredicted).toEqual(["leaderlessMs"]);
    const [slowDisk] = measure("continuous", { nodes: 3, syncMs: 120, runs: 100 });
    expect(slowDisk.worseThanPredicted).toEqual(["splitVotes", "leaderlessMs"]);
  });

  test("closed connections bring a leader before any timeout", () => {
    const [{ members, leaderlessMs }] = measure("disconnected", { nodes: 5, runs: 50 });
    expect(members).toBe("engine");
    expect(leaderlessMs.high).toBeLessThan(150 / 2);
  });

  test("the seed decides the result", () => {
    const run = (seed) => measure("realistic", { nodes: 5, runs: 40, seed });
    expect(run(7)).toEqual(run(7));
    expect(run(7)).not.toEqual(run(8));
  });

  test.each([
    [{ nodes: 2 }, /no majority/],
    [{ nodes: 10 }, /up to 9 voters/],
    [{ nodes: 5, runs: 10_001 }, /from 30 to 10000/],
    [{ nodes: 5, roundTripMs: 150 }, /must exceed a round trip/],
    [{ nodes: 5, scenarios: ["calm"] }, /"calm" is not a scenario/],
  ])("refuses %j", (options, message) => {
    expect(() => simulate({ ...usual, ...options })).toThrow(message);
  });
});

test("confidence intervals", () => {
  const near = (value, low, high) => ({ value, low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
  expect(estimateShare(10, 100)).toEqual(near(0.1, 0.0552, 0.1744));
  expect(estimateShare(0, 100)).toEqual(near(0, 0, 0.037));
  expect(estimateMean([1, 3])).toEqual(near(2, 0.04, 3.96));
  expect(estimateMean([1])).toBeUndefined();
});
