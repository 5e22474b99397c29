import { expect, test } from "vitest";
import { encodeCommand } from "../../src/kv/commands.ts";
import { Locks } from "../../src/kv/locks.ts";
import { plain } from "./driver.ts";
import { rig } from "./rig.ts";

const name = Buffer.from("job");

function queue() {
  const cluster = rig();
  const locksOn = ({ kv, node }) =>
    new Locks(kv.watches, { propose: (tag, request) => node.propose(encodeCommand(tag, request)), read: node.read });
  /** A client with a lease of its own, spread over the members. */
  async function join(id, value?) {
    cluster.call("Lease/LeaseGrant", { ID: id, TTL: 100 });
    const controller = new AbortController();
    const client = { locks: locksOn(cluster.members[id % 3]), abort: () => controller.abort() };
    client.locks.acquire({ name, lease: BigInt(id), value: value && Buffer.from(value) }, controller.signal).then(
      (claim) => (client.claim = claim),
      (error) => (client.error = error.message),
    );
    await cluster.pass();
    return client;
  }
  const keys = () => (cluster.call("KV/Range", { key: "job/", rangeEnd: "job0" }).kvs ?? []).map(({ key }) => key);
  return { cluster, join, keys, locksOn };
}

test("the lock passes on in the order of asking, each time with a greater fencing token", async () => {
  const { cluster, join } = queue();
  const clients = [];
  for (const id of [7, 3, 255, 1, 20]) clients.push(await join(id));
  for (const [turn, { locks, claim }] of clients.entries()) {
    expect(clients.filter((each) => each.claim)).toEqual(clients.slice(0, turn + 1));
    expect(claim.createRevision).toBe(turn + 2);
    await locks.resign(claim);
    await cluster.pass();
  }
});

test("a holder whose lease has ended is fenced off", async () => {
  const { cluster, join } = queue();
  const [paused, next] = [await join(1), await join(2)];
  cluster.call("Lease/LeaseRevoke", { ID: 1 });
  await cluster.pass();
  const write = ({ claim: { key, createRevision } }) =>
    cluster.call("KV/Txn", {
      compare: [{ key, target: "CREATE", createRevision }],
      success: [{ requestPut: { key: "x" } }],
    });
  expect([write(paused).succeeded, write(next).succeeded]).toEqual([undefined, true]);
  await expect(paused.locks.proclaim(paused.claim, name)).rejects.toThrow("election: not leader");
});

test("a waiter whose lease ends is told at once, and the one behind it still waits for the holder", async () => {
  const { cluster, join } = queue();
  const [, doomed, last] = [await join(1), await join(2), await join(3)];
  cluster.call("Lease/LeaseRevoke", { ID: 2 });
  await cluster.pass();
  expect([doomed.error, doomed.claim, last.claim]).toEqual(["mutex: session is expired", undefined, undefined]);
});

test("a member that lags does not grant the lock on a lease that has since ended", async () => {
  const { cluster, join } = queue();
  const [, waiter] = [await join(3), await join(2)];
  cluster.call("Lease/LeaseRevoke", { ID: 3 });
  cluster.members[2].isConnected = false;
  cluster.call("Lease/LeaseRevoke", { ID: 2 });
  await cluster.pass();
  expect([waiter.error, waiter.claim]).toEqual(["mutex: session is expired", undefined]);
});

test("a waiter that gives up leaves the queue, but a holder that asks again keeps its lock", async () => {
  const { cluster, join, keys } = queue();
  const [holder, waiter] = [await join(1), await join(26)];
  expect(keys()).toEqual(["job/1", "job/1a"]);
  waiter.abort();
  const again = await holder.locks.acquire({ name, lease: 1n }, AbortSignal.abort());
  await cluster.pass();
  expect(again.createRevision).toBe(holder.claim.createRevision);
  expect(keys()).toEqual(["job/1"]);
  expect(cluster.members[2].kv.watches.live.isEmpty).toBe(true);
});

test("an observer sees each proclamation of the leader, and each new leader, but no other candidate", async () => {
  const { cluster, join, locksOn } = queue();
  const values = [];
  const controller = new AbortController();
  const observing = (async () => {
    for await (const { version } of locksOn(cluster.members[0]).observe(name, controller.signal))
      values.push(plain(version).value);
  })();
  const [first, second] = [await join(1, "a1"), await join(2, "b1")];
  for (const value of ["a2", "a3"]) await first.locks.proclaim(first.claim, Buffer.from(value));
  await cluster.pass();
  await first.locks.resign(first.claim);
  await cluster.pass();
  expect(values).toEqual(["a1", "a2", "a3", "b1"]);
  expect(second.claim).toBeDefined();
  controller.abort();
  await observing;
});

test("a call that was given up does not take the lock from its retry through another member", async () => {
  const { cluster, join, locksOn } = queue();
  const [holder, abandoned, next] = [await join(3), await join(2), await join(4)];
  cluster.members[2].isConnected = false;
  const retry = locksOn(cluster.members[0]).acquire({ name, lease: 2n }, new AbortController().signal);
  await holder.locks.resign(holder.claim);
  await cluster.pass();
  const { key, createRevision } = await retry;
  cluster.members[2].isConnected = true;
  abandoned.abort();
  await cluster.pass();
  expect(next.claim).toBeUndefined();
  expect(cluster.call("KV/Range", { key }).kvs).toMatchObject([{ createRevision }]);
});

test("a call that brought no lease and was given up leaves even a free lock", async () => {
  const { cluster, keys, locksOn } = queue();
  await expect(locksOn(cluster.members[0]).acquire({ name, lease: 0n }, AbortSignal.abort())).rejects.toThrow("abort");
  await cluster.pass();
  expect(keys()).toEqual([]);
});
