import { setTimeout as sleep } from "node:timers/promises";
import { fill, kvOperation, measure, WARM_UP_MS } from "../support/kv-load.mjs";
import { bothServers, startServers } from "../support/servers.mjs";
import { watchLoad } from "../support/watches.mjs";

const STORED_KEYS = 20_000;
const oneAtATime = { connections: 1, streams: 1, onLeader: true };

const row = (id, title, operation, { valueBytes, isFilled, onLeader, ...shape } = {}) => ({
  id: `grpc/${id}`,
  title,
  contenders: bothServers(async (kind, scope, seconds) => {
    const servers = await startServers(kind, scope);
    if (isFilled) await fill([servers[0].address], STORED_KEYS, valueBytes);
    const options = { ...shape, keys: isFilled ? STORED_KEYS : undefined, targets: onLeader && [servers[0]] };
    return measure(servers, kvOperation(operation, valueBytes), seconds, options);
  }),
});

/** Every put is an event for each watch. Only events that arrive while the puts go on are counted. */
async function watchEvents(kind, scope, seconds) {
  const servers = await startServers(kind, scope);
  const seen = await watchLoad(scope, servers, 60, 10);
  const puts = measure(servers, kvOperation("put"), seconds);
  await sleep(WARM_UP_MS);
  const [before, startedAt] = [seen.events, performance.now()];
  await sleep(seconds * 1000);
  const eventsPerSecond = ((seen.events - before) * 1000) / (performance.now() - startedAt);
  if (seen.ended > 0) throw new Error(`${kind} ended a watch`);
  return { eventsPerSecond, putsPerSecond: (await puts).perSecond };
}

export const grpcRows = [
  row("put", "put, 256 B, 300 in flight", "put"),
  row("put-7k", "put, 7 KB, 300 in flight", "put", { valueBytes: 7000 }),
  row("txn", "compare-and-put transaction", "txn", { isFilled: true }),
  row("get", "linearizable get", "get", { isFilled: true }),
  row("get-local", "serializable get", "get-local", { isFilled: true }),
  row("list", "first 100 of 20,000 keys, with the count", "list", { isFilled: true }),
  { id: "grpc/watch", title: "events to 600 watches on 60 streams", contenders: bothServers(watchEvents) },
  row("put-one", "one put at a time, on the leader", "put", oneAtATime),
  // At this rate, V8 needs that long to optimise the path of a put.
  row("put-one-warm", "the same after 15 s", "put", { ...oneAtATime, warmUpMs: 15_000 }),
];
