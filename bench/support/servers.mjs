import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { freeAddress, until } from "./scope.mjs";

const quorate = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const commands = { quorate: [process.execPath, quorate, "serve"], etcd: ["etcd"] };

/** The same measurement for both servers. */
export const bothServers = (measure) => ({
  quorate: (scope, seconds) => measure("quorate", scope, seconds),
  etcd: (scope, seconds) => measure("etcd", scope, seconds),
});

/** Members on loopback, with the same flags for either server and defaults for everything else. Leader first. */
export async function startServers(kind, scope, { size = 3, extraFlags = {} } = {}) {
  const servers = [];
  for (let i = 0; i < size; i++)
    servers.push({ name: `m${i}`, address: await freeAddress(), peer: await freeAddress() });
  for (const server of servers) {
    const flags = {
      name: server.name,
      "data-dir": server.name,
      "listen-client-urls": `http://${server.address}`,
      "advertise-client-urls": `http://${server.address}`,
      "listen-peer-urls": `http://${server.peer}`,
      "initial-advertise-peer-urls": `http://${server.peer}`,
      "initial-cluster": servers.map(({ name, peer }) => `${name}=http://${peer}`).join(),
      ...extraFlags,
    };
    const [program, ...args] = commands[kind];
    args.push(...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`));
    server.start = () => (server.child = scope.start(program, args, { stdio: ["ignore", "ignore", "pipe"] }));
    server.start();
  }
  const { leader } = await until(() => standing(servers).catch(() => undefined), `${kind} to elect a leader`);
  return [leader, ...servers.filter((server) => server !== leader)];
}

/** The leader and the term, if all members agree on a leader. */
export async function standing(servers) {
  const endpoints = servers.map(({ address }) => address).join();
  const args = ["--endpoints", endpoints, "--command-timeout=2s", "endpoint", "status"];
  const { stdout } = await promisify(execFile)("etcdctl", args);
  const rows = stdout.trim().split("\n");
  const leaders = rows.map((row) => row.split(", ")).filter(([, , , , isLeader]) => isLeader === "true");
  if (leaders.length !== 1) return undefined;
  const [[address, , , , , , term]] = leaders;
  return { leader: servers.find((server) => server.address === address), term: Number(term) };
}
