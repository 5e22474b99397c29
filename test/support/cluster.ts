import { join } from "node:path";
import { onTestFinished } from "vitest";
import { defineMachine, startNode } from "../../src/index.ts";
import { eventually, freePort, temporaryDirectory } from "./resources.ts";

export const ledger = defineMachine({
  state: () => ({ count: 0, items: [] }),
  commands: {
    add: (state, n) => (state.count += n),
    push: (state, item) => state.items.push(item),
    refuse: () => {
      throw new Error("not today");
    },
  },
});

/** Small enough that a few hundred commands bring snapshots and compaction. */
export const tinyLog = { snapshotAfterBytes: 8192, segmentBytes: 4096, logCacheBytes: 4096, snapshotChunkBytes: 1024 };

export const loopbackAddress = async () => `127.0.0.1:${await freePort()}`;

/** Members in this process, on real sockets and disks. All are closed when the test ends. */
export class Cluster {
  root = temporaryDirectory();
  members = {};
  nodes = {};
  logs = [];
  #options;
  #started = [];

  /** `options` may be a function of the member's id. */
  static async plan(ids = "abc", options = {}) {
    const cluster = new Cluster();
    cluster.#options = options;
    for (const id of ids) cluster.members[id] = await loopbackAddress();
    onTestFinished(() => Promise.all(cluster.#started.map((node) => node.close())).then(() => {}));
    return cluster;
  }

  static async found(ids, options) {
    const cluster = await Cluster.plan(ids, options);
    await cluster.startAll();
    return cluster;
  }

  get running() {
    return Object.values(this.nodes).filter((node) => node.status().role !== "stopped");
  }

  dir(id) {
    return join(this.root, id);
  }

  optionsFor(id, overrides = {}) {
    const record = (fields, message) => this.logs.push({ id, ...fields, message });
    const logger = { debug: record, info: record, warn: record, error: record };
    const shared = typeof this.#options === "function" ? this.#options(id) : this.#options;
    return { id, members: this.members, dir: this.dir(id), machine: ledger, logger, ...shared, ...overrides };
  }

  async start(id, overrides, start = startNode) {
    const node = await start(this.optionsFor(id, overrides));
    this.#started.push(node);
    return (this.nodes[id] = node);
  }

  async startAll(overrides) {
    await Promise.all(Object.keys(this.members).map((id) => this.start(id, overrides)));
    await this.leader();
  }

  /** Starts a member that knows one running member's address. */
  async join(id, overrides) {
    const { id: contact, members } = this.running[0].status();
    const through = members.find((member) => member.id === contact).address;
    return this.start(id, { members: undefined, join: through, address: await loopbackAddress(), ...overrides });
  }

  /** The leader that every running member names. */
  leader() {
    return eventually(() => {
      const leader = this.running.find((node) => node.status().role === "leader");
      return leader && this.running.every((node) => node.status().leader === leader.id) && leader;
    }, "a leader");
  }

  async followers() {
    const leader = await this.leader();
    return this.running.filter((node) => node !== leader);
  }

  /** Waits until the committed voters are these. */
  votersBecome(ids) {
    const voters = (node) => node.status().members.flatMap(({ id, voter }) => (voter ? id : []));
    return eventually(() => this.running.every((node) => voters(node).sort().join("") === ids), `the voters ${ids}`);
  }

  async closeAll() {
    await Promise.all(this.running.map((node) => node.close()));
  }
}

export const countOn = (node, options) => node.read((state) => state.count, options);

/** Adds 1 from several callers until stopped. `stop` resolves with the number of calls, and rejects if one failed. */
export function keepAdding(node, callers = 4) {
  const load = { done: 0, isRunning: true };
  const loops = Promise.all(
    Array.from({ length: callers }, async () => {
      for (; load.isRunning; load.done++) await node.commands.add(1);
    }),
  );
  loops.catch(() => {});
  return {
    progress(by = 20) {
      const target = load.done + by;
      return Promise.race([loops, eventually(() => load.done >= target, "more commands")]);
    },
    async stop() {
      load.isRunning = false;
      await loops;
      return load.done;
    },
  };
}
