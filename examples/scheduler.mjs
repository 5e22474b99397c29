// A job scheduler that runs on one member at a time. In three terminals: node examples/scheduler.mjs a (b, c).
import { setTimeout as sleep } from "node:timers/promises";
import { defineMachine, startNode } from "quorate";

const scheduler = defineMachine({
  state: () => ({ jobs: new Map() }),
  commands: {
    schedule(state, { name, everyMs }, { now }) {
      if (!state.jobs.has(name)) state.jobs.set(name, { everyMs, dueAt: now, runs: 0 });
    },
    // A deposed leader does not know it yet. Its token is then below the term in which its command is logged.
    finish(state, { name, token }, { now, term }) {
      if (token < term) throw new Error(`token ${token} was fenced off by term ${term}`);
      const job = state.jobs.get(name);
      job.runs++;
      job.dueAt = now + job.everyMs;
    },
  },
});

const members = { a: "127.0.0.1:7001", b: "127.0.0.1:7002", c: "127.0.0.1:7003" };
const id = process.argv[2];
const node = await startNode({ id, members, dir: `data/scheduler-${id}`, machine: scheduler });

node.whileLeader(async ({ signal, token }) => {
  await node.commands.schedule({ name: "report", everyMs: 300 }, { signal });
  for (; ; await sleep(50, undefined, { signal })) {
    for (const [name, { dueAt, runs }] of await node.read((state) => state.jobs, { signal })) {
      if (dueAt > Date.now()) continue;
      // The work goes here. A leader that dies before `finish` leaves this run to be repeated, so give whatever the
      // job writes to both the run number, to drop repeats, and the token, to refuse one below the highest seen.
      console.log(`${name} run ${runs + 1} with token ${token}`);
      await node.commands.finish({ name, token }, { signal });
    }
  }
});

process.once("SIGTERM", () => node.close());
