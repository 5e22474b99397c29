import { describe, expect, test } from "vitest";
import { defineMachine, QuorateError } from "../../src/index.ts";
import { Cluster, countOn } from "../support/cluster.ts";
import { eventually } from "../support/resources.ts";

describe("commands and reads", () => {
  test.each(["a", "ab", "abc", "abcd", "abcdefghi"])("work on every member of %s", async (ids) => {
    const { running } = await Cluster.found(ids);
    for (const [position, node] of running.entries()) {
      expect(await node.commands.add(1)).toBe(position + 1);
      expect(await countOn(running[(position + 1) % ids.length])).toBe(position + 1);
    }
  });

  test("ten thousand in flight on a follower apply once each, in the order of the calls", async () => {
    const cluster = await Cluster.found();
    const [follower, other] = await cluster.followers();
    const results = await Promise.all(Array.from({ length: 10_000 }, () => follower.commands.add(1)));
    expect(results).toEqual(Array.from({ length: 10_000 }, (_, i) => i + 1));
    expect(await countOn(other)).toBe(10_000);
  });

  test("a read without a function is refused by name", async () => {
    const [node] = (await Cluster.found("a")).running;
    await expect(node.read()).rejects.toMatchObject({ code: "INVALID_ARGUMENT", message: /read takes a function/ });
  });

  test("a handler's throw reaches the caller as applied, and the cluster goes on", async () => {
    const [follower] = await (await Cluster.found()).followers();
    const error = await follower.commands.refuse().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(QuorateError);
    expect(error).toMatchObject({ code: "COMMAND_FAILED", outcome: "applied", message: "not today" });
    expect(await follower.commands.add(2)).toBe(2);
  });

  test("what cannot be encoded, or is too large, never reaches the log", async () => {
    const { a } = (await Cluster.found("a", { tuning: { maxCommandBytes: 1000 } })).nodes;
    await a.commands.add(1);
    const { lastIndex } = a.status();
    await expect(a.commands.push({ run() {} })).rejects.toMatchObject({ code: "UNENCODABLE", outcome: "not-applied" });
    await expect(a.commands.push("x".repeat(1001))).rejects.toMatchObject({
      code: "TOO_LARGE",
      outcome: "not-applied",
    });
    expect(a.status().lastIndex).toBe(lastIndex);
  });

  test("a caller cannot reach the state through an argument, a result or a read", async () => {
    const { a } = (await Cluster.found("a")).nodes;
    const item = { tags: ["kept"] };
    const pushed = a.commands.push(item);
    item.tags.push("after the call");
    await pushed;
    (await a.read((state) => state.items))[0].tags.push("after the read");
    await expect(a.read((state) => state.items.pop())).rejects.toThrow(/read/);
    expect(await a.read((state) => state.items)).toEqual([{ tags: ["kept"] }]);
  });

  test("the context is the same on every member", async () => {
    const machine = defineMachine({
      state: () => ({ seen: [] }),
      commands: { note: (state, _, { index, now, random }) => void state.seen.push([index, now, random()]) },
    });
    const { running } = await Cluster.found("abc", { machine });
    for (const node of running) await node.commands.note();
    const [first, ...rest] = await Promise.all(running.map((node) => node.read((state) => state.seen)));
    expect(first.map(([index]) => index)).toEqual([1, 2, 3]);
    expect(new Set(first.map(([, , random]) => random)).size).toBe(3);
    expect(rest).toEqual([first, first]);
  });

  test("an idempotency key holds across members and a restart", async () => {
    const cluster = await Cluster.found();
    const key = { idempotencyKey: "order-17" };
    expect(await Promise.all(cluster.running.map((node) => node.commands.add(5, key)))).toEqual([5, 5, 5]);
    await cluster.closeAll();
    await cluster.startAll();
    expect(await cluster.nodes.b.commands.add(5, key)).toBe(5);
    await expect(cluster.nodes.b.commands.add(6, key)).rejects.toThrow("already used for a different command");
    expect(await countOn(cluster.nodes.c)).toBe(5);
  });

  test("past the limit on waiting commands, calls are refused at once", async () => {
    const { a } = (await Cluster.found("a", { tuning: { maxPendingBytes: 10_000 } })).nodes;
    const outcomes = await Promise.allSettled(Array.from({ length: 100 }, () => a.commands.add(1)));
    const refused = outcomes.filter(({ reason }) => reason?.code === "OVERLOADED" && reason.outcome === "not-applied");
    expect(refused.length).toBeGreaterThan(0);
    expect(await countOn(a)).toBe(100 - refused.length);
  });
});

describe("without a quorum", () => {
  test("a command that was logged is unknown, a later one is not applied, and only stale reads work", async () => {
    const cluster = await Cluster.found("abc", { electionTimeoutMs: 500 });
    const leader = await cluster.leader();
    await leader.commands.add(1);
    await Promise.all((await cluster.followers()).map((node) => node.close()));
    const brief = { timeoutMs: 100 };
    await Promise.all([
      expect(leader.commands.add(10, brief)).rejects.toMatchObject({ code: "TIMEOUT", outcome: "unknown" }),
      expect(countOn(leader, brief)).rejects.toMatchObject({ code: "TIMEOUT" }),
    ]);
    await eventually(() => leader.status().role !== "leader");
    await expect(leader.commands.add(100, brief)).rejects.toMatchObject({
      outcome: "not-applied",
      message: expect.stringMatching(/no leader, and this member cannot reach \w, \w/),
    });
    expect(await countOn(leader, { stale: true })).toBe(1);

    for (const id of "abc") if (id !== leader.id) await cluster.start(id);
    expect([1, 11]).toContain(await countOn(leader));
  });

  test("a signal and close() each settle what is waiting", async () => {
    const a = await (await Cluster.plan()).start("a");
    const controller = new AbortController();
    const aborted = a.commands.add(1, { signal: controller.signal });
    controller.abort("enough");
    await expect(aborted).rejects.toMatchObject({ code: "ABORTED", outcome: "not-applied", cause: "enough" });
    const closed = { code: "CLOSED", outcome: "not-applied" };
    const waiting = [a.commands.add(1), countOn(a)].map((call) => expect(call).rejects.toMatchObject(closed));
    await a.close();
    await Promise.all(waiting);
    await expect(a.commands.add(1)).rejects.toMatchObject(closed);
    expect(await a.stopped).toBeUndefined();
  });
});

describe("subscriptions", () => {
  test("report each applied command in order, whatever another listener throws", async () => {
    const cluster = await Cluster.found();
    const { a, b } = cluster.nodes;
    const seen = [];
    b.on("applied", () => {
      throw new Error("a careless listener");
    });
    const unsubscribe = b.on("applied", ({ index, name, argument, result }) =>
      seen.push([index, name, argument, result]),
    );
    await a.commands.add(2);
    await b.commands.push("x");
    unsubscribe();
    await b.commands.add(1);
    expect(seen).toEqual([
      [1, "add", 2, 2],
      [2, "push", "x", 1],
    ]);
    expect(cluster.logs).toContainEqual(expect.objectContaining({ id: "b", event: "listener.failed" }));
  });

  test("report changes of role and leader", async () => {
    const cluster = await Cluster.found();
    const [next, bystander] = await cluster.followers();
    const [roles, leaders] = [[], []];
    next.on("role", ({ role }) => roles.push(role));
    bystander.on("leader", ({ leader }) => leaders.push(leader));
    await bystander.transferLeadership(next.id);
    expect(roles).toContain("leader");
    expect(leaders).toContain(next.id);
  });
});

test("a repeat gets the first error with its class and fields, also after a restart, and a bug is logged", async () => {
  class SoldOut extends Error {
    seats = new Set(["A1"]);
  }
  const machine = defineMachine({
    state: () => ({}),
    errorClasses: [SoldOut],
    commands: {
      hold() {
        throw new SoldOut("sold out", { cause: new RangeError("none left") });
      },
      slip: (state) => state.missing.field,
    },
  });
  const cluster = await Cluster.found("a", { machine });
  const hold = () => cluster.nodes.a.commands.hold(undefined, { idempotencyKey: "k" }).catch(({ cause }) => cause);
  const first = await hold();
  await expect(cluster.nodes.a.commands.slip()).rejects.toMatchObject({ code: "COMMAND_FAILED" });
  expect(cluster.logs.filter(({ event }) => event === "command.failed")).toMatchObject([
    { error: expect.any(TypeError) },
  ]);
  await cluster.closeAll();
  await cluster.start("a");
  const repeat = await hold();
  expect([repeat, repeat.cause, repeat === first]).toEqual([expect.any(SoldOut), expect.any(RangeError), false]);
  expect(repeat).toMatchObject({ message: "sold out", seats: first.seats });
});
