import { describe, expect, test } from "vitest";
import { odds } from "../../src/election/index.ts";

/** Every way for the candidates to draw, as lists of slots from 1. */
function allDraws(candidates, slots) {
  if (candidates === 0) return [[]];
  return allDraws(candidates - 1, slots).flatMap((rest) =>
    Array.from({ length: slots }, (_, slot) => [slot + 1, ...rest]),
  );
}

function lowestTerms(part, whole) {
  let [a, b] = [BigInt(part), BigInt(whole)];
  while (b) [a, b] = [b, a % b];
  return BigInt(whole) === a ? `${BigInt(part) / a}` : `${BigInt(part) / a}/${BigInt(whole) / a}`;
}

describe("odds", () => {
  test.each([
    [5, 10, "15333/20000", 1.3044],
    [5, 20, "281333/320000", 1.1374],
    [8, 10, "323217/500000", 1.5469],
    [4, 10, "81/100", 1.2346],
    [2, 1, "0", Infinity],
    [9, 1, "0", Infinity],
    [1, 1, "1", 1],
    [1, 37, "1", 1],
  ])("%i candidates in %i slots are clean %s of the time", (candidates, slots, clean, rounds) => {
    const result = odds({ candidates, slots });
    expect(result.clean).toBe(clean);
    expect(result.expectedRounds).toBeCloseTo(rounds, 4);
  });

  test("lists each term", () => {
    const fractions = odds({ candidates: 5, slots: 10 }).terms.map(({ fraction }) => fraction);
    expect(fractions).toHaveLength(10);
    expect([...fractions.slice(0, 3), fractions.at(-1)]).toEqual(["6561/20000", "128/625", "2401/20000", "0"]);
  });

  test("agrees with counting every draw", () => {
    for (let candidates = 1; candidates <= 5; candidates++) {
      for (let slots = 1; slots <= 6; slots++) {
        const draws = allDraws(candidates, slots);
        const earliest = draws.map((draw) => Math.min(...draw));
        const won = earliest.filter((slot, each) => draws[each].filter((drawn) => drawn === slot).length === 1);
        const result = odds({ candidates, windowMs: [100, 100 + 10 * slots], roundTripMs: 10 });
        expect(result.clean).toBe(lowestTerms(won.length, draws.length));
        for (const { slot, fraction } of result.terms) {
          expect(fraction).toBe(lowestTerms(won.filter((each) => each === slot).length, draws.length));
        }
        // The time that all these rounds take, for each leader that they elect.
        const totalMs = earliest.reduce((sum, slot) => sum + 100 + 10 * slot + 2 * 10, 0);
        expect(result.leaderlessMs).toBeCloseTo(totalMs / won.length, 6);
        expect(result.waitMs).toBeCloseTo(((100 + 10 * slots) * draws.length) / won.length, 6);
      }
    }
  });

  test("counts the nodes less the lost leader, and the round trips in the window", () => {
    expect(odds({ nodes: 5, windowMs: [150, 300], roundTripMs: 15 })).toMatchObject({ candidates: 4, slots: 10 });
    expect(odds({ nodes: 5, windowMs: [150, 300], roundTripMs: 16 }).slots).toBe(9);
    expect(odds({ nodes: 5, windowMs: [0, 0.3], roundTripMs: 0.1 }).slots).toBe(3);
    expect(odds({ nodes: 5, windowMs: [150, 150], roundTripMs: 15 })).toMatchObject({
      slots: 1,
      leaderlessMs: Infinity,
    });
  });

  test("gives the chance of needing more than k rounds", () => {
    const chances = odds({ nodes: 5, slots: 10, rounds: [0, 1, 3] }).moreThan.map(({ chance }) => chance);
    expect(chances).toEqual([1, expect.closeTo(0.19, 12), expect.closeTo(0.006859, 12)]);
  });

  test("stays exact beyond the range of a number", () => {
    expect(odds({ candidates: 1000, slots: 2 }).clean).toBe(lowestTerms(1000, 2n ** 1000n));
    const { cleanChance, terms } = odds({ candidates: 400, slots: 400 });
    // With as many slots as candidates, the chance tends to 1 / (e - 1).
    expect(cleanChance).toBeCloseTo(1 / (Math.E - 1), 2);
    expect(terms[199].fraction).toBe(lowestTerms(1, 2n ** 399n));
  });

  test.each([
    [{ slots: 10 }, /either candidates or nodes/],
    [{ candidates: 4, nodes: 5, slots: 10 }, /not both/],
    [{ nodes: 1, slots: 10 }, /no candidates left/],
    [{ candidates: 0, slots: 10 }, /candidates must be a whole number from 1 to 1000/],
    [{ candidates: "5", slots: 10 }, /not "5"/],
    [{ candidates: 5, slots: 2.5 }, /slots must be a whole number/],
    [{ candidates: 5, slots: NaN }, /slots must be a whole number/],
    [{ candidates: 5, slots: 1e12 }, /limit is 100000/],
    [{ candidates: 1000, slots: 1001 }, /1000000 for candidates times slots/],
    [{ candidates: 5 }, /either slots, or a window and a round trip/],
    [{ candidates: 5, slots: 10, roundTripMs: 15 }, /either slots, or/],
    [{ candidates: 5, windowMs: [300, 150], roundTripMs: 15 }, /ends before it starts/],
    [{ candidates: 5, windowMs: [150, 300], roundTripMs: 0 }, /round trip must be/],
  ])("refuses %j", (options, message) => {
    expect(() => odds(options)).toThrow(message);
  });
});
