import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Cluster } from "../support/cluster.ts";
import { projectRoot, runNode } from "../support/programs.ts";

async function recover(...flags) {
  const program = runNode(projectRoot, "dist/cli/main.js", "recover", ...flags);
  const [code] = await program.exited;
  return { code, output: program.stdout + program.stderr };
}

test("says what may be lost, and acts only when confirmed", async () => {
  const cluster = await Cluster.found();
  await cluster.nodes.a.commands.add(7);
  const dir = ["--data-dir", cluster.dir("a")];
  expect(await recover(...dir, "--confirm")).toEqual({ code: 1, output: expect.stringContaining("is running") });
  await cluster.closeAll();
  expect((await recover("--data-dir", cluster.root)).output).toContain("give the directory of one member");

  expect((await recover(...dir)).output).toMatch(
    /Kept: +a's log through entry \d+.*Lost:.*Uncertain: (nothing|the last (entry|[1-9])).*Refused: +b, c.*Nothing was/s,
  );
  expect(JSON.parse((await recover(...dir, "--confirm", "--json")).output).excluded).toEqual(["b", "c"]);
  expect(await (await cluster.start("a")).commands.add(1)).toBe(8);
});

test("a mistyped directory is an error, and is not created", async () => {
  const missing = join((await Cluster.plan()).root, "missing");
  expect(await recover("--data-dir", missing)).toEqual({ code: 1, output: expect.stringContaining(missing) });
  expect(existsSync(missing)).toBe(false);
});
