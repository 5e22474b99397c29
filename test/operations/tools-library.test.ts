import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { withClient } from "../../src/cli/data/client-command.ts";
import { defineMachine, recoverCluster, saveBackup } from "../../src/index.ts";
import { Cluster, countOn, loopbackAddress } from "../support/cluster.ts";
import { get, post } from "../support/http-client.ts";
import { scrape } from "../support/metrics.ts";
import { eventually } from "../support/resources.ts";
import { commandsAt, quorate } from "./commands.ts";

const serve = { listen: "127.0.0.1:0" };
const endpointsOf = (cluster) => cluster.running.flatMap(({ endpoints }) => endpoints);

/** Its snapshot is one byte, like the first chunk of the store's. */
function rawCounter() {
  return {
    count: 0,
    apply() {
      return ++this.count;
    },
    snapshot() {
      const chunks = [Uint8Array.of(this.count)];
      return { chunks: () => chunks };
    },
    async restore(chunks) {
      for await (const [count] of chunks) this.count = count;
    },
  };
}

test("status, probes, metrics and the dashboard show a library cluster, and nothing of a store", async () => {
  const cluster = await Cluster.found("abc", { serve, metadata: { zone: "z" } });
  const [url] = cluster.nodes.a.endpoints;
  const { run, json } = commandsAt(url);
  await cluster.nodes.a.commands.add(1);
  const summary = await eventually(async () => {
    const each = await json("status --cluster");
    return each.health === "healthy" && each.members.every(({ version }) => version) && each;
  });
  expect(summary.members.map(({ endpoint }) => endpoint).sort()).toEqual(endpointsOf(cluster).sort());
  expect(cluster.nodes.a.status().members[0].metadata.zone).toBe("z");
  const report = (await get(`${url}/quorate/dashboard`)).text;
  expect(JSON.parse(report).events.length).toBeGreaterThan(0);
  for (const text of [await run("status"), JSON.stringify(summary), report])
    expect(text).not.toMatch(/revision|space|alarm|storeBytes/i);
  expect((await get(`${url}/ui/`)).text).toContain('data-served-by="library"');
  await eventually(async () => (await get(`${url}/readyz`)).status === 200);
  const { text } = await scrape(url);
  expect(text).toMatch(/^etcd_network_peer_sent_bytes_total{.*} [1-9]/m);
  expect(text).toMatch(/^etcd_network_peer_received_bytes_total{.*} [1-9]/m);
  expect(text).not.toMatch(/mvcc|quota|alarm/);
  await expect(run("user list")).rejects.toThrow("a library member has no key-value store");
  const reading = withClient({ endpoints: [url], timeout: 10 }, (kv) => kv.get("k"));
  await expect(reading).rejects.toThrow("a library member has no key-value store");
});

test("members are added, promoted, moved and removed by name", async () => {
  const cluster = await Cluster.found("ab", { serve, electionTimeoutMs: 1000 });
  const { run, json } = commandsAt(endpointsOf(cluster));
  const [wrong, address] = [await loopbackAddress(), await loopbackAddress()];
  expect(await run("member add d --learner", wrong)).toContain(`--name d --address ${wrong} --join `);
  await expect(run("member add d", address)).rejects.toThrow(/^d is a member already$/);
  await expect(run("member remove e")).rejects.toThrow('"e" is not among the members (a, b, d)');
  await run("member update d", address);
  expect(await run("member list")).toMatch(new RegExp(`^d +not started +${address}`, "m"));

  const d = await cluster.join("d", { address });
  await countOn(d);
  await eventually(() => run("member promote d").catch(() => {}));
  expect((await json("leader transfer d")).leader).toBe("d");
  expect((await json("leader transfer --from a")).leader).toBe("d");
  // Through the member that leaves, which must answer before it stops.
  const { members } = await commandsAt(d.endpoints).json("member remove d");
  expect(members.map(({ name }) => name)).toEqual(["a", "b"]);
  expect((await d.stopped).code).toBe("REMOVED");

  await cluster.nodes.b.close();
  await expect(run("member remove b --timeout 0.2")).rejects.toThrow("nothing was changed");
  expect((await json("member list --stale")).members.map(({ name }) => name)).toContain("b");
});

test("the tools need an operator's token", async () => {
  const tokens = { web: "a caller's token".replaceAll(" ", "-"), ops: "the-operator's-token" };
  const cluster = await Cluster.found("a", { serve: { ...serve, tokens, operators: ["ops"] } });
  const { run } = commandsAt(endpointsOf(cluster));
  const file = join(cluster.root, "token");
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const line of ["status", "member list", "leader transfer a", `snapshot save ${join(cluster.root, "backup")}`]) {
    vi.stubEnv("QUORATE_TOKEN", "");
    await expect(run(line)).rejects.toThrow("give --token-file");
    await expect(run(line, "--user", "a:b")).rejects.toThrow("has no users");
    vi.stubEnv("QUORATE_TOKEN", tokens.web);
    await expect(run(line)).rejects.toThrow("is for operators");
    writeFileSync(file, `${tokens.ops}\n`);
    await run(line, "--token-file", file);
  }
  expect((await get(`${endpointsOf(cluster)[0]}/quorate/dashboard`)).status).toBe(401);
});

test("a remote query shows in the dashboard's traffic, and a huge one in the log with its caller", async () => {
  const machine = defineMachine({
    state: () => ({}),
    commands: {},
    queries: { text: (_, length) => "x".repeat(length) },
  });
  const tokens = { web: "the-token-of-a-caller" };
  const cluster = await Cluster.found("a", { machine, serve: { ...serve, tokens, operators: ["web"] } });
  const [url] = cluster.nodes.a.endpoints;
  const options = { headers: { authorization: `Bearer ${tokens.web}`, "content-type": "application/json" } };
  await post(`${url}/queries/text`, "9000000", options);
  expect(cluster.logs.filter(({ event }) => event === "request.huge")).toMatchObject([
    { subject: '"text"', user: "web", remote: expect.stringMatching(/^127.0.0.1:/) },
  ]);
  const samples = async () => JSON.parse((await get(`${url}/quorate/dashboard`, options)).text).samples;
  await eventually(async () => (await samples()).some(({ reads }) => reads > 0));
});

test.for([
  ["typed", () => ({}), (node) => node.commands.add(1)],
  ["raw", () => ({ machine: rawCounter() }), (node) => node.propose(Uint8Array.of(0))],
])("the backup of a %s machine is saved, checked and restored without its code", async ([, options, add]) => {
  const old = await Cluster.found("a", () => ({ serve, ...options() }));
  await add(old.nodes.a);
  const [file, own] = ["saved", "own"].map((name) => join(old.root, name));
  const { clusterId } = old.nodes.a.status();
  expect(await commandsAt(endpointsOf(old)).run("snapshot save", file)).not.toMatch(/Revision|Keys/);
  await saveBackup(old.nodes.a, own);
  for (const each of [file, own])
    expect(JSON.parse(await quorate("snapshot", "status", each, "--json"))).toMatchObject({ clusterId });

  const restored = await Cluster.plan("xy", options);
  await expect(quorate("snapshot", "restore", file, "--mark-compacted")).rejects.toThrow("has no revisions");
  for (const id of "xy") await quorate("snapshot", "restore", file, "--data-dir", restored.dir(id));
  await restored.startAll();
  expect(await add(restored.nodes.y)).toBe(2);
});

test("a peer port, and a port that nobody serves, get advice", async () => {
  const [plain, secret] = [
    await Cluster.found("a"),
    await Cluster.found("a", { secret: "a secret that is long enough" }),
  ];
  for (const endpoint of [plain.members.a, secret.members.a, `https://${secret.members.a}`, await loopbackAddress()])
    for (const line of ["status", "member list"])
      await expect(commandsAt(endpoint).run(line)).rejects.toThrow("only if it was started with `serve: { listen }`");
});

test("a standby site of learners takes over when the voters' site is lost", async () => {
  const cluster = await Cluster.found("a", { serve, secret: "a secret that is long enough" });
  const [d, e] = [await cluster.join("d", { learner: true }), await cluster.join("e", { learner: true })];
  await cluster.nodes.a.commands.add(7);
  await Promise.all([countOn(d), countOn(e)]);
  const addresses = Object.fromEntries((await e.members.list()).map(({ id, address }) => [id, address]));
  await cluster.closeAll();

  await recoverCluster({ dir: cluster.dir("d") });
  await cluster.start("d", { members: undefined, join: cluster.members.a, address: addresses.d });
  await cluster.join("e", { address: addresses.e, rejoin: true });
  await cluster.votersBecome("de");
  expect(await cluster.nodes.e.commands.add(1)).toBe(8);
});
