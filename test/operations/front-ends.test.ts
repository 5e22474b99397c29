import { once } from "node:events";
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import http2 from "node:http2";
import net from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { pb } from "../../src/protocol/messages.ts";
import { clientOf } from "../client/support.ts";
import { fileWith } from "../server/configured.ts";
import { certificateAuthority } from "../support/certificates.ts";
import { rpc } from "../support/etcd-messages.ts";
import { framed, grpcClient } from "../support/grpc-client.ts";
import { openStream } from "../support/grpc-streams.ts";
import { get, post } from "../support/http-client.ts";
import { scrape } from "../support/metrics.ts";
import { projectRoot, runProgram } from "../support/programs.ts";
import { eventually, temporaryDirectory } from "../support/resources.ts";
import { freeUrl } from "../support/servers.ts";
import { addUser, enableAuth, logIn } from "../support/users.ts";

const MiB = 1024 * 1024;
const DENIED = { error: { code: 7 } };
/** This leaves clients 32 MiB. */
const SMALL_HEAP = ["--max-old-space-size=128"];

/** A member in a process group of its own. It has its four connections, so the next go to its one front end. */
async function busyMember({ flags = [], node = [], tls, root = projectRoot } = {}) {
  const [plainUrl, peerUrl, metricsUrl] = [await freeUrl(), await freeUrl(), await freeUrl()];
  const url = tls ? plainUrl.replace("http", "https") : plainUrl;
  const places = ["--listen-client-urls", url, "--listen-peer-urls", peerUrl, "--listen-metrics-urls", metricsUrl];
  const command = [...node, join(root, "dist/cli/main.js"), "serve", "--front-ends", "1", ...places, ...flags];
  const program = runProgram(process.execPath, command, { cwd: temporaryDirectory(), detached: true });
  await eventually(() => {
    if (program.child.exitCode !== null) throw new Error(`the member did not start:\n${program.stderr}`);
    return program.stderr.includes("server.listening");
  });
  const own = Array.from({ length: 4 }, () => grpcClient(url, tls));
  for (const client of own) await client.call("KV/Range", { key: "k" });
  const metrics = () => scrape(metricsUrl);
  const entries = () =>
    program.stderr
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const logged = (name) => entries().filter(({ event }) => event === name);

  /** A client on the front end. One that comes before the front end is ready may stay with the member. */
  async function relayed(options = tls) {
    const before = (await metrics()).quorate_front_end_connections;
    return eventually(async () => {
      const client = grpcClient(url, options);
      await client.attempt("KV/Range", { key: "k" });
      return (await metrics()).quorate_front_end_connections > before && client;
    }, "a connection on the front end");
  }
  return { url, program, own: own[0], metrics, logged, relayed, pid: () => logged("frontend.started").at(-1).pid };
}

/** A zombie has ended too, whether or not anything here collects it. */
function hasEnded(pid) {
  try {
    return /State:\s+Z/.test(readFileSync(`/proc/${pid}/status`, "utf8"));
  } catch {
    return true;
  }
}

function freeze(pid) {
  process.kill(pid, "SIGSTOP");
  const thaw = () => {
    if (!hasEnded(pid)) process.kill(pid, "SIGCONT");
  };
  onTestFinished(thaw);
  return thaw;
}

test("gRPC, JSON, the client's stream and the routes work through a front end, and are counted", async () => {
  const { url, own, relayed, metrics } = await busyMember();
  const client = await relayed();
  const value = "v".repeat(MiB);
  for (let n = 0; n < 20; n++) await client.call("KV/Put", { key: `k${n}`, value });
  const everything = { key: "k", rangeEnd: "l" };
  const { kvs } = await client.call("KV/Range", everything);
  expect(kvs.filter((kv) => kv.value === value && kv.version === 1)).toHaveLength(20);
  expect((await client.attempt("KV/Put", { key: "k", value: value.repeat(3) })).error.code).toBe(8);

  const kv = await clientOf(url);
  await Promise.all(Array.from({ length: 500 }, () => kv.put("often", "v".repeat(2000))));
  expect((await own.call("KV/Range", { key: "often" })).kvs[0].version).toBe(500);
  expect(JSON.parse((await post(`${url}/v3/kv/range`, { key: btoa("k1") })).text).kvs[0].value).toBe(btoa(value));
  expect(await get(`${url}/health`, { method: "HEAD" })).toMatchObject({ status: 200, text: "" });
  expect((await get(`${url}/health`, { headers: { origin: "http://stranger.test" } })).headers).not.toHaveProperty(
    "access-control-allow-origin",
  );

  const counted = await eventually(async () => {
    const page = await metrics();
    return page.etcd_network_client_grpc_sent_bytes_total > 20 * MiB && page.quorate_client_memory_bytes < MiB && page;
  });
  expect(counted.etcd_network_client_grpc_received_bytes_total).toBeGreaterThan(20 * MiB);
  expect(counted.quorate_front_end_resident_memory_bytes).toBeGreaterThan(0);
  expect(counted.quorate_front_ends).toBe(1);
});

test("a response that is too large for JSON is counted as the failure that its client sees", async () => {
  const { url, own, relayed, metrics } = await busyMember({ node: ["--max-old-space-size=64"] });
  await relayed();
  for (let n = 0; n < 10; n++) await own.call("KV/Put", { key: `k${n}`, value: "v".repeat(MiB) });
  const { status } = await post(`${url}/v3/kv/range`, { key: btoa("k"), range_end: btoa("l") });
  expect(status).toBe(429);
  const failures = /^grpc_server_handled_total\{(?=.*"Range")(?=.*"ResourceExhausted").* 1$/m;
  await eventually(async () => failures.test((await metrics()).text));
});

test("a watcher that stops reading holds up no other call, and misses nothing, even of a huge revision", async () => {
  const { own, relayed, metrics, logged } = await busyMember({ node: SMALL_HEAP });
  const client = await relayed();
  const [keys, value, prefix] = [500, "v".repeat(100_000), { key: "k/", rangeEnd: "k0" }];
  const { path, request } = rpc("Watch/Watch");
  const { stream, messages } = client.open(path);
  stream.write(framed(request.encode({ createRequest: { ...prefix, prevKv: true } })));
  await eventually(() => messages.length === 1);
  stream.pause();
  for (let key = 0; key < keys; key++) await own.call("KV/Put", { key: `k/${key}`, value });
  const { header } = await client.call("KV/DeleteRange", prefix);
  expect((await metrics()).quorate_client_memory_bytes).toBeLessThan(16 * MiB);
  stream.resume();
  const events = [];
  await eventually(() => {
    events.push(...messages.splice(0).flatMap((message) => pb.WatchResponse.decode(message).events));
    return events.length >= 2 * keys;
  });
  const revisions = Array.from({ length: 2 * keys }, (_, n) => Math.min(header.revision, header.revision - keys + n));
  expect(events.map(({ kv }) => Number(kv.modRevision))).toEqual(revisions);
  expect(events.filter(({ prevKv }) => prevKv?.value.length === value.length)).toHaveLength(keys);
  expect(logged("clients.closed")).toEqual([]);
});

test("a connection that fills the client memory is closed on its front end, and no other", async () => {
  const { url, own, relayed, metrics, logged } = await busyMember({ node: SMALL_HEAP });
  const bystander = await relayed();
  const watch = openStream(bystander, "Watch/Watch").send({ createRequest: { key: "after" } });
  await watch.next();
  await own.call("KV/Put", { key: "big", value: "v".repeat(MiB) });
  const deaf = http2.connect(url, { settings: { initialWindowSize: 0 } }).on("error", () => {});
  onTestFinished(() => deaf.destroy());
  const { path, request } = rpc("KV/Range");
  await eventually(() => {
    if (deaf.destroyed || deaf.closed) return true;
    const stream = deaf.request({ ":method": "POST", ":path": path, "content-type": "application/grpc" });
    stream.on("error", () => {}).end(framed(request.encode({ key: "big" })));
  });
  await eventually(async () => (await metrics()).quorate_client_memory_bytes < MiB);
  await bystander.call("KV/Put", { key: "after" });
  expect((await watch.next()).events).toHaveLength(1);
  expect((await metrics()).quorate_client_connections_closed_total).toBe(1);
  expect(logged("frontend.failed")).toEqual([]);
});

test("calls that share a front end each keep their own token or certificate, and lose a revoked one", async () => {
  const [issue, issueOther] = [await certificateAuthority(), await certificateAuthority()];
  const [server, ann] = [await issue("server"), await issue("ann")];
  const bob = { ...(await issueOther("bob")), ca: server.ca };
  const [key, ca] = [fileWith(server.key), fileWith(`${server.ca}\n${(await issueOther("any")).ca}`)];
  const flags = ["--cert-file", fileWith(server.cert), "--key-file", key, "--trusted-ca-file", ca];
  const { own, relayed } = await busyMember({ tls: await issue("root"), flags: [...flags, "--client-cert-auth"] });
  for (const name of ["ann", "bob", "eve"]) await addUser(own, name, [[2, name]]);
  await enableAuth(own);
  const eve = await logIn(own, "eve");
  // The front end starts with what the member has in force.
  rmSync(key);
  const [asAnn, asBob] = [await relayed(ann), await relayed(bob)];
  const callers = [
    ["ann", asAnn, {}],
    ["eve", asAnn, eve],
    ["bob", asBob, {}],
    ["eve", asBob, eve],
  ];
  const attempts = Array.from({ length: 20 }, () => callers).flatMap((round) =>
    round.flatMap(([name, client, headers]) =>
      ["ann", "bob", "eve"].map(async (wanted) => {
        const reply = await client.attempt("KV/Range", { key: wanted }, headers);
        expect(reply).toMatchObject(wanted === name ? { header: {} } : DENIED);
      }),
    ),
  );
  await Promise.all(attempts);

  const watch = openStream(asBob, "Watch/Watch").send({ createRequest: { key: "bob" } });
  await watch.next();
  writeFileSync(key, server.key);
  writeFileSync(ca, server.ca);
  expect((await watch.status).code).toBe(14);
  expect((await asBob.attempt("KV/Range", { key: "bob" })).error.code).toBe(14);
  await asAnn.call("KV/Range", { key: "ann" });
});

test.each(["running", "frozen"])("kill -9 of a %s member leaves no process and no open port", async (state) => {
  const { url, program, relayed, pid } = await busyMember();
  const watch = openStream(await relayed(), "Watch/Watch").send({ createRequest: { key: "k" } });
  await watch.next();
  if (state === "frozen") {
    // Until then it answers pings by itself.
    const session = http2.connect(url).on("error", () => {});
    onTestFinished(() => session.destroy());
    await once(session, "remoteSettings");
    const ping = () => new Promise((resolve) => session.ping(() => resolve("answered")));
    const silence = async () => {
      for (;;) {
        const answer = ping();
        if (!(await Promise.race([answer, sleep(1500)]))) return { answer };
        await sleep(50);
      }
    };
    const thaw = freeze(program.child.pid);
    const { answer } = await silence();
    thaw();
    expect(await answer).toBe("answered");
    freeze(program.child.pid);
    await silence();
  }
  await program.kill();
  expect((await watch.status).code).toBe(14);
  await eventually(() => hasEnded(pid()));
  const [refusal] = await once(net.connect(Number(new URL(url).port), "127.0.0.1"), "error");
  expect(refusal.code).toBe("ECONNREFUSED");
});

test("a front end that is stuck gets no new connections, and its death costs only its own", async () => {
  const { url, own, relayed, metrics, logged, pid } = await busyMember();
  const client = await relayed();
  const [kept, lost] = [own, client].map((each) =>
    openStream(each, "Watch/Watch").send({ createRequest: { key: "k" } }),
  );
  for (const watch of [kept, lost]) await watch.next();
  const stuck = pid();
  freeze(stuck);
  const probe = () => get(`${url}/health`).catch(() => {});
  while (!(await Promise.race([probe(), sleep(1500)])));
  // From eight on, the member would take its turn anyway.
  expect((await metrics()).quorate_front_end_connections).toBeLessThan(8);

  process.kill(stuck, "SIGKILL");
  expect((await lost.status).code).toBe(14);
  await client.call("KV/Put", { key: "k" });
  expect((await kept.next()).events).toHaveLength(1);
  await eventually(async () => (await metrics()).etcd_debugging_mvcc_watcher_total === 1);
  await eventually(() => logged("frontend.failed").length > 0);
  expect(logged("frontend.failed")).toMatchObject([{ pid: stuck, reason: "it ended with SIGKILL" }]);
});

test.each(["SIGTERM", "SIGINT"])("%s to the whole group lets a call on a front end finish", async (signal) => {
  const { program, relayed, logged, pid } = await busyMember();
  const client = await relayed();
  const { path, request } = rpc("KV/Put");
  const message = framed(request.encode({ key: "k" }));
  const put = client.open(path);
  put.stream.write(message.subarray(0, -1));
  const watch = openStream(client, "Watch/Watch").send({ createRequest: { key: "other" } });
  await watch.next();
  process.kill(-Number(program.child.pid), signal);
  expect(await watch.status).toEqual({ code: 14, message: "etcdserver: server stopped" });
  put.stream.end(message.subarray(-1));
  expect((await put.status).code).toBe(0);
  expect(await program.exited).toEqual([0, null]);
  expect([hasEnded(pid()), logged("frontend.failed")]).toEqual([true, []]);
});

test.each([
  ["cannot start", "dist/cli/run/front-end.js", () => `import "./gone.js";`, "gone.js"],
  [
    "is another release",
    "dist/service/version.js",
    (text) => text.replace(/return "/, "$&9"),
    "the installed release is now 9",
  ],
])("a member serves by itself if its front end %s", async (_, file, change, reason) => {
  const root = temporaryDirectory();
  for (const name of ["dist", "package.json"]) cpSync(join(projectRoot, name), join(root, name), { recursive: true });
  for (const name of ["node_modules", "proto"]) symlinkSync(join(projectRoot, name), join(root, name));
  const { url, metrics, logged } = await busyMember({ root });
  writeFileSync(join(root, file), change(readFileSync(join(root, file), "utf8")));
  await Promise.all(Array.from({ length: 10 }, () => grpcClient(url).call("KV/Put", { key: "k" })));
  expect(JSON.stringify(await eventually(() => logged("frontend.failed")[0]))).toContain(reason);
  expect((await metrics()).quorate_front_end_connections).toBe(0);
});

test("connections stop waiting for a front end that hangs at its start", async () => {
  const hang = join(temporaryDirectory(), "hang.mjs");
  writeFileSync(hang, `if (process.send) await new Promise(() => process.on("disconnect", () => process.exit()));`);
  const { url, metrics, logged } = await busyMember({ node: ["--import", hang] });
  await grpcClient(url).call("KV/Put", { key: "k" });
  await Promise.all(Array.from({ length: 3 }, () => grpcClient(url).call("KV/Put", { key: "k" })));
  expect(await metrics()).toMatchObject({ quorate_front_ends: 1, quorate_front_end_connections: 0 });
  expect(logged("frontend.failed")).toEqual([]);
});
