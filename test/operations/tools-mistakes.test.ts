import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { silentLogger } from "../../src/base/logger.ts";
import { withClient } from "../../src/cli/data/client-command.ts";
import { askEndpoints } from "../../src/cli/status/fetch.ts";
import { summarize } from "../../src/cli/status/summary.ts";
import { recoverCluster } from "../../src/index.ts";
import { backUpOnSchedule } from "../../src/node/backup-schedule.ts";
import { startServer } from "../../src/server/start-server.ts";
import { judgeHealth } from "../../src/status/health.ts";
import { asAuthority, certify } from "../support/chains.ts";
import { Cluster } from "../support/cluster.ts";
import { scrape } from "../support/metrics.ts";
import { eventually, freePort, temporaryDirectory } from "../support/resources.ts";
import { freeUrl, serverInProcess } from "../support/servers.ts";
import { commandsAt, quorate } from "./commands.ts";

test("a refused change of users or roles names its cause", async () => {
  const { server } = await serverInProcess({ auth: { bcryptCost: 4 } });
  const setUp = ["user add root:word", "role add app", "role grant-permission app read a/ --prefix", "auth enable"];
  for (const line of setUp) await commandsAt(server.url).run(line);
  const { run } = commandsAt(server.url, "--user", "root:word");
  for (const [line, cause] of [
    ["user get Root", 'there is no user "Root"'],
    ["user grant-role Root app", 'there is no user "Root"'],
    ["user grant-role root App", 'there is no role "App"'],
    ["role get App", 'there is no role "App"'],
    ["role revoke-permission app a/", "with any --prefix"],
    ["role grant-permission app read z a", "the range is empty"],
    ["user delete root", "while authentication is on"],
    ["user revoke-role root root", "while authentication is on"],
  ])
    await expect(run(line)).rejects.toThrow(cause);

  const hint = "ends with a line break";
  for (const line of ["status", "user list"]) {
    await expect(commandsAt(server.url, "--user", "root:word\n").run(line)).rejects.toThrow(hint);
    await expect(commandsAt(server.url, "--user", "root:wrong").run(line)).rejects.toThrow(/password$/);
  }
  const flags = { endpoints: [server.url], user: "root:word\n", timeout: 10 };
  await expect(withClient(flags, async () => {})).rejects.toThrow(hint);
  const anonymous = withClient({ ...flags, user: undefined }, (kv) => kv.get("k"));
  await expect(anonymous).rejects.toThrow("give --user");
});

test("a port or a path of the wrong kind is named as such", async () => {
  const metricsUrl = await freeUrl();
  const { server } = await serverInProcess({ listenMetricsUrls: [metricsUrl] });
  for (const line of ["status", "member list"])
    await expect(commandsAt(metricsUrl).run(line)).rejects.toThrow("a metrics port");
  const { run, json } = commandsAt(server.url);
  for (const line of ["member add d", "member update only"])
    await expect(run(line, server.url)).rejects.toThrow(/is only's client port; give a peer address$/);
  expect((await json("member list")).members).toHaveLength(1);
  await expect(run("snapshot save", temporaryDirectory())).rejects.toThrow("is a directory");
});

test("a member whose address was changed degrades the cluster until it runs there", async () => {
  const cluster = await Cluster.found("abc");
  const { b } = cluster.nodes;
  const { address } = (await b.members.list()).find(({ id }) => id === "b");
  const problems = () => judgeHealth(Object.values(cluster.nodes).map((node) => node.status())).problems;
  await eventually(() => problems().length === 0);
  await b.members.setAddress("b", `127.0.0.1:${await freePort()}`);
  await eventually(() => problems().some((each) => each.includes(`\`quorate member update b ${address}\``)));
  await b.members.setAddress("b", address);
  await eventually(() => problems().length === 0);
});

test("the list of members shows whom a transfer has drained, until it leads again", async () => {
  const members = { a: `127.0.0.1:${await freePort()}`, b: `127.0.0.1:${await freePort()}` };
  const start = (id, priority) => serverInProcess({ id, members, priority });
  const [{ server }] = [await start("a", 1), await start("b", 0)];
  const { run, json } = commandsAt(server.url);
  await eventually(() => server.node.status().role === "leader");
  await eventually(() => run("leader transfer b"));
  expect(await run("member list")).toMatch(/^a .* 1 \(drained\) /m);
  await eventually(() => run("leader transfer a"));
  expect((await json("member list")).members.find(({ name }) => name === "a").drained).toBe(false);
});

test("an endpoint whose certificate has expired degrades the cluster", async () => {
  const authority = await certify("authority", undefined, asAuthority());
  const { cert, key } = await certify("only", authority, undefined, { notAfter: new Date(Date.now() - 60_000) });
  const [plain, secure] = [await freeUrl(), `https://127.0.0.1:${await freePort()}`];
  const { server } = await serverInProcess({
    listenClientUrls: [plain, secure],
    clientTls: { credentials: { cert, key } },
  });
  await server.node.read(() => {});
  const answers = await askEndpoints({ endpoints: [plain], tls: undefined, auth: undefined });
  const refusal = await askEndpoints({ endpoints: [secure], tls: { ca: authority.cert }, auth: undefined }).catch(
    String,
  );
  // The member that answers stands for the others, which know nothing of that certificate.
  const answered = answers.answered.map((each) => ({ ...each, status: { ...each.status, certificates: [] } }));
  const failed = [{ endpoint: secure, error: refusal.split(`${secure}: `)[1] }];
  expect(summarize({ answered, failed: [] }).health).toBe("healthy");
  expect(summarize({ answered, failed })).toMatchObject({
    health: "degraded",
    problems: [expect.stringContaining(`Clients refuse ${secure}`)],
  });
});

test("a backup that hangs is reported, and does not keep its member from stopping", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const disk = new EventEmitter();
  const backup = vi.fn(async function* () {
    yield* await once(disk, "answered");
  });
  onTestFinished(() => void disk.emit("answered"));
  const node = { id: "a", isReadable: true, status: () => ({ clusterId: "0123456789abcdef" }), backup };
  const [backupFailed, stopping] = [vi.fn(), new AbortController()];
  const schedule = { dir: temporaryDirectory(), everyMs: 1000, keep: 1 };
  const running = backUpOnSchedule(node, { logger: silentLogger, meter: { backupFailed } }, schedule, stopping.signal);
  while (backup.mock.calls.length === 0) await setImmediate();
  vi.advanceTimersByTime(599_000);
  expect(backupFailed).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(backupFailed).toHaveBeenCalledWith(expect.stringContaining(`waited for ${schedule.dir} for 600 s`));
  vi.useRealTimers();
  stopping.abort();
  await running;
  expect(backup).toHaveBeenCalledOnce();
});

test("the counter of expired leases leaves out those that were revoked or still live", async () => {
  const { server, client } = await serverInProcess();
  const expired = async () => (await scrape(server.url)).etcd_debugging_server_lease_expired_total;
  for (const ID of [1, 2]) await client.call("Lease/LeaseGrant", { ID, TTL: 600 });
  await client.call("Lease/LeaseRevoke", { ID: 1 });
  expect(await expired()).toBe(0);
  for (const ID of [3, 4, 5]) await client.call("Lease/LeaseGrant", { ID, TTL: 1 });
  await eventually(async () => (await client.call("Lease/LeaseLeases")).leases.length === 1);
  await eventually(async () => (await expired()) >= 3);
  expect(await expired()).toBe(3);
});

test("startServer says nothing of a restore's list once the member has been recovered", async () => {
  const root = temporaryDirectory();
  const source = await serverInProcess();
  await source.client.call("KV/Put", { key: "k" });
  const file = join(root, "backup");
  await commandsAt(source.server.url).run("snapshot save", file);
  const list = `a=${await freeUrl()},b=${await freeUrl()}`;
  const start = async (id, logger?) => {
    const server = await startServer({ id, dir: join(root, id), logger });
    onTestFinished(() => server.close());
    return server;
  };
  for (const id of "ab")
    await quorate("snapshot", "restore", file, "--name", id, "--data-dir", join(root, id), "--initial-cluster", list);
  const founders = [await start("a"), await start("b")];
  for (const { node } of founders) await node.read(() => {});
  for (const server of founders) await server.close();

  await recoverCluster({ dir: join(root, "a") });
  const events = [];
  const record = ({ event }) => events.push(event);
  const { node } = await start("a", { debug: record, info: record, warn: record, error: record });
  expect(await node.members.list()).toMatchObject([{ id: "a" }]);
  expect(events).toContain("server.listening");
  expect(events).not.toContain("members.ignored");
});
