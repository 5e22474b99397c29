import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Dice } from "../../src/sim/world/dice.ts";
import { faults } from "./faults.ts";
import { startTrial } from "./trial.ts";

const FAULTS_PER_ROUND = 4;
const SETTINGS = { seconds: 45, seed: 1, members: 3 };

/** From a variable such as `FAULTS="seconds=1800 seed=7"`. */
function readSettings(text = "") {
  const settings = { ...SETTINGS };
  for (const part of text.split(/[\s,]+/).filter(Boolean)) {
    const [, name, value] = /^(seconds|seed|members)=(\d+)$/.exec(part) ?? [];
    if (!name) throw new Error(`FAULTS takes seconds=N, seed=N and members=N, not ${JSON.stringify(part)}`);
    settings[name] = Number(value);
  }
  if (settings.members < 3 || settings.members > 9) throw new Error("FAULTS takes 3 to 9 members");
  return settings;
}

const { seconds, seed, members } = readSettings(process.env.FAULTS);

test("real members keep every guarantee under kill -9, SIGSTOP and partitions", {
  timeout: (seconds + 300) * 1000,
}, async () => {
  const { round, counters, violations, save } = await startTrial({ seed, size: members });
  const dice = new Dice(seed);
  const kinds = Object.keys(faults);
  // Every kind strikes once before any strikes again, and at least once however short the run.
  const deck = dice.shuffled(kinds);
  for (
    let dealt = 0, end = Date.now() + seconds * 1000;
    dealt < kinds.length || Date.now() < end;
    dealt += FAULTS_PER_ROUND
  ) {
    if (deck.length < FAULTS_PER_ROUND) deck.push(...dice.shuffled(kinds));
    await round(deck.splice(0, FAULTS_PER_ROUND));
    if (Object.keys(violations).length === 0) continue;
    expect.fail(
      [
        ...Object.entries(violations).map(([check, message]) => `${check}: ${message}`),
        `The round's history and the members' logs are in ${save()}`,
        "To deal the same faults again (timing will differ):",
        `FAULTS="seconds=${seconds} seed=${seed} members=${members}" npm run test:faults -- safety`,
      ].join("\n"),
    );
  }
  console.log(
    Object.entries(counters)
      .map(([name, times]) => `${name} ${times}`)
      .sort()
      .join("\n"),
  );
  const expected = [
    ...kinds.map((kind) => `fault.${kind}`),
    ..."get put putIf delete compact".split(" ").map((call) => `kv.${call}`),
    ..."events progress resumed".split(" ").map((what) => `watch.${what}`),
    ..."granted renewed revoked expired".split(" ").map((what) => `lease.${what}`),
    ..."lock.granted call.unanswered network.held-back snapshot.fetched".split(" "),
  ];
  expect(expected.filter((name) => !counters[name])).toEqual([]);
  expect(counters["election.won"]).toBeGreaterThan(3);
});

test("serializable reads that are passed off as linearizable are caught, and the history is saved", async () => {
  const { round, violations, save } = await startTrial({ seed, serializable: true });
  await round(["isolate-follower"]);
  expect(Object.keys(violations).sort()).toEqual(["linearizability", "revisions"]);
  expect(violations.linearizability).toMatch(/^no order of the calls explains {"type":"get"/);

  const dir = save();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const { traffic } = JSON.parse(readFileSync(join(dir, "history.json"), "utf8"));
  expect(traffic.calls).toContainEqual(expect.objectContaining({ input: expect.objectContaining({ type: "put" }) }));
  expect(readFileSync(join(dir, "members.log"), "utf8")).toContain("fault isolate-follower");
});
