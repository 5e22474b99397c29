// `quorate serve` under an operator's hands, with the lines of the manual on loopback addresses.
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { grpcClient } from "../support/grpc-client.ts";
import { projectRoot, runProgram } from "../support/programs.ts";
import { eventually, freePort, temporaryDirectory } from "../support/resources.ts";

const env = { ...process.env, QUORATE_SECRET: "a secret of sixteen characters" };

/** A working directory, and ports that every host of the test uses. */
async function site() {
  const cwd = temporaryDirectory();
  const [peerPort, clientPort] = [await freePort(), await freePort()];
  const peer = (host) => `127.0.0.${host}:${peerPort}`;
  const quorate = (...args) =>
    runProgram(process.execPath, [join(projectRoot, "dist/cli/main.js"), ...args], { cwd, env });
  const output = async (program) => ({ code: (await program.exited)[0], text: program.stdout + program.stderr });
  function serve(host, hosts, ...flags) {
    const url = `http://127.0.0.${host}:${clientPort}`;
    const joining = hosts.length > 0 ? ["--join", hosts.map(peer).join()] : [];
    const program = quorate("serve", "--address", peer(host), "--listen-client-urls", url, ...joining, ...flags);
    const ready = async () => {
      await eventually(() => {
        if (program.child.exitCode !== null) throw new Error(program.stderr);
        return fetch(`${url}/readyz`).then(
          ({ ok }) => ok,
          () => false,
        );
      });
      return Object.assign(grpcClient(url), { kill: (signal?) => program.kill(signal) });
    };
    return { ready, refusal: () => output(program) };
  }
  const all = (hosts, dir = "") =>
    Promise.all(
      hosts.map((host, at) => serve(host, hosts, "--name", "abc"[at], "--data-dir", dir + "abc"[at]).ready()),
    );
  return { cwd, peer, serve, all, run: (...args) => output(quorate(...args)) };
}

const put = (member, value) => member.call("KV/Put", { key: "k", value });
const get = async (member) => (await member.call("KV/Range", { key: "k" })).kvs[0].value;
const refused = (pattern) => ({ code: 1, text: expect.stringMatching(pattern) });

test("one line founds the cluster, heals a lost volume and adds a member", async () => {
  const { cwd, serve } = await site();
  const line = (host) => serve(host, [1, 2, 3]).ready();
  const [a] = await Promise.all([1, 2, 3].map(line));
  await put(a, "kept");
  await a.kill();
  rmSync(join(cwd, readdirSync(cwd).sort()[0]), { recursive: true });
  expect([await get(await line(1)), await get(await line(4))]).toEqual(["kept", "kept"]);
});

test("an address alone, and rejoin with nobody to ask, found nothing", async () => {
  const { serve } = await site();
  expect(await serve(1, []).refusal()).toEqual(refused(/holds no cluster yet. Give --join/));
  expect(await serve(1, [], "--rejoin").refusal()).toEqual(refused(/--rejoin copies the state.*never founds/));
  expect(await serve(1, [1], "--rejoin").refusal()).toEqual(refused(/never founds/));
});

test("a lone member at a new address does not found an empty cluster beside its data", async () => {
  const { serve, peer } = await site();
  const before = await serve(1, [1]).ready();
  await put(before, "kept");
  await before.kill();
  const refusal = await serve(2, [2]).refusal();
  expect(refusal).toEqual(refused(/could found a new cluster beside it/));
  const after = await serve(2, [2], "--data-dir", /--data-dir (\S+)\. /.exec(refusal.text)[1]).ready();
  expect(await get(after)).toBe("kept");
  await eventually(async () => (await after.call("Cluster/MemberList")).members[0].peerURLs[0].endsWith(peer(2)));
});

test("copies are kept out of the original, and recover makes a cluster of one of them", async () => {
  const { cwd, serve, all, run } = await site();
  const [original] = await all([1, 2, 3], "production/");
  await put(original, "production");
  // A copy of a running member's files would not be of one moment.
  await original.kill("SIGTERM");
  cpSync(join(cwd, "production/a"), join(cwd, "staging/a"), { recursive: true });
  const production = await serve(1, [1, 2, 3], "--name", "a", "--data-dir", "production/a").ready();
  const copy = () => serve(11, [11, 12], "--name", "a", "--data-dir", "staging/a");
  expect(await copy().refusal()).toEqual(refused(/a is already running at 127.0.0.1:.*quorate recover/));

  const dir = join(cwd, "staging/a");
  rmSync(join(dir, "lock"));
  const files = () =>
    readdirSync(dir).map((name) => [name, statSync(join(dir, name)).mtimeMs, readFileSync(join(dir, name), "hex")]);
  const before = files();
  expect([(await run("recover", "--data-dir", dir)).code, files()]).toEqual([0, before]);
  await run("recover", "--data-dir", dir, "--confirm");
  const [, staging] = await Promise.all([copy().ready(), serve(12, [11, 12]).ready()]);
  expect(await get(staging)).toBe("production");
  await put(staging, "staging");
  expect(await get(production)).toBe("production");
});

test("a cluster whose addresses have all changed is refused, and moves with one step on each member", async () => {
  const { serve, all, run, peer } = await site();
  const before = await all([1, 2, 3]);
  const { header } = await put(before[0], "kept");
  await Promise.all(before.map(({ kill }) => kill()));
  expect(await serve(11, [11, 12, 13], "--name", "a", "--data-dir", "a").refusal()).toEqual(
    refused(/knows a at 127.0.0.1:.*started at 127.0.0.11:.*quorate member update.*quorate move/),
  );
  expect(await run("move", "--data-dir", "a", "--members", `a=${peer(11)}`)).toEqual(refused(/are a, b, c/));
  const list = `a=${peer(11)}, b = HTTP://${peer(12)},c=${peer(13)},`;
  for (const name of "abc") expect((await run("move", "--data-dir", name, "--members", list)).code).toBe(0);
  const [a, b] = await all([11, 12, 13]);
  const listed = async () =>
    (await a.call("Cluster/MemberList")).members.map(({ peerURLs }) => new URL(peerURLs[0]).host);
  await eventually(async () => (await listed()).sort().join() === [11, 12, 13].map(peer).join());
  await a.kill();
  expect((await put(b, "more")).header).toMatchObject({ clusterId: header.clusterId, revision: header.revision + 1 });
});
