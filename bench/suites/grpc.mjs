import { setTimeout as sleep } from "node:timers/promises";
import { GrpcConnection } from "../support/grpc.mjs";
import { fill, kvOperation, measure } from "../support/kv-load.mjs";
import { until } from "../support/scope.mjs";
import { bothServers, startServers } from "../support/servers.mjs";
import { settings } from "../support/settings.mjs";
import { SLOW } from "../support/slow.mjs";
import { watchLoad } from "../support/watches.mjs";

const STORED_KEYS = 20_000;
const [WATCH_STREAMS, WATCHES_EACH, BURST_PUTS] = [60, 10, 2000];
const oneAtATime = { connections: 1, streams: 1, onLeader: true };

const load = (title, operation, { valueBytes, isFilled, onLeader, onlySeconds, ...shape } = {}) => ({
  title,
  async run(servers, seconds) {
    if (isFilled) await fill([servers[0].address], STORED_KEYS, valueBytes);
    const options = { ...shape, keys: isFilled ? STORED_KEYS : undefined, targets: onLeader && [servers[0]] };
    return measure(servers, kvOperation(operation, valueBytes), onlySeconds ?? seconds, options);
  },
});

/** Every put is an event for each watch. Only events that arrive while the puts go on are counted. */
async function watchEvents(servers, seconds, scope) {
  const seen = await watchLoad(scope, servers, WATCH_STREAMS, WATCHES_EACH);
  const puts = measure(servers, kvOperation("put"), seconds);
  await Promise.race([puts, sleep(settings.warmUpMs)]);
  const [before, startedAt] = [seen.events, performance.now()];
  await Promise.race([puts, sleep(seconds * 1000)]);
  const perSecond = ((seen.events - before) * 1000) / (performance.now() - startedAt);
  if (seen.ended > 0) throw new Error("a watch ended");
  return { perSecond, putsPerSecond: (await puts).perSecond };
}

/** From the first put that the cluster sees until every watch has every event. */
async function watchBurst(servers, _, scope) {
  const seen = await watchLoad(scope, servers, WATCH_STREAMS, WATCHES_EACH);
  const [events, startedAt] = [BURST_PUTS * WATCH_STREAMS * WATCHES_EACH, performance.now()];
  await fill(
    servers.map(({ address }) => address),
    BURST_PUTS,
  );
  await until(() => seen.events === events, "the burst's events");
  return { perSecond: (events * 1000) / (seen.lastAt - startedAt) };
}

const loads = {
  put: load("put, 256 B, 300 in flight", "put"),
  "put-7k": load("put, 7 KB, 300 in flight", "put", { valueBytes: 7000 }),
  txn: load("compare-and-put transaction", "txn", { isFilled: true }),
  get: load("linearizable get", "get", { isFilled: true }),
  "get-local": load("serializable get", "get-local", { isFilled: true }),
  list: load("first 100 of 20,000 keys, with the count", "list", { isFilled: true }),
  watch: { title: "events to 600 watches on 60 streams", run: watchEvents },
  "watch-burst": { title: "events of a new cluster's first 2,000 puts, to 600 watches", run: watchBurst },
  "put-one": load("one put at a time, on the leader", "put", oneAtATime),
  "put-one-cold": load("one put at a time, in the first second", "put", { ...oneAtATime, warmUpMs: 0, onlySeconds: 1 }),
  // At this rate, V8 needs that long to optimise the path of a put.
  "put-one-warm": load("one put at a time, after 15 s", "put", { ...oneAtATime, warmUpMs: 15_000 }),
};

/** A row for each load that `targets` names, on this kind of cluster. */
const suite = (name, suffix, cluster, targets) =>
  Object.entries(targets).map(([id, target]) => ({
    id: `${name}/${id}`,
    title: loads[id].title + suffix,
    target,
    contenders: bothServers(async (kind, scope, seconds) =>
      loads[id].run(await startServers(kind, scope, cluster), seconds, scope),
    ),
  }));

/** As on a large machine, nearly all connections are on front ends. Only the main thread's time means much here. */
const ceilingRow = (id) => ({
  id: `ceiling/${id}`,
  title: `${loads[id].title}, one member with two front ends`,
  contenders: {
    async quorate(scope, seconds) {
      const servers = await startServers("quorate", scope, { size: 1, extraFlags: { "front-ends": 2 } });
      // These are the connections that the member serves itself.
      const idle = Array.from({ length: 4 }, () => new GrpcConnection(servers[0].address, ""));
      for (const connection of idle) connection.flush();
      scope.defer(() => idle.forEach((connection) => connection.close()));
      return loads[id].run(servers, seconds, scope);
    },
  },
});

const singleWrites = { "put-one": 1.3, "put-one-cold": 1.3 };

export const grpcRows = [
  ...suite(
    "grpc",
    "",
    {},
    {
      put: 2,
      "put-7k": 2,
      txn: 2,
      get: 1,
      "get-local": 1,
      list: 10,
      watch: 2,
      "watch-burst": 2,
      ...singleWrites,
      "put-one-warm": 1.3,
    },
  ),
  ...suite(
    "alone",
    ", one member",
    { size: 1 },
    { put: 1.2, "put-7k": 2, txn: 1.2, get: 1, list: 10, ...singleWrites },
  ),
  ...["put", "txn", "get"].map(ceilingRow),
  ...suite("slow", ", slower disk and network", SLOW, { put: 1, get: 1, "put-one": 1 }),
];
