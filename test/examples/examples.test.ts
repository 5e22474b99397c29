import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linkedProject, projectRoot, runNode, writeProgram } from "../support/programs.ts";
import { eventually } from "../support/resources.ts";

async function startThree(name) {
  const dir = linkedProject();
  await writeProgram(dir, name, readFileSync(join(projectRoot, "examples", name), "utf8"));
  return Object.fromEntries(Array.from("abc", (id) => [id, runNode(dir, name, id)]));
}

test("the counter gives each number once, and counts on when its leader is killed", async () => {
  const programs = await startThree("counter.mjs");
  const [, leader] = await programs.a.prints(/leader ([abc])\n/);
  await programs[leader].kill();
  await programs[leader === "a" ? "b" : "a"].prints(new RegExp(`leader (?!${leader})[abc]\n`));
  const counts = Object.values(programs).flatMap(({ lines }) => lines.map((line) => line.match(/^count (\d+)/)[1]));
  expect(new Set(counts).size).toBe(counts.length);
});

test("the scheduler runs on one member at a time, and a frozen leader's runs are fenced off", async () => {
  const programs = Object.values(await startThree("scheduler.mjs"));
  const runsOf = ({ lines }) => lines.map((line) => line.match(/\d+/g).map(Number));
  const first = await eventually(() => programs.find(({ lines }) => lines.length >= 2));
  first.child.kill("SIGSTOP");
  const frozenToken = runsOf(first).at(-1)[1];
  const second = await eventually(() => programs.find((program) => runsOf(program).at(-2)?.[1] > frozenToken));
  first.child.kill("SIGCONT");
  await second.kill("SIGTERM");
  expect(await second.exited).toEqual([0, null]);
  await eventually(() => programs.some((program) => runsOf(program).at(-1)?.[1] > runsOf(second).at(-1)[1]));

  const tokens = programs.flatMap((program) => [...new Set(runsOf(program).map(([, token]) => token))]);
  expect(new Set(tokens).size).toBe(tokens.length);
  // In the order of their tokens, runs go up by one; only a change of leader may repeat one.
  const runs = programs.flatMap(runsOf).sort(([runA, tokenA], [runB, tokenB]) => tokenA - tokenB || runA - runB);
  for (let i = 1; i < runs.length; i++) {
    expect(runs[i][1] === runs[i - 1][1] ? [1] : [0, 1]).toContain(runs[i][0] - runs[i - 1][0]);
  }
});
