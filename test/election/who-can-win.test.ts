import { describe, expect, test } from "vitest";
import { seededRandom } from "../../src/base/random.ts";
import { whoCanWin } from "../../src/election/index.ts";
import { commonPrefix, readLog } from "../../src/election/logs.ts";

const ending = (logs) => Object.entries(logs).map(([name, [lastTerm, lastIndex]]) => ({ name, lastTerm, lastIndex }));
const whole = (logs) => Object.entries(logs).map(([name, terms]) => ({ name, terms }));
const candidacy = (contest, name) => contest.candidates.find((each) => each.name === name);

describe("whoCanWin", () => {
  test("a majority that is behind can elect one of its own, and the extra entries are lost", () => {
    const contest = whoCanWin({ members: ending({ a: [3, 12], b: [3, 10], c: [3, 10] }) });
    expect(contest.winners).toEqual(["a", "b", "c"]);
    expect(candidacy(contest, "b")).toMatchObject({
      winsOver: ["a"],
      votes: [
        { voter: "a", granted: false, reason: "shorter-log" },
        { voter: "b", granted: true, reason: "self" },
        { voter: "c", granted: true, reason: "same-log" },
      ],
      writes: { surviveThrough: 10, inFlight: undefined, others: [{ member: "a", lost: { from: 11, through: 12 } }] },
    });
    expect(candidacy(contest, "a").writes).toEqual({
      surviveThrough: 12,
      inFlight: { from: 11, through: 12 },
      others: [],
    });
  });

  test("entries that a majority holds in the last term keep the rest from winning", () => {
    expect(whoCanWin({ members: ending({ a: [3, 12], b: [3, 12], c: [3, 10] }), dead: ["a"] }).winners).toEqual(["b"]);
  });

  test("a later term beats a longer log", () => {
    const contest = whoCanWin({ members: ending({ a: [2, 20], b: [3, 10], c: [3, 10] }), dead: ["c"] });
    expect(contest.winners).toEqual(["b"]);
    expect(candidacy(contest, "a").votes.map(({ reason }) => reason)).toEqual(["self", "earlier-term", "dead"]);
    expect(candidacy(contest, "b").writes.others).toEqual([
      { member: "a", lost: { from: 10, through: 20 }, undecided: { from: 1, through: 9 } },
    ]);
  });

  test("an earlier term's entry can be lost even though a majority holds it", () => {
    const members = whole({ a: [1, 2], b: [1, 2], c: [1, 2], d: [1], e: [1, 3] });
    const lost = { from: 2, through: 2 };
    expect(candidacy(whoCanWin({ members, dead: ["a"] }), "e").writes.others).toEqual(
      ["a", "b", "c"].map((member) => ({ member, lost, undecided: undefined })),
    );
  });

  test("only a side with a majority of all the voters elects", () => {
    const members = ending({ a: [2, 9], b: [2, 9], c: [2, 5], d: [2, 4], e: [2, 4] });
    expect(whoCanWin({ members, cutOff: [["a", "b"]] }).winners).toEqual(["c"]);
    expect(whoCanWin({ members, cutOff: [["a", "b", "c"]] }).winners).toEqual(["a", "b"]);
    expect(whoCanWin({ members, cutOff: [["a", "b"], ["c"]] }).winners).toEqual([]);
    expect(whoCanWin({ members, cutOff: [["a"]], dead: ["b", "c"] }).winners).toEqual([]);
  });

  test("what it infers from the ends of logs is true of the whole logs", () => {
    const random = seededRandom(1);
    const below = (limit) => Math.floor(random() * limit);
    for (let run = 0; run < 300; run++) {
      // Each term's leader extends a prefix of an earlier leader's log, and each member holds a prefix of some leader's.
      const leaders = [[]];
      const somePrefix = () => leaders[below(leaders.length)].slice(0, below(8));
      for (let term = 1; term <= 4; term++) leaders.push([...somePrefix(), ...Array(1 + below(3)).fill(term)]);
      const [a, b] = [somePrefix(), somePrefix()];
      const equalThrough = a.filter((term, index) => b[index] === term).length;
      const full = (terms) => readLog({ name: "x", terms });
      const end = (terms) => readLog({ name: "x", lastTerm: terms.at(-1) ?? 0, lastIndex: terms.length });
      expect(commonPrefix(full(a), full(b))).toEqual({ atLeast: equalThrough, atMost: equalThrough });
      for (const { atLeast, atMost } of [commonPrefix(end(a), end(b)), commonPrefix(end(a), full(b))]) {
        expect(atLeast).toBeLessThanOrEqual(equalThrough);
        expect(atMost).toBeGreaterThanOrEqual(equalThrough);
      }
    }
  });

  test.each([
    [{ members: [] }, /number of members must be a whole number from 1 to 32/],
    [{ members: ending({ a: [0, 4] }) }, /only an empty log/],
    [{ members: ending({ a: [1, -4] }) }, /the last index of a must be/],
    [{ members: whole({ a: [2, 1] }) }, /terms of a fall at index 2/],
    [{ members: whole({ a: [1, 3], b: [2, 3] }) }, /logs of a and b cannot both exist/],
    [{ members: ending({ a: [1, 1] }), dead: ["z"] }, /"z" is not among the members/],
    [{ members: ending({ a: [1, 1] }), cutOff: [["a"], ["a"]] }, /in two groups/],
  ])("refuses %j", (options, message) => {
    expect(() => whoCanWin(options)).toThrow(message);
  });
});
