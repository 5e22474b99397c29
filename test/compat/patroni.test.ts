import { execFile, execFileSync } from "node:child_process";
import { chownSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { runProgram } from "../support/programs.ts";
import { eventually, freePort, temporaryDirectory } from "../support/resources.ts";
import { leaderOf, serveCluster } from "../support/servers.ts";

const LEADER_KEY = "/service/demo/leader";
const TTL_SECONDS = 20;

/** PostgreSQL refuses to run as root. */
function databaseUser() {
  if (process.getuid() !== 0) return { uid: process.getuid(), gid: process.getgid() };
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** Patroni and the PostgreSQL that it runs, until the test ends. */
async function databaseServer(name, members) {
  const cwd = temporaryDirectory();
  const user = databaseUser();
  chownSync(cwd, user.uid, user.gid);
  const [api, port] = [`127.0.0.1:${await freePort()}`, await freePort()];
  const config = {
    scope: "demo",
    name,
    restapi: { listen: api, connect_address: api },
    etcd3: { hosts: members.map(({ client }) => new URL(client.url).host) },
    watchdog: { mode: "off" },
    bootstrap: {
      dcs: { ttl: TTL_SECONDS, loop_wait: 1, retry_timeout: 9 },
      initdb: ["no-sync", { auth: "trust" }],
    },
    postgresql: {
      listen: `127.0.0.1:${port}`,
      connect_address: `127.0.0.1:${port}`,
      data_dir: join(cwd, "data"),
      // Debian keeps the server's programs off the PATH.
      bin_dir: join("/usr/lib/postgresql", readdirSync("/usr/lib/postgresql").at(-1), "bin"),
      pgpass: join(cwd, "pgpass"),
      authentication: { superuser: { username: "postgres" }, replication: { username: "replicator" } },
      parameters: { unix_socket_directories: cwd, shared_buffers: "16MB", fsync: "off" },
      basebackup: [{ checkpoint: "fast" }, "no-sync"],
    },
  };
  writeFileSync(join(cwd, "patroni.json"), JSON.stringify(config));
  const program = runProgram("patroni", ["patroni.json"], { cwd, env: { PATH: process.env.PATH }, ...user });
  // This stops PostgreSQL too, which SIGKILL would leave running.
  onTestFinished(() => program.kill("SIGTERM"));

  const status = (path) => fetch(`http://${api}/${path}`).then(({ status: code }) => code, String);
  return {
    program,
    async becomes(role) {
      const isThere = async () => {
        await Promise.race([sleep(200), program.exited]);
        return (await status(role)) === 200;
      };
      await eventually(isThere, `${name} to be the ${role}`, 90_000).catch((error) => {
        throw new Error(`${error.message}\n${program.stderr}`);
      });
    },
    async sql(command) {
      const args = ["-XAtq", "-h", "127.0.0.1", "-p", String(port), "-U", "postgres", "-c", command];
      return (await promisify(execFile)("psql", args)).stdout.trim();
    },
    /** As in a power cut: nothing gives up the leader's key. */
    async crash() {
      const postmaster = Number.parseInt(readFileSync(join(cwd, "data/postmaster.pid"), "utf8"));
      const killed = program.kill();
      process.kill(postmaster, "SIGQUIT");
      await killed;
    },
  };
}

test("Patroni keeps its primary while our leader is killed, and fails over when the primary is", async () => {
  const members = await serveCluster();
  const first = await databaseServer("first", members);
  await first.becomes("primary");
  const second = await databaseServer("second", members);
  await second.becomes("replica");
  await first.sql("create table notes as select 'before' as note");

  const leader = await leaderOf(members);
  const { client } = members.find((member) => member !== leader);
  const leaderKey = async () => (await client.call("KV/Range", { key: LEADER_KEY })).kvs[0];
  const held = await leaderKey();
  expect(held.value).toBe("first");
  await leader.program.kill();

  // Patroni learns of this setting by its watch or a fresh read, through whichever member it now uses.
  const key = "/service/demo/config";
  const settings = JSON.parse((await client.call("KV/Range", { key })).kvs[0].value);
  const value = JSON.stringify({ ...settings, postgresql: { parameters: { work_mem: "7MB" } } });
  await client.call("KV/Put", { key, value });
  for (const server of [first, second]) await eventually(async () => (await server.sql("show work_mem")) === "7MB");
  await first.sql("insert into notes values ('during')");
  await eventually(async () => (await second.sql("select count(*) from notes").catch(String)) === "2");
  expect(await leaderKey()).toEqual(held);
  expect(first.program.stderr).not.toMatch(/demot/i);

  await first.crash();
  await second.becomes("primary");
  expect((await leaderKey()).value).toBe("second");
  await eventually(async () => (await second.sql("select pg_is_in_recovery()")) === "f");
  await second.sql("insert into notes values ('after')");
  expect(await second.sql("select string_agg(note, ' ') from notes")).toBe("before during after");
});
