import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { startServer } from "../../src/server/start-server.ts";
import { grpcClient } from "./grpc-client.ts";
import { projectRoot, runNode } from "./programs.ts";
import { eventually, freePort, temporaryDirectory } from "./resources.ts";

export const freeUrl = async () => `http://127.0.0.1:${await freePort()}`;

/** Runs the built command until the test ends. */
export const runQuorate = (cwd, ...args) => runNode(cwd, join(projectRoot, "dist/cli/main.js"), ...args);

/** `quorate serve` with these variables, once it listens. */
export async function serveWith(cwd, variables, ...flags) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const program = runQuorate(cwd, "serve", ...flags);
  vi.unstubAllEnvs();
  await eventually(() => {
    if (program.child.exitCode !== null) throw new Error(`the member did not start:\n${program.stderr}`);
    return (program.stderr + program.stdout).includes("server.listening");
  });
  return program;
}

/** One member in this process. With `absent` names, it waits for founders that never come. */
export async function serverInProcess({ absent = [], ...options } = {}) {
  const members = {};
  for (const name of ["only", ...absent]) members[name] = `127.0.0.1:${await freePort()}`;
  const server = await startServer({ id: "only", members, dir: temporaryDirectory(), ...options });
  onTestFinished(() => server.close());
  return { server, client: grpcClient(server.url), peerUrl: `http://${members.only}` };
}

/** A `quorate serve` process that can be started again and again on the same data. */
export async function serveProcess(name) {
  const cwd = temporaryDirectory();
  const clientUrl = await freeUrl();
  const member = {
    name,
    cwd,
    peerUrl: await freeUrl(),
    client: grpcClient(clientUrl),
    flags: [],
    program: undefined,
    async start() {
      const own = ["--name", name, "--listen-client-urls", clientUrl, "--listen-peer-urls", member.peerUrl];
      member.program = await serveWith(cwd, {}, ...own, ...member.flags);
    },
  };
  return member;
}

export async function serveCluster(flags = []) {
  const members = [await serveProcess("a"), await serveProcess("b"), await serveProcess("c")];
  const list = members.map(({ name, peerUrl }) => `${name}=${peerUrl}`).join(",");
  for (const member of members) member.flags = ["--initial-cluster", list, ...flags];
  await Promise.all(members.map((member) => member.start()));
  // Each member is in the cluster once it has served a read.
  for (const { client } of members) await client.call("KV/Range", { key: "ready" });
  return members;
}

/** Waits until one of these, each of which has a `client`, says that it leads. */
export function leaderOf(members) {
  return eventually(async () => {
    for (const member of members) {
      const { header, leader } = await member.client.attempt("Maintenance/Status");
      if (leader && leader === header.memberId) return member;
    }
  }, "a leader");
}

/** `quorate dev` on free ports. `start` may be called again once it has stopped. */
export async function devCluster() {
  const cwd = temporaryDirectory();
  const ports = [];
  while (ports.length < 6) ports.push(await freePort());
  const members = ports
    .slice(0, 3)
    .map((port, i) => ({ name: "abc"[i], client: grpcClient(`http://127.0.0.1:${port}`) }));
  const run = () =>
    runQuorate(cwd, "dev", "--client-ports", ports.slice(0, 3).join(), "--peer-ports", ports.slice(3).join());
  async function start() {
    const program = run();
    // Before the SIGKILL that ends other programs, so that the members are gone when their directory is removed.
    onTestFinished(() => program.kill("SIGINT"));
    await program.prints(/Ctrl-C stops/);
    const pidOf = ({ name }) =>
      Number([...program.stdout.matchAll(new RegExp(` ${name}[ :].* pid (\\d+)`, "g"))].at(-1)[1]);
    return Object.assign(program, { pidOf });
  }
  return { members, ports, run, start };
}
