import { randomBytes } from "node:crypto";
import { connect } from "../../dist/client/index.js";
import { keyOf, kvOperation, measure, measureLoad } from "../support/kv-load.mjs";
import { startServers } from "../support/servers.mjs";

const IN_FLIGHT = 1000;
const KEYS = 100_000;

async function throughClient(scope, seconds) {
  const servers = await startServers("quorate", scope);
  const kv = await connect({ endpoints: servers.map(({ address }) => address) });
  const keys = Array.from({ length: KEYS }, (_, n) => keyOf(n).toString());
  const value = randomBytes(256);
  return measureLoad(servers, seconds, (isRunning, onLatency) => {
    async function loop() {
      while (isRunning()) {
        const startedAt = performance.now();
        await kv.put(keys[Math.floor(Math.random() * KEYS)], value);
        onLatency(performance.now() - startedAt);
      }
    }
    return Promise.all(Array.from({ length: IN_FLIGHT }, loop));
  }).finally(() => kv.close());
}

/** The load generator that costs almost nothing, in whichever of these shapes suits etcd best. */
async function etcdAtItsBest(scope, seconds) {
  const servers = await startServers("etcd", scope);
  const results = [];
  for (const shape of [
    { connections: 30, streams: 10 },
    { connections: 10, streams: 100 },
    { connections: 10, streams: 100, targets: [servers[0]] },
  ]) {
    results.push(await measure(servers, kvOperation("put"), seconds, { keys: KEYS, ...shape }));
  }
  return results.reduce((best, result) => (result.perSecond > best.perSecond ? result : best));
}

export const clientRows = [
  {
    id: "client/put",
    title: "put through quorate/client, 256 B, 1,000 in flight, against etcd's best put rate",
    contenders: { quorate: throughClient, etcd: etcdAtItsBest },
  },
];
