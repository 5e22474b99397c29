import { once } from "node:events";
import { expect, test } from "vitest";
import { Cluster, countOn, keepAdding } from "../support/cluster.ts";
import { startOnFaultyDisk } from "../support/faulty-disk.ts";
import { eventually } from "../support/resources.ts";

test("transfers under load fail no call and apply each once", async () => {
  const cluster = await Cluster.found();
  const loads = cluster.running.map((node) => keepAdding(node));
  for (const id of "abcabc") {
    await cluster.nodes.a.transferLeadership(id);
    expect(cluster.nodes.a.status().leader).toBe(id);
    await loads[0].progress();
  }
  const done = await Promise.all(loads.map((load) => load.stop()));
  expect(await countOn(cluster.nodes.b)).toBe(done[0] + done[1] + done[2]);
});

test("a leader hands over as it closes, so a rolling restart needs no timeout and fails no call", async () => {
  const cluster = await Cluster.found();
  await cluster.closeAll();
  // So that no hand-over gives up on a busy machine.
  const slow = { electionTimeoutMs: 3000 };
  await cluster.start("a");
  for (const id of "bc") await cluster.start(id, slow);
  await cluster.leader();
  let done = 0;
  for (const id of "abc") {
    await cluster.nodes[id].transferLeadership(id);
    const loads = cluster.running.filter((node) => node.id !== id).map((node) => keepAdding(node));
    await loads[0].progress();
    cluster.logs.length = 0;
    await cluster.nodes[id].close();
    await loads[1].progress();
    const causes = cluster.logs.filter(({ event }) => event === "election.won").map(({ cause }) => cause);
    expect(causes).toEqual(["transfer"]);
    await cluster.start(id, slow);
    for (const load of loads) done += await load.stop();
  }
  expect(await countOn(cluster.nodes.c)).toBe(done);
});

test("the voter with the highest priority ends up leading, also after a restart", async () => {
  const cluster = await Cluster.found("abc", (id) => ({ priority: id === "b" ? 1 : 0 }));
  await eventually(() => cluster.nodes.b.status().role === "leader");
  await cluster.nodes.b.close();
  expect(await cluster.nodes.a.commands.add(1)).toBe(1);
  const b = await cluster.start("b");
  await eventually(() => b.status().role === "leader");
});

test("a leader whose disk stalls hands over", async () => {
  const cluster = await Cluster.plan("abc", { tuning: { diskStallMs: 300 } });
  let stall = Promise.resolve();
  const start = startOnFaultyDisk((file) => ({ ...file, sync: () => stall.then(file.sync) }));
  const [a, b] = await Promise.all([cluster.start("a", {}, start), cluster.start("b"), cluster.start("c")]);
  await b.transferLeadership("a");
  const disk = new AbortController();
  stall = once(disk.signal, "abort");
  try {
    await b.commands.add(1);
    await eventually(() => ["b", "c"].includes(b.status().leader));
    expect(cluster.logs).toContainEqual(expect.objectContaining({ id: "a", cause: "disk-stall" }));
    expect(await b.commands.add(1)).toBe(2);
  } finally {
    disk.abort();
  }
  expect(await countOn(a)).toBe(2);
});

test("whileLeader follows the lead, with a rising token and an abort for each loss", async () => {
  const cluster = await Cluster.found();
  const runs = [];
  const ends = cluster.running.map((node) =>
    node.whileLeader((leadership) => runs.push({ id: node.id, ...leadership })),
  );
  for (const id of "cab") {
    await cluster.nodes.a.transferLeadership(id);
    await eventually(() => runs.at(-1)?.id === id);
  }
  await eventually(() => runs.slice(0, -1).every(({ signal }) => signal.aborted));
  expect(runs.at(-1).signal.aborted).toBe(false);
  for (let i = 1; i < runs.length; i++) expect(runs[i].token).toBeGreaterThan(runs[i - 1].token);
  for (const end of ends) end();
  expect(runs.at(-1).signal.aborted).toBe(true);
});

test("a leader's task that throws is started again", async () => {
  const cluster = await Cluster.found("a");
  let runs = 0;
  cluster.nodes.a.whileLeader(() => {
    if (++runs === 1) throw new Error("a bad start");
  });
  await eventually(() => runs === 2);
  expect(cluster.logs).toContainEqual(expect.objectContaining({ event: "task.failed" }));
});
