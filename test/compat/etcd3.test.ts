import { once } from "node:events";
import { Etcd3 } from "etcd3";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../support/resources.ts";
import { leaderOf, serveCluster, serverInProcess } from "../support/servers.ts";

function connect(...urls) {
  const client = new Etcd3({ hosts: urls });
  onTestFinished(() => client.close());
  return client;
}

const times = (count, run) => Promise.all(Array.from({ length: count }, (_, at) => run(at)));

test("software transactions and locks lose no update", async () => {
  const { server } = await serverInProcess();
  const client = connect(server.url);
  await client.put("stm").value(0);
  await times(10, () =>
    client.stm({ retries: 100 }).transact(async (tx) => tx.put("stm").value((await tx.get("stm").number()) + 1)),
  );
  expect(await client.get("stm").number()).toBe(10);

  const increment = async () => client.put("locked").value(((await client.get("locked").number()) ?? 0) + 1);
  const tryOnce = () =>
    client
      .lock("mutex")
      .do(increment)
      .catch(({ message }) => expect(message).toContain("Failed to acquire") && false);
  await times(5, () => eventually(async () => (await tryOnce())?.header));
  expect(await client.get("locked").number()).toBe(5);
});

test("an election passes from one candidate to the next, and an observer follows", async () => {
  const { server } = await serverInProcess();
  const election = () => connect(server.url).election("boss");
  const observer = await election().observe();
  const first = election().campaign("first");
  await once(first, "elected");
  const second = election().campaign("second");
  const elected = once(second, "elected");
  await first.proclaim("still first");
  await eventually(() => observer.leader() === "still first");
  await first.resign();
  await elected;
  await eventually(() => observer.leader() === "second");
  await observer.cancel();
  await second.resign();
});

test("a watch resumes with no gap, and a lease lives on, when the leader is killed", async () => {
  const members = await serveCluster();
  const leader = await leaderOf(members);
  const [survivor] = members.filter((member) => member !== leader);
  const writer = connect(survivor.client.url);
  const lease = writer.lease(3);
  const losses = [];
  lease.on("lost", (error) => losses.push(error)).on("keepaliveFailed", (error) => losses.push(error));
  await lease.put("session").value("alive");

  const watchers = [];
  for (const client of [writer, connect(leader.client.url)]) {
    const watcher = { values: [], disconnections: 0, watch: await client.watch().prefix("n/").create() };
    watcher.watch.on("put", ({ value }) => watcher.values.push(Number(value)));
    watcher.watch.on("disconnected", () => watcher.disconnections++);
    watchers.push(watcher);
  }
  const written = Array.from({ length: 60 }, (_, at) => at);
  for (const value of written) {
    if (value === 20) await leader.program.kill();
    await writer.put(`n/${value % 7}`).value(value);
  }
  await leader.start();
  await eventually(() => watchers.every(({ values }) => values.length >= written.length));
  expect(watchers.map(({ values }) => values)).toEqual([written, written]);
  expect(watchers.map(({ disconnections }) => disconnections > 0)).toEqual([false, true]);

  for (let renewals = 0; renewals < 4; renewals++) await once(lease, "keepaliveSucceeded");
  expect([await writer.get("session").string(), losses]).toEqual(["alive", []]);
  lease.release();
  await eventually(async () => !(await writer.get("session").exists()));
  for (const { watch } of watchers) await watch.cancel();
});
