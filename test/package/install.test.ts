import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { projectRoot, runNode, writeProgram } from "../support/programs.ts";
import { freePort, temporaryDirectory } from "../support/resources.ts";

const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd }).then(
    ({ stdout }) => stdout,
    (error) => Promise.reject(new Error(`${error.message}${error.stdout}`)),
  );
const manifest = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "quorate-package-"));
const repository = join(scratch, "repository");
let tarball;

// A copy of the working tree, so that uncommitted changes are tested and nothing built here can leak in.
beforeAll(async () => {
  const files = await run(projectRoot, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((name) => name && existsSync(join(projectRoot, name)))) {
    cpSync(join(projectRoot, file), join(repository, file));
  }
  await run(repository, "git", "init");
  await run(repository, "git", "add", ".");
  await run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Copy");
  await run(repository, "npm", "ci");
  await run(repository, "npm", "pack", "--pack-destination", scratch);
  tarball = join(scratch, `quorate-${manifest.version}.tgz`);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function install(...args) {
  const dir = temporaryDirectory();
  writeFileSync(join(dir, "package.json"), JSON.stringify({ type: "module" }));
  await run(dir, "npm", "install", "--no-audit", "--no-fund", ...args);
  return dir;
}

describe.each([
  ["npm pack", () => [tarball]],
  ["npm pack, without the optional addon or any script", () => [tarball, "--omit=optional", "--ignore-scripts"]],
  ["a git URL", () => [`git+file://${repository}`]],
])("installed from %s", (_, source) => {
  test("the counter, the command and every entry point work", async () => {
    const dir = await install(...source());
    await writeProgram(dir, "counter.mjs", readFileSync(join(projectRoot, "examples/counter.mjs"), "utf8"));
    const [a] = Array.from("abc", (id) => runNode(dir, "counter.mjs", id));
    await a.prints(/count \d+/);

    expect(await run(dir, "npx", "--no", "--", "quorate", "--version")).toContain(manifest.version);
    const [client, peer] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
    runNode(dir, "node_modules/.bin/quorate", "serve", "--listen-client-urls", client, "--listen-peer-urls", peer);
    await run(dir, "etcdctl", "--endpoints", client, "--command-timeout=30s", "put", "greeting", "hello");
    expect(await run(dir, "etcdctl", "--endpoints", client, "get", "greeting")).toBe("greeting\nhello\n");

    const entries = Object.keys(manifest.exports).filter((entry) => !entry.endsWith(".json"));
    const imports = entries.map((entry) => `import "quorate${entry.slice(1)}";`).join("");
    await run(dir, process.execPath, "--input-type=module", "--eval", imports);

    const embedded = `
      import { connect } from "quorate/client";
      import { startServer } from "quorate/server";
      const server = await startServer({});
      const kv = await connect({ endpoints: server.url });
      await kv.put("greeting", "hello");
      console.log(await kv.get("greeting"));
      await kv.close();
      await server.close();`;
    expect(await run(dir, process.execPath, "--input-type=module", "--eval", embedded)).toBe("hello\n");
  });
});

test("the installed types are inferred from the machine", async () => {
  const dir = await install(tarball, "@types/node@20");
  cpSync(join(projectRoot, "test/package/typed-program.ts"), join(dir, "main.ts"));
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023", "--types", "node"];
  expect(await run(dir, join(projectRoot, "node_modules/.bin/tsc"), ...flags, "main.ts")).toBe("");
});

test("the SQLite example replicates, refuses what would differ, and catches up by snapshot", async () => {
  const dir = join(temporaryDirectory(), "sqlite");
  mkdirSync(dir);
  for (const file of ["package.json", "sqlite-machine.mjs"]) {
    cpSync(join(projectRoot, "examples/sqlite", file), join(dir, file));
  }
  await run(dir, "npm", "pkg", "set", `dependencies.quorate=file:${tarball}`);
  await run(dir, "npm", "install", "--no-audit", "--no-fund");
  const main = readFileSync(join(projectRoot, "examples/sqlite/main.mjs"), "utf8");
  const tuning = JSON.stringify({ snapshotAfterBytes: 4096, segmentBytes: 1024, logCacheBytes: 1024 });
  await writeProgram(dir, "main.mjs", main.replace("machine });", `machine, tuning: ${tuning} });`));

  const [a, b, c] = Array.from("abc", (id) => runNode(dir, "main.mjs", id));
  const ask = async (program, sql) => {
    const asked = program.lines.length;
    program.child.stdin.write(`${sql}\n`);
    await program.prints(new RegExp(`^(.*\n){${asked + 1}}`));
    return JSON.parse(program.lines[asked]);
  };
  await ask(c, "create table people (name text primary key, note text)");
  await c.kill();
  for (let i = 0; i < 150; i++) {
    expect(await ask(a, `insert into people values ('p${i}', '${"x".repeat(2000)}')`)).toEqual({ changes: 1 });
  }
  expect((await ask(b, "insert into people values ('p1', '')")).error).toMatch("UNIQUE");
  expect((await ask(b, "insert into people values (random(), '')")).error).toMatch("differs between members");
  expect((await ask(b, "insert into people values (current_timestamp, '')")).error).toMatch("differs between members");
  expect((await ask(b, "pragma foreign_keys = off")).error).toMatch("not replicated");
  expect(await ask(runNode(dir, "main.mjs", "c"), "select count(*) as n from people")).toEqual([{ n: 150 }]);
});
