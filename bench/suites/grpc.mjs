import { fill, kvOperation, measure } from "../support/kv-load.mjs";
import { bothServers, startServers } from "../support/servers.mjs";

const STORED_KEYS = 20_000;

const row = (id, title, operation, { valueBytes, size, isFilled, onLeader, ...shape } = {}) => ({
  id: `grpc/${id}`,
  title,
  contenders: bothServers(async (kind, scope, seconds) => {
    const servers = await startServers(kind, scope, { size });
    if (isFilled) await fill([servers[0].address], STORED_KEYS, valueBytes);
    const options = { ...shape, keys: isFilled ? STORED_KEYS : undefined, targets: onLeader && [servers[0]] };
    return measure(servers, kvOperation(operation, valueBytes), seconds, options);
  }),
});

export const grpcRows = [
  row("put", "put, 256 B, 300 in flight", "put"),
  row("put-7k", "put, 7 KB, 300 in flight", "put", { valueBytes: 7000 }),
  row("txn", "compare-and-put transaction", "txn", { isFilled: true }),
  row("get", "linearizable get", "get", { isFilled: true }),
  row("get-local", "serializable get", "get-local", { isFilled: true }),
  row("list", "first 100 of 20,000 keys, with the count", "list", { isFilled: true }),
  row("put-one", "one put at a time, on the leader", "put", { connections: 1, streams: 1, onLeader: true }),
  row("put-five", "put, five members", "put", { size: 5 }),
];
