import { describe, expect, test } from "vitest";
import { quorum } from "../../src/election/index.ts";

const subsets = (names) => names.reduce((all, name) => all.flatMap((set) => [set, [...set, name]]), [[]]);

describe("quorum", () => {
  test.each([
    [1, 1, 0],
    [2, 2, 0],
    [3, 2, 1],
    [4, 3, 1],
    [5, 3, 2],
    [1001, 501, 500],
  ])("%i voters need %i and tolerate %i", (nodes, majority, tolerates) => {
    expect(quorum({ nodes })).toMatchObject({ majority, tolerates, hasQuorum: true });
  });

  test("a dead member still counts", () => {
    expect(quorum({ nodes: 4, dead: 1 })).toMatchObject({ majority: 3, hasQuorum: true, spare: 0 });
    expect(quorum({ nodes: 4, dead: 2 })).toMatchObject({ majority: 3, hasQuorum: false, spare: -1 });
  });

  test("a joint configuration needs both majorities", () => {
    const change = { nodes: ["a", "b", "c"], to: ["c", "d", "e"] };
    expect(quorum({ ...change, dead: ["a", "e"] }).hasQuorum).toBe(true);
    expect(quorum({ ...change, dead: ["a", "b"] }).hasQuorum).toBe(false);
    expect(quorum({ ...change, dead: ["d", "e"] }).hasQuorum).toBe(false);
    expect(quorum({ nodes: 3, to: 5 })).toMatchObject({ majority: 3, tolerates: 1 });
  });

  test("its figures agree with trying every failure against the engine's rule", () => {
    for (const [before, after] of [
      ["abc", "abd"],
      ["abc", "def"],
      ["abc", "cde"],
      ["abcde", "ab"],
      ["a", "abcd"],
      ["abcd", "cdef"],
    ]) {
      const change = { nodes: before.split(""), to: after.split("") };
      const everyone = [...new Set(before + after)];
      const [survived, fatal] = [true, false].map((outcome) =>
        subsets(everyone)
          .filter((dead) => quorum({ ...change, dead }).hasQuorum === outcome)
          .map((dead) => dead.length),
      );
      expect(quorum(change)).toMatchObject({
        majority: everyone.length - Math.max(...survived),
        tolerates: Math.min(...fatal) - 1,
      });
      expect(quorum({ ...change, dead: Math.min(...fatal) }).hasQuorum).toBe(false);
    }
  });

  test.each([
    [{ nodes: 0 }, /nodes must be a whole number from 1 to 100000/],
    [{ nodes: 1e9 }, /from 1 to 100000/],
    [{ nodes: 3, dead: 4 }, /dead must be a whole number from 0 to 3/],
    [{ nodes: ["a", "a"] }, /"a" is listed twice/],
    [{ nodes: ["a", "b"], dead: ["c"] }, /"c" is not among the members/],
    [{ nodes: ["a", "b"], to: 3 }, /both sets as names, or both as counts/],
  ])("refuses %j", (options, message) => {
    expect(() => quorum(options)).toThrow(message);
  });
});
