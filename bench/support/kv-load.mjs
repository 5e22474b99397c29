import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { bytes, framed, GrpcConnection, message, number } from "./grpc.mjs";
import { summarize } from "./report.mjs";
import { cpuMs } from "./scope.mjs";

const PREFIX = "/load/";
const DIGITS = 10;
const KEY = Buffer.from(PREFIX + "#".repeat(DIGITS));
const WARM_UP_MS = 1500;

/** A method, and its request for key number `n`. */
export function kvOperation(name, valueBytes = 256) {
  const put = message(bytes(1, KEY), bytes(2, randomBytes(valueBytes)));
  const get = bytes(1, KEY);
  const modifiedBeforeEndOfTime = message(number(1, 2), number(2, 2), bytes(3, KEY), number(6, 1 << 30));
  const [method, body] = {
    put: ["Put", put],
    get: ["Range", get],
    "get-local": ["Range", message(get, number(7, 1))],
    txn: ["Txn", message(bytes(1, modifiedBeforeEndOfTime), bytes(2, bytes(2, put)), bytes(3, bytes(1, get)))],
    list: ["Range", message(bytes(1, Buffer.from(PREFIX)), bytes(2, Buffer.from("/load0")), number(3, 100))],
  }[name];
  const template = framed(body);
  const offsets = [];
  for (let at = template.indexOf(KEY); at >= 0; at = template.indexOf(KEY, at + 1)) offsets.push(at + PREFIX.length);
  return {
    path: `/etcdserverpb.KV/${method}`,
    request(n) {
      const request = Buffer.from(template);
      for (const at of offsets) request.latin1Write(String(n).padStart(DIGITS, "0"), at);
      return request;
    },
  };
}

/** Keeps calls in flight, spread over the addresses, for as long as `nextKey` gives a key. Any failure rejects. */
export async function drive(addresses, { path, request }, { connections = 30, streams = 10 }, nextKey, onLatency) {
  const open = Array.from({ length: connections }, (_, i) => new GrpcConnection(addresses[i % addresses.length], path));
  const loop = (connection) =>
    new Promise((resolve, reject) => {
      const send = () => {
        const [key, startedAt] = [nextKey(), performance.now()];
        if (key === undefined) return resolve();
        connection.call(request(key), (answered) => {
          if (!answered) return reject(new Error(`a call to ${path} failed`));
          onLatency?.(performance.now() - startedAt);
          send();
        });
      };
      send();
    });
  const loops = open.flatMap((connection) => Array.from({ length: streams }, () => loop(connection)));
  for (const connection of open) connection.flush();
  await Promise.all(loops).finally(() => open.forEach((connection) => connection.close()));
}

export function fill(addresses, keys, valueBytes) {
  let next = 0;
  return drive(addresses, kvOperation("put", valueBytes), {}, () => (next < keys ? next++ : undefined));
}

/** Closed-loop load on random keys. CPU is that of all the servers together. */
export async function measure(servers, operation, seconds, { keys = 100_000, ...shape }) {
  let [latencies, isRunning] = [[], true];
  const nextKey = () => (isRunning ? Math.floor(Math.random() * keys) : undefined);
  const addresses = (shape.targets ?? servers).map(({ address }) => address);
  const load = drive(addresses, operation, shape, nextKey, (ms) => latencies.push(ms));
  const children = servers.map(({ child }) => child);
  await Promise.race([load, sleep(WARM_UP_MS)]);
  latencies = [];
  const [cpuBefore, startedAt] = [cpuMs(children), performance.now()];
  await Promise.race([load, sleep(seconds * 1000)]);
  const cpuUsPerCall = ((cpuMs(children) - cpuBefore) * 1000) / latencies.length;
  const result = { ...summarize(latencies, (performance.now() - startedAt) / 1000), cpuUsPerCall };
  isRunning = false;
  await load;
  return result;
}
