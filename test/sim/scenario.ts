import { PlainMachine } from "../../src/machine/plain-machine.ts";
import { Cluster } from "../../src/sim/world/cluster.ts";

const counter = { state: () => ({ count: 0 }), commands: { add: (state, n) => (state.count += n) } };

/** A cluster of counters that a test drives by hand. */
export function scenario(names, hooks = {}) {
  const exits = [];
  const cluster = new Cluster({
    seed: 1,
    createMachine: () => new PlainMachine(counter),
    onExit: ({ name }, error) => error && exits.push(`${name} ${error.code}: ${error.message}`),
    ...hooks,
  });
  const computers = names.map((name) => cluster.add(name));
  const members = Object.fromEntries(computers.map(({ name, address }) => [name, address]));
  const { scheduler } = cluster;
  const pass = (ms, isDone?) => scheduler.run(scheduler.nowMs + ms, isDone);
  return {
    cluster,
    computers,
    members,
    exits,
    pass,
    found: async (options = {}) => {
      for (const computer of computers) computer.start({ members, ...options });
      await pass(1000);
    },
    /** Resolves with the new count, or with the error. */
    add: async ({ running: { node, machine } }, n) => {
      let outcome;
      const keep = (value) => (outcome = value);
      node.propose(machine.encodeCommand("add", n)).then(keep, keep);
      await pass(20_000, () => outcome !== undefined);
      return outcome;
    },
  };
}
