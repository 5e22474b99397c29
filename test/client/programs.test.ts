import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { quorateVersion } from "../../src/service/version.ts";
import { linkedProject, projectRoot, runNode } from "../support/programs.ts";
import { eventually } from "../support/resources.ts";
import { runQuorate, serverInProcess } from "../support/servers.ts";
import { clientOf } from "./support.ts";

const manual = readFileSync(join(projectRoot, "docs/client.md"), "utf8");

async function setUp() {
  const { server } = await serverInProcess();
  const start = (name, ...args) => runQuorate(projectRoot, name, "--endpoints", server.url, ...args);
  async function run(args, input = "") {
    const program = start(...args);
    program.child.stdin.end(input);
    const [code] = await program.exited;
    return { code, stdout: program.stdout, stderr: program.stderr };
  }
  return { server, start, run, kv: await clientOf(server.url) };
}

test("the manual's examples compile and print what they say, and the process then ends by itself", async () => {
  const { server } = await serverInProcess();
  const [first, ...others] = [...manual.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);
  const blocks = others.map(
    (code) => `{\n${code.replace(/^import (.*) from (.*);/m, "const $1 = await import($2);")}}\n`,
  );
  const source = first.replace("await kv.close();", () => `${blocks.join("")}await kv.close();`);
  const handles = `console.log(process.getActiveResourcesInfo().filter((name) => /Timeout|Immediate/.test(name)).length);`;
  const dir = linkedProject();
  mkdirSync(join(dir, "node_modules/@types"));
  symlinkSync(join(projectRoot, "node_modules/@types/node"), join(dir, "node_modules/@types/node"));
  writeFileSync(join(dir, "main.mts"), source.replace("127.0.0.1:2379", server.url) + handles);
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--types", "node"];
  const compiled = promisify(execFile)(join(projectRoot, "node_modules/.bin/tsc"), [...flags, "main.mts"], {
    cwd: dir,
  });
  expect((await compiled.catch((error) => error)).stdout).toBe("");
  const program = runNode(dir, "main.mjs");
  await program.exited;
  expect(program.stderr).toBe("");
  expect(program.lines).toEqual([...[...source.matchAll(/\/\/ prints (.*)/g)].map(([, line]) => line), "0"]);
});

test("the manual's commands work, and bench leaves the user's keys and history alone", async () => {
  const { run, kv } = await setUp();
  const { revision } = await kv.put("quorate-bench/mine", "old");
  await kv.put("quorate-bench/mine", "new");
  const outputs = [];
  for (const [, line] of manual.match(/^```sh\n(.*?)^```/ms)[1].matchAll(/^quorate (.*)/gm)) {
    const { code, stdout, stderr } = await run(line.split(" ").map((word) => word.replace('""', "")));
    expect([line, code, stderr]).toEqual([line, 0, ""]);
    outputs.push(stdout);
  }
  const listing = expect.stringMatching(/^{"key":"greeting","value":"hello",.*\n.*mine.*\n$/);
  const figures = expect.stringMatching(/(^(put|get) .*\/s .*p99.*\n){4}/m);
  expect(outputs).toEqual(["OK\n", "hello", listing, `${process.version}\n`, "1\n", figures]);
  expect(await kv.count({ prefix: "" })).toBe(1);
  expect(await kv.get("quorate-bench/mine", { revision })).toBe("old");
});

test("the commands keep odd data intact and harmless, and refuse what is dangerous", async () => {
  const { run, start, kv } = await setUp();
  const watch = start("watch", "--prefix", "k", "--from-revision", "1");
  const [, missing, everything, huge] = await Promise.all([
    run(["put", "k"], "a\n\x1b[2J"),
    run(["get", "nothing"]),
    run(["del", "--prefix", ""]),
    run(["bench", "--value-bytes", "100000"]),
  ]);
  expect(missing).toMatchObject({ code: 1, stdout: "", stderr: 'quorate: there is no key "nothing"\n' });
  expect(everything).toMatchObject({ code: 1, stderr: expect.stringContaining("--all") });
  expect(huge).toMatchObject({ code: 1, stderr: expect.stringContaining("lower --calls") });
  expect((await kv.delete("k")).deleted).toBe(1);
  await watch.prints(/delete/);
  await watch.kill("SIGINT");
  expect([watch.child.exitCode, watch.lines]).toEqual([0, ['2\tput\tk\t"a\\n\\u001b[2J"', "3\tdelete\tk"]]);
});

test("a flag in the wrong place is refused, with where it belongs", async () => {
  const { run } = await setUp();
  const early = runQuorate(projectRoot, "--json", "get", "k");
  const [lock, serve] = await Promise.all([run(["lock", "job", "node", "--version"]), run(["serve", "--version"])]);
  expect(lock).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("put -- before") });
  expect(serve).toEqual({ code: 0, stdout: `${quorateVersion()}\n`, stderr: "" });
  expect((await early.exited)[0]).toBe(1);
  expect(early.stderr).toContain("put flags after the command");
});

test("lock passes on its command's exit code, and kills a command that has lost the lock", async () => {
  const { run, start, kv } = await setUp();
  const stubborn =
    "process.on('SIGTERM', () => {}); console.log(process.env.QUORATE_LOCK_TOKEN); setTimeout(() => {}, 60000)";
  const holder = start("lock", "--ttl", "5", "job", "--", process.execPath, "-e", stubborn);
  await holder.prints(/^2\n/);
  const next = run(["lock", "job", "--", process.execPath, "-e", "process.exit(7)"]);
  await eventually(async () => (await kv.count({ prefix: "job/" })) === 2);
  await kv.delete((await kv.leader("job")).key);
  expect((await holder.exited)[0]).toBe(1);
  expect(holder.stderr).toContain("the lock was lost");
  expect((await next).code).toBe(7);
  expect(await kv.count({ prefix: "job/" })).toBe(0);
});

test.each([
  ["the lock is lost", async ({ kv }) => kv.delete({ prefix: "job/" })],
  ["it is told to stop", ({ holder }) => holder.child.kill("SIGTERM")],
  ["it is killed", ({ holder }) => holder.child.kill("SIGKILL")],
])("lock stops the work that a shell has started when %s", async (_, disturb) => {
  const { start, kv } = await setUp();
  const script = "(trap '' TERM; echo working; sleep 8; echo survived) & wait";
  const holder = start("lock", "--ttl", "2", "job", "--", "sh", "-c", script);
  await holder.prints(/working/);
  await disturb({ kv, holder });
  // This waits for everything that shares its output.
  await holder.exited;
  expect(holder.lines).toEqual(["working"]);
});
