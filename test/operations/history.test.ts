import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect, connectMachine } from "../../src/client/index.ts";
import { readLog, replayLog, restoreBackup, saveBackup, startNode } from "../../src/index.ts";
import { collect } from "../history/world.ts";
import { Cluster, countOn, keepAdding, ledger, loopbackAddress, tinyLog } from "../support/cluster.ts";
import { linkedProject, projectRoot, runNode, writeProgram } from "../support/programs.ts";
import { eventually, temporaryDirectory } from "../support/resources.ts";
import { runQuorate, serveProcess, serverInProcess } from "../support/servers.ts";
import { addUser, enableAuth, logIn } from "../support/users.ts";

async function finished(program, code = 0) {
  const [exitCode] = await program.exited;
  expect([exitCode, program.stderr]).toEqual([code, expect.any(String)]);
  return program;
}
const quorate = (cwd, ...args) => finished(runQuorate(cwd, ...args));
const refusal = async (cwd, ...args) => (await finished(runQuorate(cwd, ...args), 1)).stderr;

async function alone(dir, machine, options = {}) {
  const node = await startNode({ id: "a", members: { a: await loopbackAddress() }, dir, machine, ...options });
  onTestFinished(() => node.close());
  return node;
}

test("the examples of the page run, and find the command that they say", async () => {
  const page = readFileSync(join(projectRoot, "docs/history.md"), "utf8");
  const blocks = (language) =>
    [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);
  const dir = linkedProject();
  for (const code of blocks("js")) await writeProgram(dir, /^\/\/ (\S+)/.exec(code)[1], code);
  await finished(runNode(dir, "member.mjs"));

  const outputs = [];
  for (const line of blocks("sh").join("").trim().split("\n")) {
    const [, , ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    outputs.push((await quorate(dir, ...args)).stdout);
  }
  const withoutIndexAndTime = (text) => text.replace(/^\d+\.1\t\S+/gm, "");
  expect(withoutIndexAndTime(outputs[0])).toBe(withoutIndexAndTime(blocks("text")[0]));
  expect(outputs[1]).toMatch(/includes:\n.*amount: -30 }\n\nThe next one broke the check:\n.*amount: -80 }\n/);
  const { bank } = await import(join(dir, "bank.mjs"));
  const restored = await alone(join(dir, "data/restored"), bank);
  expect(await restored.read(({ balances }) => balances.get("ann"))).toBe(70);
  expect((await finished(runNode(dir, "investigate.mjs"))).lines.slice(3)).toEqual([
    expect.stringMatching(/Z a { account: 'ann', amount: 50 }$/),
    "broken by { account: 'ann', amount: -80 }",
  ]);

  const replay = ["replay", "--data-dir", "data/a"];
  expect(await refusal(dir, ...replay)).toContain("give --machine");
  expect(await refusal(dir, ...replay, "--machine", "bank.mjs#bnak")).toContain("no machine named bnak; it has bank");
  expect(await refusal(dir, ...replay, "--machine", "bank.mjs", "--output", "good.backup")).toContain("exists");
  expect(await refusal(dir, "log", "--data-dir", "data/a", "--since", "1/2")).toContain('--since "1/2". Write a time');
  expect(await refusal(dir, "log", "--data-dir", "data")).toContain("holds no member");
  expect(await refusal(dir, "log", "--data-dir", "data/b")).toContain("no such file");
});

test("a follower under load is read, and a backup and its log give the state before a command", async () => {
  const cluster = await Cluster.found("abc", { tuning: { ...tinyLog, logCacheBytes: 2 ** 20 }, retainLogMs: 3600_000 });
  const [node] = await cluster.followers();
  const dir = cluster.dir(node.id);
  const [backup, file] = [join(cluster.root, "nightly"), join(cluster.root, "replayed")];
  const load = keepAdding(node);
  await load.progress(50);
  await saveBackup(node, backup);
  const limit = (await countOn(node)) + 100;
  await load.progress(600);
  const during = await collect(readLog({ dir, machine: ledger }));
  const total = await load.stop();
  const commandsIn = (items) => items.filter(({ type }) => type === "command");
  const all = await eventually(async () => {
    const commands = commandsIn(await collect(readLog({ dir })));
    return commands.length === total && commands;
  }, "the last commit to be recorded");
  expect(commandsIn(during).length).toBeGreaterThan(limit);
  expect(commandsIn(during)).toEqual(all.slice(0, commandsIn(during).length));

  const found = await replayLog({ dir, machine: ledger, backup, file, check: ({ count }) => count <= limit });
  expect(found.brokenBy).toEqual(all[limit]);
  await restoreBackup({ file, dir: cluster.dir("new") });
  expect(await (await alone(cluster.dir("new"), ledger)).commands.add(0)).toBe(limit);
  await expect(replayLog({ dir, machine: ledger, untill: 5 })).rejects.toThrow('"untill" is not an option');
});

test("a remote command is listed with its caller, and its session is not", async () => {
  const dir = temporaryDirectory();
  const token = "the-token-of-the-web-process";
  const node = await alone(dir, ledger, { serve: { listen: "127.0.0.1:0", tokens: { web: token } } });
  const app = await connectMachine({ endpoints: node.endpoints, token, name: "shop-3" });
  await Promise.all([app.commands.add(1), app.commands.add(2)]);
  await node.commands.add(3);
  await app.close();
  await node.close();
  const { lines } = await quorate(dir, "log", "--data-dir", ".");
  expect(lines.map((line) => line.split("\t").slice(2).join(" | ").replace(/:\d+/, ""))).toEqual([
    "web (shop-3) at 127.0.0.1 via a | add | 1",
    "web (shop-3) at 127.0.0.1 via a | add | 2",
    "on a | add | 3",
  ]);
});

test("a raw machine's commands are bytes, and one instance serves a whole replay", async () => {
  const summing = () => ({
    sum: 0,
    apply(command) {
      this.sum += command[0];
    },
    snapshot() {
      const chunk = Uint8Array.of(this.sum);
      return { chunks: () => [chunk] };
    },
    async restore(chunks) {
      for await (const chunk of chunks) this.sum = chunk[0];
    },
  });
  const root = temporaryDirectory();
  const [dir, file] = [join(root, "a"), join(root, "replayed")];
  const node = await alone(dir, summing());
  for (const n of [1, 2, 4]) await node.propose(Uint8Array.of(n));
  await node.close();
  const { brokenBy } = await replayLog({ dir, machine: summing(), file, check: ({ sum }) => sum < 5 });
  expect(brokenBy).toMatchObject({ name: "", argument: Uint8Array.of(4) });
  await restoreBackup({ file, dir: join(root, "new") });
  expect(await (await alone(join(root, "new"), summing())).read(({ sum }) => sum)).toBe(3);
});

test("a running server's log names users and hides secrets, and a wrong delete is undone", async () => {
  const member = await serveProcess("a");
  const { cwd, client } = member;
  member.flags = ["--initial-advertise-peer-urls", member.peerUrl, "--retain-log", "2d", "--bcrypt-cost", "4"];
  await member.start();
  const { members } = await client.call("Cluster/MemberList");
  const kv = await connect({ endpoints: members[0].clientURLs });
  await kv.put("app/1", "one\u001b[2J");
  await kv.put("app/2", Uint8Array.of(255));
  await kv.close();
  await client.call("Lease/LeaseGrant", { ID: 255, TTL: 600 });
  const root = await enableAuth(client);
  await addUser(client, "ann", [[2, "app/", "app0"]], root);
  const ann = await logIn(client, "ann");
  await client.attempt("KV/Put", { key: "other", value: "x" }, ann);
  await client.call(
    "KV/Txn",
    { compare: [{ key: "app/3", version: 0 }], success: [{ requestPut: { key: "app/3" } }] },
    ann,
  );
  await client.call("KV/DeleteRange", { key: "app/", rangeEnd: "app0" }, ann);

  const log = (...flags) => quorate(cwd, "log", "--data-dir", "a.quorate", ...flags);
  const { stdout, lines } = await eventually(async () => {
    const program = await log();
    return program.stdout.includes("\tdelete\t") && program;
  }, "the delete to be listed");
  expect(lines.map((line) => line.split("\t").slice(2).join(" | "))).toEqual([
    "on a | put | { key: 'app/1', value: 'one\\x1B[2J' }",
    "on a | put | { key: 'app/2', value: Uint8Array(1) [ 255 ] }",
    "on a | leaseGrant | { TTL: 600, ID: '00000000000000ff' }",
    "on a | userAdd | { user: 'root' }",
    "on a | roleAdd | { role: 'root' }",
    "on a | userGrantRole | { user: 'root', role: 'root' }",
    "on a | authEnable | {}",
    "root via a | userAdd | { user: 'ann' }",
    "root via a | roleAdd | { role: 'ann' }",
    "root via a | roleGrantPermission | { role: 'ann', type: 'READWRITE', key: 'app/', rangeEnd: 'app0' }",
    "root via a | userGrantRole | { user: 'ann', role: 'ann' }",
    "ann via a | put | { key: 'other', value: 'x' } | failed: etcdserver: permission denied",
    expect.stringMatching(/^ann via a \| txn \| .*target: 'VERSION', result: 'EQUAL', key: 'app\/3'.*requestPut/),
    "ann via a | delete | { key: 'app/', rangeEnd: 'app0' }",
  ]);
  const json = await log("--json", "--name", "userAdd,delete");
  expect(stdout + json.stdout).not.toMatch(/\$2[aby]\$/);
  expect(json.lines.map((line) => JSON.parse(line).caller?.credential)).toEqual([undefined, "root", "ann"]);
  expect(await refusal(cwd, "log", "--data-dir", "a.quorate", "--name", "del")).toContain("it has put, delete");

  writeFileSync(
    join(cwd, "check.mjs"),
    `export default (store) => store.revision < 3 || (store.list("app/").size > 1 && store.get("app/1") !== undefined);`,
  );
  const found = await quorate(
    cwd,
    "replay",
    "--data-dir",
    "a.quorate",
    "--check",
    "check.mjs",
    "--output",
    "b",
    "--json",
  );
  expect(JSON.parse(found.stdout).brokenBy).toEqual(JSON.parse(json.lines[2]));
  await quorate(cwd, "snapshot", "restore", "b", "--data-dir", "restored");
  const restored = await serverInProcess({ dir: join(cwd, "restored") });
  const headers = await logIn(restored.client, "ann");
  const { kvs } = await restored.client.call("KV/Range", { key: "app/", rangeEnd: "app0" }, headers);
  expect(kvs).toHaveLength(3);
});
