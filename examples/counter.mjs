// Run it in three terminals: node examples/counter.mjs a (then b, then c). Kill any one, and start it again.
import { setTimeout as sleep } from "node:timers/promises";
import { defineMachine, startNode } from "quorate";

const counter = defineMachine({
  state: () => ({ count: 0 }),
  commands: { add: (state, /** @type {number} */ n) => (state.count += n) },
});

const members = { a: "127.0.0.1:7001", b: "127.0.0.1:7002", c: "127.0.0.1:7003" };
const id = process.argv[2];
const node = await startNode({ id, members, dir: `data/${id}`, machine: counter });

for (; ; await sleep(500)) {
  try {
    console.log(`count ${await node.commands.add(1)}, leader ${node.status().leader}`);
  } catch (error) {
    console.log(`${error.outcome}: ${error.message}`);
  }
}
