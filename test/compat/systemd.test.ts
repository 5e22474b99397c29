import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { projectRoot } from "../support/programs.ts";
import { eventually, freePort, temporaryDirectory } from "../support/resources.ts";
import { runQuorate, serveWith } from "../support/servers.ts";

const unit = join(projectRoot, "deploy/quorate.service");
const analyze = (...args) => promisify(execFile)("systemd-analyze", [...args, unit]);

test("systemd finds nothing wrong with the unit, and rates its exposure at 2 of 10 or less", async () => {
  // An unknown setting is only a warning.
  expect(await analyze("verify")).toEqual({ stdout: "", stderr: "" });
  await analyze("security", "--offline=true", "--threshold=20");
});

test("the unit is in the package", async () => {
  const pack = ["pack", "--dry-run", "--json", "--ignore-scripts"];
  const { stdout } = await promisify(execFile)("npm", pack, { cwd: projectRoot });
  expect(stdout).toContain('"deploy/quorate.service"');
});

test("the unit's and the guide's variables start a healthy cluster, which SIGTERM stops cleanly", async () => {
  let settings = readFileSync(join(projectRoot, "docs/deployment.md"), "utf8").match(/```ini\n([^`]+)\n```/)[1];
  settings += `\n${readFileSync(unit, "utf8").match(/^Environment=(.+)$/m)[1]}`;
  for (const peer of settings.match(/10\.0\.0\.\d:2380/g))
    settings = settings.replace(peer, `127.0.0.1:${await freePort()}`);
  const members = [];
  for (const name of "abc") {
    const [endpoint, dir] = [`127.0.0.1:${await freePort()}`, temporaryDirectory()];
    const lines = settings
      .replace("NAME=a", `NAME=${name}`)
      .replace("10.0.0.1:2379", endpoint)
      .replace("10.0.0.1:2381", `127.0.0.1:${await freePort()}`)
      .replace("%S", dir)
      .split("\n");
    const variables = Object.fromEntries(lines.map((line) => line.split(/=(.*)/, 2)));
    members.push({ endpoint, program: await serveWith(dir, variables) });
  }
  await eventually(async () => {
    const [code] = await runQuorate(projectRoot, "status", "--endpoints", members[0].endpoint, "--cluster").exited;
    return code === 0;
  });
  for (const { program } of members) {
    await program.kill("SIGTERM");
    expect(program.child.exitCode).toBe(0);
  }
});
