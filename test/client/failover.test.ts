import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/base/random.ts";
import { eventually } from "../support/resources.ts";
import { leaderOf, serveCluster } from "../support/servers.ts";
import { clientOf, collect, relayTo } from "./support.ts";

test("through cuts, kills and a freeze, each write is applied once and watched once", async () => {
  const members = await serveCluster();
  const relays = [];
  for (const { client } of members) {
    const { members: listed, header } = await client.call("Cluster/MemberList", { linearizable: true });
    relays.push(await relayTo(listed.find(({ ID }) => ID === header.memberId).clientURLs[0]));
  }
  const urls = relays.map(({ url }) => url);
  const kv = await clientOf(urls, { failoverMs: 500, timeoutMs: 50_000 });
  const watched = collect(await kv.watch({ prefix: "" }));
  const lease = await kv.lease({ ttlSeconds: 30 });

  const acknowledged = new Map();
  let isRunning = true;
  const writers = Array.from({ length: 30 }, async (_, writer) => {
    for (let n = 0; isRunning; n++) acknowledged.set((await kv.put(`w${writer}`, `${n}`)).revision, `w${writer}=${n}`);
  });
  const progress = (from = acknowledged.size) => eventually(() => acknowledged.size > from + 90 && kv.endpoint);
  const inUse = async () => urls.indexOf(await progress());

  const random = seededRandom(9);
  for (let cuts = 0; cuts < 6; cuts++) {
    const relay = relays[await inUse()];
    relay.isDeaf = true;
    await sleep(random() * 40);
    relay.cut();
    relay.isDeaf = false;
  }
  for (const choose of [async () => members[await inUse()], () => leaderOf(members)]) {
    const victim = await choose();
    await victim.program.kill();
    await progress();
    await victim.start();
  }
  const frozen = members[await inUse()].program.child;
  frozen.kill("SIGSTOP");
  await progress();
  frozen.kill("SIGCONT");
  await progress();
  isRunning = false;
  await Promise.all(writers);

  const { revision } = await kv.put("end", "");
  expect(revision).toBe(acknowledged.size + 2);
  await eventually(() => watched.items.at(-1)?.key === "end");
  const events = watched.items.slice(0, -1).map(({ modRevision, key, value }) => [modRevision, `${key}=${value}`]);
  expect(events).toEqual([...acknowledged].sort(([a], [b]) => a - b));
  expect(lease.signal.aborted).toBe(false);

  // With no call under way, only the client's own asking can find a frozen member out.
  const idle = members[urls.indexOf(await eventually(() => kv.endpoint))];
  idle.program.child.kill("SIGSTOP");
  await (await clientOf(urls.filter((url) => url !== kv.endpoint))).put("after", "");
  await eventually(() => watched.items.at(-1).key === "after");
});
