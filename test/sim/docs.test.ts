import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linkedProject, projectRoot, runNode, writeProgram } from "../support/programs.ts";

const page = readFileSync(join(projectRoot, "docs/simulator.md"), "utf8");
const examples = Array.from(page.matchAll(/```js\n([^]*?)```/g), ([, source]) => source);

test.each([
  [0, /^[1-9]\d+ commands survived\n$/],
  [1, /^violation\n$/],
])("example %i of the manual runs", async (position, expected) => {
  const dir = linkedProject();
  await writeProgram(dir, "example.mjs", examples[position]);
  const program = runNode(dir, "example.mjs");
  await program.exited;
  expect(program.stderr).toBe("");
  expect(program.stdout).toMatch(expected);
});
