// Ordinary code on a typed machine, at one size and at ten times that size. One member runs in this process.
import { connectMachine } from "../../dist/client/index.js";
import { defineMachine, startNode } from "../../dist/index.js";
import { account } from "../support/accounts.mjs";
import { median } from "../support/report.mjs";
import { freeAddress, timeMs, withScope } from "../support/scope.mjs";

const SIZES = [10_000, 100_000];
const RUNS = 5;
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

const machine = defineMachine({
  state: () => ({ list: [], map: new Map(), table: {}, bits: new Uint8Array(0), next: 0 }),
  commands: {
    fillList: (state, size) => void (state.list = times(size, account)),
    fillMap: (state, size) => void (state.map = new Map(times(size, (n) => [n, account(n)]))),
    fillTable: (state, size) => void (state.table = Object.fromEntries(times(size, (n) => [`k${n}`, n]))),
    fillBits: (state, size) => void (state.bits = new Uint8Array(10 * size)),
    queue: (state) => void state.list.push(state.list.shift()),
    evict(state) {
      const [key, value] = state.map.entries().next().value;
      state.map.delete(key);
      state.map.set(key, value);
    },
    bump: (state, key) => state.map.get(key).balance++,
    count: (state, n) => state.table[`k${String(n)}`]++,
    flip: (state, n) => void (state.bits[n] ^= 1),
    filter: (state) => void (state.list = state.list.filter(({ id }) => id !== state.next)),
    spread: (state) => void (state.table = { ...state.table, [`x${state.next++}`]: 0 }),
    sort: (state) => void state.list.sort((a, b) => a.balance - b.balance),
    store: (state, list) => void (state.list = list),
    undo(state) {
      for (const record of state.list) record.balance++;
      throw new Error("refused");
    },
    postpone(_, size, { now, schedule, cancel }) {
      for (const timer of times(size, (n) => schedule(now + 1e7 + n, "queue"))) cancel(timer);
    },
  },
  queries: { all: (state) => state.list, balance: (state, key) => state.map.get(key).balance },
});

/** A thousand calls at once, so that the disk counts for little. */
const many = (name) => (app) => Promise.all(times(1000, (n) => app.commands[name](n)));
const once = (name) => (app, size) => app.commands[name](size);

async function watchEachKey(app, size) {
  await app.commands.fillMap(size);
  const watches = times(size / 10, (key) => app.watch.balance(key));
  await Promise.all(watches.map((watch) => watch.next()));
  return watches;
}

const bumpAndHear = (app, _, watches) => Promise.all([many("bump")(app), ...times(1000, (n) => watches[n].next())]);
const records = (_, size) => times(size / 2, account);
const store = (app, _, list) => app.commands.store(list);

/** Each has a title, what prepares it, what is timed, and whether the caller is remote. */
const cases = {
  queue: ["1,000 shifts and pushes on an array", once("fillList"), many("queue")],
  evict: ["1,000 moves of a Map's oldest entry to its end", once("fillMap"), many("evict")],
  bump: ["1,000 changes of a record in a Map", once("fillMap"), many("bump")],
  table: ["1,000 changes in an object that is used as a table", once("fillTable"), many("count")],
  bytes: ["1,000 changes of one byte, among ten for each record", once("fillBits"), many("flip")],
  filter: ["an array replaced by a filtered copy", once("fillList"), once("filter")],
  spread: ["a table replaced by a spread copy", once("fillTable"), once("spread")],
  sort: ["an array sorted", once("fillList"), once("sort")],
  undo: [
    "a command that changes every record and then throws",
    once("fillList"),
    (app) => app.commands.undo().catch(() => {}),
  ],
  timers: ["a timer for each record, set and cancelled", () => {}, once("postpone")],
  argument: ["half the records as a command's argument", records, store],
  result: ["all records as a query's result", once("fillList"), (app) => app.queries.all()],
  "remote-result": ["the same for a remote caller", once("fillList"), (app) => app.queries.all(), true],
  live: ["1,000 changes, with a live query on each tenth record", watchEachKey, bumpAndHear],
  "remote-live": ["the same for a remote caller", watchEachKey, bumpAndHear, true],
};

function timeAt(size, [, prepare, work, isRemote]) {
  return withScope(async ({ dir }) => {
    const serve = isRemote ? { listen: "127.0.0.1:0" } : undefined;
    const node = await startNode({
      id: "a",
      members: { a: await freeAddress() },
      dir,
      machine,
      serve,
      timeoutMs: 120_000,
    });
    const app = isRemote ? await connectMachine({ endpoints: node.endpoints }) : node;
    try {
      const [prepared, runs] = [await prepare(app, size), []];
      for (let run = 0; run < RUNS; run++) runs.push(await timeMs(() => work(app, size, prepared)));
      return median(runs);
    } finally {
      await app.close();
      await node.close();
    }
  });
}

export const sizeRows = Object.entries(cases).map(([id, steps]) => ({
  id: `sizes/${id}`,
  title: steps[0],
  isLong: true,
  contenders: {
    async quorate() {
      const [ms, tenTimesMs] = [await timeAt(SIZES[0], steps), await timeAt(SIZES[1], steps)];
      return { ms, tenTimesMs, growth: tenTimesMs / ms };
    },
  },
}));
