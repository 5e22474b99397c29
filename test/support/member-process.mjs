// One member of a set of unique numbers, driven over IPC: `node member-process.mjs <options as JSON>`.
import Module from "node:module";

const { withoutAddon, ...options } = JSON.parse(process.argv[2]);
if (withoutAddon) {
  // As on Alpine, where the package is there and its binary is not.
  Module._extensions[".node"] = () => {
    throw new Error("no build for this platform");
  };
}
const { defineMachine, startNode } = await import("../../dist/index.js");

const machine = defineMachine({
  state: () => ({ items: [] }),
  commands: { push: (state, item) => void state.items.push(item) },
});

const answer = (id, work) =>
  work.then(
    (value) => process.send({ id, value }),
    ({ code, outcome, message }) => process.send({ id, error: { code, outcome, message } }),
  );

const starting = startNode({ ...options, machine });
await answer(0, starting.then(Boolean));
const node = await starting.catch(() => process.exit(1));
const calls = {
  push: (item) => node.commands.push(item),
  items: () => node.read((state) => state.items),
  status: async () => node.status(),
  async work({ forMs, keepsAlive }) {
    for (const until = performance.now() + forMs; performance.now() < until; ) if (keepsAlive) node.keepAlive();
  },
  close: () => node.close(),
};
process.on("message", ({ id, call, argument }) => void answer(id, calls[call](argument)));
