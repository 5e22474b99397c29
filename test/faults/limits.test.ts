import { readFileSync } from "node:fs";
import http2 from "node:http2";
import net from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { rpc } from "../support/etcd-messages.ts";
import { framed, grpcClient } from "../support/grpc-client.ts";
import { openStream } from "../support/grpc-streams.ts";
import { post } from "../support/http-client.ts";
import { scrape } from "../support/metrics.ts";
import { projectRoot, runProgram } from "../support/programs.ts";
import { eventually, temporaryDirectory } from "../support/resources.ts";
import { freeUrl, leaderOf } from "../support/servers.ts";

const MiB = 1024 * 1024;
const HEAP_MIB = 128;
/** For each process, at its peak. */
const MEMORY_MIB = 448;
const OPEN_FILES = 600;
const TOO_MANY = { code: 8, message: "etcdserver: too many requests" };
const base64 = (text) => Buffer.from(text).toString("base64");
const times = (count, make) => Array.from({ length: count }, (_, each) => make(each));

/** Members that die if they pass their heap, and with few descriptors. */
async function cappedCluster(names = ["a"], frontEnds = 0, ...flags) {
  const members = [];
  for (const name of names)
    members.push({ name, url: await freeUrl(), peerUrl: await freeUrl(), metricsUrl: await freeUrl() });
  const founders = members.map(({ name, peerUrl }) => `${name}=${peerUrl}`).join();
  for (const member of members) {
    const { name, url, peerUrl, metricsUrl } = member;
    const command = [
      [`--nofile=${OPEN_FILES}`, process.execPath, `--max-old-space-size=${HEAP_MIB}`],
      [join(projectRoot, "dist/cli/main.js"), "serve", "--name", name, "--initial-cluster", founders],
      ["--front-ends", String(frontEnds)],
      ["--listen-client-urls", url, "--listen-peer-urls", peerUrl, "--listen-metrics-urls", metricsUrl, ...flags],
    ];
    member.program = runProgram("prlimit", command.flat(), { cwd: temporaryDirectory() });
    member.client = grpcClient(url);
  }
  for (const { client } of members)
    await eventually(async () => !(await client.attempt("KV/Range", { key: "k" })).error);
  return members;
}

function expectBounded({ program }) {
  expect(program.child.signalCode ?? program.child.exitCode, program.stderr.slice(-3000)).toBeNull();
  expect(program.stderr).not.toContain("frontend.failed");
  const frontEnds = [...program.stderr.matchAll(/front end with the process id (\d+)/g)].map(([, pid]) => pid);
  for (const pid of [program.child.pid, ...frontEnds]) {
    const peakMiB = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1] / 1024;
    expect(peakMiB).toBeLessThan(MEMORY_MIB);
  }
}

/** With the culprits still there, it has noticed them, serves a new client and has stayed within its memory. */
async function expectRecovery(member) {
  await eventually(async () => {
    expectBounded(member);
    const metrics = await scrape(member.metricsUrl);
    return metrics.quorate_client_calls_refused_total + metrics.quorate_client_connections_closed_total > 0;
  });
  const client = grpcClient(member.url);
  await eventually(async () => !(await client.attempt("KV/Put", { key: "after", value: "v" })).error);
  expectBounded(member);
}

/** Opens calls whose responses are never read. */
function deafClient(url) {
  const session = http2.connect(url, { settings: { initialWindowSize: 0 }, maxSessionMemory: 4096 });
  onTestFinished(() => session.destroy());
  session.on("error", () => {});
  return (path, type = "application/grpc") =>
    session.request({ ":method": "POST", ":path": path, "content-type": type }).on("error", () => {});
}

function rawSocket(url) {
  const socket = net.connect(new URL(url).port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  return socket;
}

const request = (method, message) => framed(rpc(method).request.encode(message));
const httpPost = (path, body, length = body.length) =>
  `POST ${path} HTTP/1.1\r\nhost: 127.0.0.1\r\ncontent-length: ${length}\r\n\r\n${body}`;

test.each([0, 2])("clients that never read large responses, with %d front ends", async (frontEnds) => {
  const [member] = await cappedCluster(["a"], frontEnds);
  for (const key of ["a", "b", "c"]) await member.client.call("KV/Put", { key, value: "v".repeat(MiB) });
  const open = deafClient(member.url);
  times(1000, () => open(rpc("KV/Range").path).end(request("KV/Range", { key: "a", rangeEnd: "z" })));
  const json = JSON.stringify({ key: base64("a"), range_end: base64("z") });
  times(100, () => rawSocket(member.url).write(httpPost("/v3/kv/range", json).repeat(10)));
  await expectRecovery(member);
});

test.each([0, 2])("watchers that never read, with %d front ends", async (frontEnds) => {
  const [member] = await cappedCluster(["a"], frontEnds);
  const watch = request("Watch/Watch", { createRequest: { key: "k" } });
  for (const open of times(10, () => deafClient(member.url)))
    times(60, () => open(rpc("Watch/Watch").path).write(watch));
  const json = JSON.stringify({ create_request: { key: base64("k") } });
  times(100, () => rawSocket(member.url).write(httpPost("/v3/watch", json)));
  await eventually(async () => (await scrape(member.metricsUrl)).etcd_debugging_mvcc_watcher_total === 700);
  for (let put = 0; put < 100; put++) await member.client.attempt("KV/Put", { key: "k", value: "v".repeat(60_000) });
  await expectRecovery(member);
});

test.each([0, 2])("requests that never finish, with %d front ends", async (frontEnds) => {
  const [member] = await cappedCluster(["a"], frontEnds);
  const most = request("KV/Put", { key: "k", value: "v".repeat(1.4 * MiB) }).subarray(0, -1);
  for (const open of times(4, () => deafClient(member.url))) times(150, () => open(rpc("KV/Put").path).write(most));
  const json = Buffer.from(httpPost("/v3/kv/put", `{"value":"${"A".repeat(3 * MiB)}`, 4 * MiB));
  const sockets = times(200, () => rawSocket(member.url));
  await Promise.all(sockets.map((socket) => new Promise((resolve) => socket.write(json, resolve))));
  await expectRecovery(member);
});

test("streams that are left open", async () => {
  const [member] = await cappedCluster();
  const connections = times(2, () => deafClient(member.url));
  for (const open of connections) times(12_000, () => open(rpc("Watch/Watch").path));
  await expectRecovery(member);
});

test("more watches than the heap holds", async () => {
  const [member] = await cappedCluster();
  const call = openStream(member.client, "Watch/Watch");
  call.stream.write(Buffer.concat(times(20_000, (n) => request("Watch/Watch", { createRequest: { key: `k${n}` } }))));
  const replies = await call.until(({ canceled }) => canceled);
  expect(replies.length).toBeGreaterThan(5000);
  expect(replies.at(-1).cancelReason).toBe(TOO_MANY.message);
  expectBounded(member);
});

test("more connections than descriptors leave enough for the log", async () => {
  const [member] = await cappedCluster();
  times(OPEN_FILES + 100, () => rawSocket(member.url));
  await eventually(async () => (await scrape(member.metricsUrl)).quorate_client_connections_refused_total > 100);
  // Enough for a new log file and a snapshot.
  for (let put = 0; put < 36; put++) await member.client.call("KV/Put", { key: "k", value: "v".repeat(MiB) });
  await eventually(async () => (await scrape(member.metricsUrl)).quorate_snapshot_bytes > 0);
  expectBounded(member);
});

test("requests that are too large, too deep, or swell when decoded", async () => {
  const [member] = await cappedCluster();
  const { client, url } = member;
  const raw = (bytes) => {
    const { stream, status } = client.open(rpc("KV/Txn").path);
    stream.end(framed(bytes));
    return status;
  };
  expect((await client.attempt("KV/Put", { key: "k", value: "v".repeat(3 * MiB) })).error.code).toBe(8);
  expect((await post(`${url}/v3/kv/put`, { key: "aw==", value: "A".repeat(5 * MiB) })).status).toBe(429);
  expect((await client.attempt("KV/Put", { key: "k" }, { padding: "x".repeat(20_000) })).error).toBeDefined();
  expect((await post(`${url}/v3/kv/put`, {}, { headers: { padding: "x".repeat(20_000) } })).status).toBe(431);
  // A million empty conditions, and a million empty operations.
  for (const field of ["\x0a\0", "\x12\0"]) expect((await raw(Buffer.alloc(2 * MiB - 2, field))).code).toBe(3);
  expect((await post(`${url}/v3/kv/txn`, `{"success":[${"{},".repeat(1.3e6)}{}]}`)).status).toBeOneOf([400, 429]);
  expect((await post(`${url}/v3/kv/txn`, '{"success":[{"request_txn":'.repeat(100_000))).status).toBe(400);
  let nested = Buffer.alloc(0);
  const wrap = (tag, inner) =>
    Buffer.concat([Buffer.from([tag, 128 | (inner.length & 127), inner.length >> 7]), inner]);
  while (nested.length < 16_000) nested = wrap(0x12, wrap(0x22, nested));
  expect((await raw(nested)).code).toBeOneOf([3, 13]);

  await client.call("KV/Put", { key: "big", value: "v".repeat(MiB) });
  const reads = times(127, () => ({ requestRange: { key: "big" } }));
  for (const success of [reads, [...reads, { requestPut: { key: "k" } }]]) {
    for (const { error } of await Promise.all(times(30, () => client.attempt("KV/Txn", { success }))))
      expect(error.code).toBeOneOf([8, 13]);
  }
  await client.call("KV/Put", { key: "after" });
  expectBounded(member);
});

test("tiny keys raise the alarm before the heap runs out, and can then be deleted", async () => {
  const [member] = await cappedCluster();
  const { client } = member;
  let keys = 0;
  const fill = () =>
    client.attempt("KV/Txn", { success: times(128, () => ({ requestPut: { key: (keys++).toString(36) } })) });
  let refusal;
  while (!refusal) refusal = (await Promise.all(times(16, fill))).find(({ error }) => error)?.error;
  expect(refusal.message).toBe("etcdserver: mvcc: database space exceeded");
  expect(keys).toBeGreaterThan(100_000);
  expect(member.program.stderr).toContain("fill the JS heap");
  const everything = { key: "\0", rangeEnd: "\0" };
  const sorted = await client.attempt("KV/Range", { ...everything, sortOrder: 2, sortTarget: 4 });
  expect(sorted.error.message).toMatch(/narrow the range/);
  expect((await post(`${member.url}/v3/kv/range`, { key: "AA==", range_end: "AA==" })).status).toBe(429);
  // Just within the limits on a response.
  expect((await client.call("KV/Range", { ...everything, limit: 130_000 })).more).toBe(true);
  expect((await post(`${member.url}/v3/kv/range`, { key: "AA==", range_end: "AA==", limit: 90_000 })).status).toBe(200);
  const { header } = await client.call("KV/DeleteRange", everything);
  await client.call("KV/Compact", { revision: header.revision, physical: true });
  await eventually(async () => !(await client.attempt("KV/Put", { key: "after" })).error);
  expectBounded(member);
});

test("under a flood of writes the leader refuses some, loses none that it took, and stays the leader", async () => {
  // As etcd's default, so that a busy test machine alone starts no election.
  const members = await cappedCluster(["a", "b", "c"], 0, "--election-timeout", "1000");
  const leader = await leaderOf(members);
  const { header } = await leader.client.call("KV/Put", { key: "before" });
  const flood = (count, value) => {
    const client = grpcClient(leader.url, { maxSessionMemory: 4096 });
    return times(count, () => client.attempt("KV/Put", { key: "k", value }));
  };
  const large = await Promise.all(times(4, () => flood(100, "v".repeat(MiB / 4))).flat());
  const small = await Promise.all(times(4, () => flood(3000, "v")).flat());
  const outcomes = [...large, ...small];
  const taken = outcomes.filter(({ error }) => !error).length;
  const refused = outcomes.filter(({ error }) => error?.message === TOO_MANY.message).length;
  expect(Math.min(taken, refused)).toBeGreaterThan(0);

  const after = await eventually(async () => (await leader.client.attempt("KV/Range", { key: "k" })).header);
  expect(after.raftTerm).toBe(header.raftTerm);
  expect(after.revision - header.revision).toBeGreaterThanOrEqual(taken);
  expect(after.revision - header.revision).toBeLessThanOrEqual(outcomes.length - refused);
  members.forEach(expectBounded);
});
