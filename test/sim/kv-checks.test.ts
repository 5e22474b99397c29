// The checks that the simulator and the real-fault suite share, on histories that are known to be good or bad.
import { describe, expect, test } from "vitest";
import { LeaseCheck } from "../../src/sim/checks/leases.ts";
import { LockCheck } from "../../src/sim/checks/locks.ts";
import { RevocationCheck } from "../../src/sim/checks/revocations.ts";
import { Timeline } from "../../src/sim/checks/timeline.ts";
import { WatchCheck } from "../../src/sim/checks/watches.ts";
import { Clocks } from "../../src/sim/world/process.ts";
import { Scheduler } from "../../src/sim/world/scheduler.ts";

/** The names of the checks that fail. */
function failures(Check, use) {
  const failed = new Set();
  use(new Check((name) => failed.add(name)));
  return [...failed].join();
}

const change = (revision, key, value) => ({ revision, key, value });
const history = [
  change(2, "a", "1"),
  change(3, "a1", "2"),
  change(3, "a2", "2"),
  change(4, "b", "3"),
  change(5, "a", null),
];
const [first, left, right, other, deletion] = history;

test.each([
  ["is sound", history, [first, deletion], ""],
  ["lacks an acknowledged write", history, [change(4, "a", "9")], "nothing-lost"],
  ["has a write at another revision", history, [change(4, "a", "1")], "nothing-lost"],
  ["has a write twice", [...history, change(6, "b", "3")], [], "exactly-once"],
  ["skips a revision", [first, other], [], "revisions"],
])("a timeline that %s", (_, changes, acknowledged, expected) => {
  const found = failures(Timeline, (timeline) => {
    for (const each of changes) timeline.append(each);
    for (const each of acknowledged) timeline.acknowledge(each);
    timeline.check();
  });
  expect(found).toBe(expected);
});

test.each([
  [{ a: "1" }, ""],
  [{}, "nothing-lost"],
  [{ a: "0" }, "nothing-lost"],
  [{ a: "1", b: "2" }, "nothing-lost"],
])("a member that holds %j after one write", (stored, expected) => {
  const found = failures(Timeline, (timeline) => {
    timeline.append(first);
    timeline.checkState("m", new Map(Object.entries(stored)));
  });
  expect(found).toBe(expected);
});

const response = (through, ...events) => ({ through, events });

test.each([
  ["is sound", [response(2, first), response(4, left, right), response(4), response(5, deletion)], ""],
  ["has a gap", [response(2, first), response(5, deletion)], "watch"],
  ["repeats an event", [response(2, first), response(3, first, left, right)], "watch"],
  ["is out of order", [response(3, first, right, left)], "watch"],
  ["splits a revision", [response(3, first, left), response(3, right)], "watch"],
  ["has another's event", [response(4, first, left, right, other)], "watch"],
  ["reports progress too soon", [response(2)], "watch"],
  ["goes back", [response(3, first, left, right), response(2)], "watch"],
])("a watch that %s", (_, responses, expected) => {
  const found = failures(WatchCheck, (check) => {
    const cursor = { prefix: "a", next: 2 };
    for (const { through, events } of responses) check.delivered("m", cursor, through, events);
    check.check(history);
  });
  expect(found).toBe(expected);
});

test("a compaction may end only a watch that is behind it", () => {
  const endedBy = (revision) =>
    failures(WatchCheck, (check) => check.compacted("m", { prefix: "", next: 5 }, revision));
  expect([endedBy(6), endedBy(5)]).toEqual(["", "watch"]);
});

describe("a lease of 2 s that was granted at 0", () => {
  test.each([
    ["ends on time", { seenGone: 2000 }, ""],
    ["ends early", { seenGone: 1900 }, "lease"],
    ["ignores a keep-alive", { extended: 1000, seenGone: 2500 }, "lease"],
    ["is renewed after its end", { seenGone: 2100, extended: 2200 }, "lease"],
    ["is revoked", { revoking: 500, seenGone: 600 }, ""],
    ["ends before it is revoked", { seenGone: 400, revoking: 500 }, "lease"],
  ])("and %s", (_, steps, expected) => {
    const found = failures(LeaseCheck, (check) => {
      check.extended(1, 0, 2);
      for (const [step, atMs] of Object.entries(steps)) check[step](1, atMs, 2);
    });
    expect(found).toBe(expected);
  });
});

test("the allowance for a clock counts what it gains, and not what it loses", () => {
  const scheduler = new Scheduler();
  const clocks = new Clocks(scheduler);
  for (const rate of [4, 0.2, 1.5, 1]) {
    clocks.rate = rate;
    scheduler.nowMs += 100;
  }
  clocks.leap(7);
  expect(clocks.gainedMs).toBe(300 + 50 + 7);
});

const hold = (key, revision, grantedAtMs) => ({ key, revision, grantedAtMs, certainUntilMs: grantedAtMs + 10 });

test.each([
  ["passes on", [hold("x", 2, 0), hold("y", 5, 10)], ""],
  ["has two holders", [hold("x", 2, 0), hold("y", 4, 10)], "lock"],
  ["skips a waiter", [hold("z", 5, 0)], "lock"],
  ["goes to one who has left", [hold("x", 5, 0)], "lock"],
  ["repeats a token", [hold("x", 2, 0), hold("x", 3, 10)], "lock"],
  ["is taken from its holder", [hold("x", 2, 0), hold("y", 5, 9)], "lock"],
])("a lock that %s", (_, holds, expected) => {
  const found = failures(LockCheck, (check) => {
    for (const each of holds) check.granted(each);
    check.check([change(2, "x", ""), change(3, "y", ""), change(4, "z", ""), change(5, "x", null)]);
  });
  expect(found).toBe(expected);
});

test.each(["wrote", "saw"])("a revoked user %s only what was sent before the acknowledgement", (verb) => {
  const verdict = (user, write) =>
    failures(RevocationCheck, (check) => {
      check.beginWrite();
      check.revoked("guest");
      check.beginWrite();
      check[verb](user, write);
    });
  expect([verdict("guest", 1), verdict("guest", 2), verdict("root", 2)]).toEqual(["", "auth", ""]);
});
