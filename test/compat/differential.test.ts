import { expect, test } from "vitest";
import { seededRandom } from "../../src/base/random.ts";
import { kvCalls } from "../support/kv-calls.ts";
import { serverInProcess } from "../support/servers.ts";
import { realEtcd } from "./etcd.ts";

/** The ids and the term belong to a cluster; all else must be equal. */
const comparable = ({ header, ...reply }) => ({ revision: header?.revision, ...reply });

/** Quorate and a real etcd, both empty. Each source of calls is a function that drives the pair. */
async function pair() {
  const clients = [(await serverInProcess()).client, await realEtcd()];
  const both = {
    clients,
    revision: 1,
    errors: new Set(),
    async call(method, request) {
      const replies = await Promise.all(clients.map((client) => client.attempt(method, request)));
      const [ours, theirs] = replies.map(comparable);
      expect(ours, `${method} ${JSON.stringify(request)}`).toEqual(theirs);
      both.revision = theirs.revision ?? both.revision;
      if (theirs.error) both.errors.add(theirs.error.message);
      return theirs;
    },
  };
  return both;
}

const sources = [
  (random, both) => {
    const next = kvCalls(random, { revision: () => both.revision });
    return async () => {
      const [method, request] = next();
      // etcd 3.4 exits if a transaction deletes a key and then puts it with ignore_value or ignore_lease.
      const text = JSON.stringify(request);
      if (!(text.includes("requestDeleteRange") && text.includes("ignore"))) await both.call(method, request);
    };
  },
];

const seeds = process.env.SEED ? [Number(process.env.SEED)] : [1, 2, 3];

test.each(seeds)("random calls get the same replies as from etcd (seed %i)", async (seed) => {
  const random = seededRandom(seed);
  const both = await pair();
  const steps = sources.map((source) => source(random, both));
  for (let step = 0; step < 4000; step++) await steps[Math.floor(random() * steps.length)]();
  expect(both.revision).toBeGreaterThan(1000);
  expect(both.errors.size).toBeGreaterThanOrEqual(7);
});

test("so do calls at the edges", async () => {
  const both = await pair();
  const puts = (count) => Array.from({ length: count }, (_, i) => ({ requestPut: { key: `k${i}` } }));
  const all = { key: "\0", rangeEnd: "\0" };
  for (const revision of [-1, 0, 0, 1, 1, 2]) await both.call("KV/Compact", { revision });
  for (const count of [0, 128, 129]) await both.call("KV/Txn", { success: puts(count) });
  for (const count of [127, 128]) await both.call("KV/Txn", { success: [{ requestTxn: { failure: puts(count) } }] });
  for (const bytes of [1_500_000, 1_600_000, 2_200_000])
    await both.call("KV/Put", { key: "k", value: "v".repeat(bytes) });
  await both.call("KV/Put", { key: "k", lease: 1, ignoreLease: true });
  await both.call("KV/Put", { key: "absent", lease: 1, ignoreValue: true });
  await both.call("KV/Txn", { success: [{ requestPut: { key: "absent", lease: 1, ignoreValue: true } }] });
  await both.call("KV/Txn", { success: [...puts(1), { requestDeleteRange: { ...all, prevKv: true } }] });
  await both.call("KV/Range", { ...all, limit: "9223372036854775807", revision: 2 });
  await both.call("KV/Range", all);
});
