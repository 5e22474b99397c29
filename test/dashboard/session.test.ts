import { expect, test } from "vitest";
import { seededRandom } from "../../src/base/random.ts";
import { FREE_PLAY, NAMES, readScript, writeScript } from "../../src/dashboard/playground/script.ts";
import { Session } from "../../src/dashboard/playground/session.ts";

const scriptOf = (text) => readScript(new URLSearchParams(text));

async function runTo(text, atMs) {
  const session = await Session.open(scriptOf(text));
  await session.advanceTo(atMs);
  return session;
}

test.each([1, 2])("the URL reproduces a run of random clicks at uneven frames (seed %i)", async (seed) => {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const session = await Session.open({ ...FREE_PLAY, seed, snapshots: seed % 2 === 0 });
  for (let click = 0; click < 40; click++) {
    for (let frame = 0; frame < 2; frame++) await session.advanceTo(session.nowMs + 70 * random());
    const verbs = "write write write crash unplug restart restart pause resume remove add partition drop timeout";
    await session.act({
      verb: pick(verbs.split(" ")),
      member: pick(NAMES),
      members: NAMES.filter(() => random() < 0.2),
      message: session.frame().flights[0]?.id ?? 0,
      window: [200, 250],
    });
  }
  const replayed = await runTo(writeScript(session.script), session.nowMs);
  expect(replayed.frame()).toEqual(session.frame());
  expect(session.frame().violation).toBeUndefined();
});

test("another seed gives another run", async () => {
  const [one, two] = [await runTo("seed=1", 100), await runTo("seed=2", 100)];
  expect(one.frame().traceHash).not.toBe(two.frame().traceHash);
});

test("an action replaces the rest of the script", async () => {
  const session = await runTo("timeouts=300&do=100.write.a_900.crash.a", 500);
  await session.act({ verb: "write", member: "a" });
  expect(writeScript(session.script).do).toBe("100.write.a_500.write.a");
});

test("a dropped message never arrives", async () => {
  const session = await runTo("timeouts=300_900_900&do=500.write.a", 505);
  await session.act({
    verb: "drop",
    message: session.frame().flights.find((f) => f.to === "c" && f.label === "x=1").id,
  });
  await session.advanceTo(530);
  expect(session.frame().members.map(({ log }) => log.entries.length)).toEqual([2, 2, 1]);
});

test("a frozen leader is replaced, and a changed timeout decides by whom", async () => {
  const session = await runTo(
    "timeouts=300_900_900&do=400.timeout.b.300_400.timeout.c.400_600.pause.a_1500.resume.a",
    1400,
  );
  const standings = () => session.frame().members.map(({ standing }) => standing);
  expect(standings()).toEqual(["paused", "follower", "leader"]);
  await session.advanceTo(1700);
  expect(standings()).toEqual(["follower", "follower", "leader"]);
});

test("stepping stops at each thing that happens, forward and back", async () => {
  const session = await runTo("timeouts=300_900_900", 0);
  await session.advanceToNextMoment();
  const first = session.nowMs;
  expect(session.frame().flights.map(({ label }) => label)).toEqual(["pre-vote?", "pre-vote?"]);
  await session.advanceToNextMoment();
  expect(session.frame().flights.map(({ label }) => label)).toContain("would vote");
  expect(session.previousMomentMs).toBe(first);
});

test.each([
  ["seed=-1", /the seed must be a whole number/],
  ["delay=1e1", /the delay must be/],
  ["timeouts=600-300", /end of a timeout's window/],
  ["timeouts=", /a timeout must be/],
  [`timeouts=${"300_".repeat(7)}300`, /room for 7/],
  ["do=5.explode.a", /"explode" is not an action/],
  ["do=5.crash.z", /"z" is not a member/],
  ["do=99999.crash.a", /time must be/],
  [`do=${"1.add_".repeat(501)}`, /500 actions at most/],
])("a bad link is refused with its cause (%#)", (text, cause) => {
  expect(() => scriptOf(text)).toThrow(cause);
});
