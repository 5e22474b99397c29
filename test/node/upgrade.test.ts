import { join } from "node:path";
import { expect, test } from "vitest";
import { defineMachine, saveBackup } from "../../src/index.ts";
import { Cluster, countOn, keepAdding, tinyLog } from "../support/cluster.ts";

const first = defineMachine({
  state: () => ({ count: 0, names: [] }),
  commands: {
    add: (state, n) => (state.count += n),
    enrol: (state, name) => state.names.push(name),
  },
});

// Moves from a list of names to a map. `enrol` behaves as before until the migration is in the log.
const second = defineMachine({
  state: () => ({ count: 0, names: [], people: undefined }),
  commands: {
    add: first.commands.add,
    enrol: (state, name) => (state.people ? state.people.set(name, { visits: 0 }).size : state.names.push(name)),
    migrate(state) {
      state.people ??= new Map(state.names.splice(0).map((name) => [name, { visits: 0 }]));
    },
  },
});

test("a rolling upgrade adds a command and reshapes the state, under load and across snapshots", async () => {
  const cluster = await Cluster.found("abc", { machine: first, tuning: tinyLog });
  await cluster.nodes.a.commands.enrol("ada");
  let done = 0;
  for (const id of "abc") {
    const load = keepAdding(cluster.nodes[id === "c" ? "a" : "c"], 50);
    await load.progress(500);
    await cluster.nodes[id].close();
    const upgraded = await cluster.start(id, { machine: second });
    await upgraded.commands.enrol(`through ${id}`);
    done += await load.stop();
    if (id === "c") break;
    await expect(upgraded.commands.migrate()).rejects.toMatchObject({
      code: "UNKNOWN_COMMAND",
      outcome: "not-applied",
      message: expect.stringMatching(/not known to (b, )?c yet/),
    });
  }
  await cluster.nodes.c.commands.migrate();
  expect(await cluster.nodes.b.commands.enrol("grace")).toBe(5);
  for (const node of cluster.running) {
    expect(node.status().snapshotIndex).toBeGreaterThan(0);
    expect(await countOn(node)).toBe(done);
    const names = await node.read((state) => [...state.people.keys()]);
    expect(names).toEqual(["ada", "through a", "through b", "through c", "grace"]);
  }
});

test.each(["log", "snapshot"])("older code stops at a newer command in the %s", async (place) => {
  const cluster = await Cluster.found("a", { machine: second });
  await cluster.nodes.a.commands.migrate();
  if (place === "snapshot") await saveBackup(cluster.nodes.a, join(cluster.root, "backup"));
  await cluster.closeAll();
  await expect(cluster.start("a", { machine: first })).rejects.toMatchObject({ code: "UNKNOWN_COMMAND" });
  expect(await (await cluster.start("a")).commands.enrol("ada")).toBe(1);
});
