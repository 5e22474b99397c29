import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { projectRoot, runProgram } from "../support/programs.ts";
import { eventually, freePort, temporaryDirectory } from "../support/resources.ts";
import { freeUrl, runQuorate, serveWith } from "../support/servers.ts";

const unit = join(projectRoot, "deploy/quorate.service");
const analyze = (...args) => promisify(execFile)("systemd-analyze", [...args, unit]);

test("systemd finds nothing wrong with the unit, and rates its exposure at 2 of 10 or less", async () => {
  // An unknown setting is only a warning.
  expect(await analyze("verify")).toEqual({ stdout: "", stderr: "" });
  await analyze("security", "--offline=true", "--threshold=20");
});

test("the unit is in the package", async () => {
  const pack = ["pack", "--dry-run", "--json", "--ignore-scripts"];
  const { stdout } = await promisify(execFile)("npm", pack, { cwd: projectRoot });
  expect(stdout).toContain('"deploy/quorate.service"');
});

test("the unit's and the guide's variables start a healthy cluster, which SIGTERM stops cleanly", async () => {
  let settings = readFileSync(join(projectRoot, "docs/deployment.md"), "utf8").match(/```ini\n([^`]+)\n```/)[1];
  settings += `\n${readFileSync(unit, "utf8").match(/^Environment=(.+)$/m)[1]}`;
  for (const peer of settings.match(/10\.0\.0\.\d:2380/g))
    settings = settings.replace(peer, `127.0.0.1:${await freePort()}`);
  const members = [];
  for (const name of "abc") {
    const [endpoint, dir] = [`127.0.0.1:${await freePort()}`, temporaryDirectory()];
    const lines = settings
      .replace("NAME=a", `NAME=${name}`)
      .replace("REPLACE-ME", "the-secret-of-this-test")
      .replace("10.0.0.1:2379", endpoint)
      .replace("10.0.0.1:2381", `127.0.0.1:${await freePort()}`)
      .replace("%S", dir)
      .split("\n");
    const variables = Object.fromEntries(lines.map((line) => line.split(/=(.*)/, 2)));
    members.push({ endpoint, program: await serveWith(dir, variables) });
  }
  await eventually(async () => {
    const [code] = await runQuorate(projectRoot, "status", "--endpoints", members[0].endpoint, "--cluster").exited;
    return code === 0;
  });
  for (const { program } of members) {
    await program.kill("SIGTERM");
    expect(program.child.exitCode).toBe(0);
  }
});

/** Takes datagrams as systemd does, and prints each after the id of the process that the kernel says has sent it. */
const LISTENER = `
import socket, struct, sys
s = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
s.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
s.bind(sys.argv[1])
print("listening", flush=True)
while True:
    text, [(_, _, sender)], _, _ = s.recvmsg(4096, 64)
    print(struct.unpack("3i", sender)[0], text.decode(), flush=True)
`;

async function serveNotifying(NOTIFY_SOCKET, others = "") {
  const [clientUrl, peerUrl] = [await freeUrl(), await freeUrl()];
  const flags = [`--listen-client-urls=${clientUrl}`, `--initial-cluster=default=${peerUrl}${others}`];
  return { clientUrl, program: await serveWith(temporaryDirectory(), { NOTIFY_SOCKET }, ...flags) };
}

test("under Type=notify the main process says that it is ready once it serves, or finds that it must wait for others", async () => {
  const path = join(temporaryDirectory(), "notify");
  const systemd = runProgram("python3", ["-c", LISTENER, path]);
  await systemd.prints(/listening/);
  const [alone, waiting] = [await serveNotifying(path), await serveNotifying(path, `,late=${await freeUrl()}`)];
  for (const [{ clientUrl, program }, role] of [
    [alone, "leader"],
    [waiting, "waiting"],
  ]) {
    const { pid } = program.child;
    await systemd.prints(new RegExp(`^${pid} EXTEND_TIMEOUT_USEC=\\d+$[^]*^${pid} READY=1$`, "m"));
    expect(await (await fetch(`${clientUrl}/quorate/status`)).json()).toMatchObject({ role });
    await program.kill("SIGTERM");
    expect(program.child.exitCode).toBe(0);
  }
});

test("a member that cannot reach systemd says what to do, and serves", async () => {
  const { clientUrl, program } = await serveNotifying(join(temporaryDirectory(), "missing"));
  expect(program.stderr).toMatch(/cannot notify systemd \(No such file.*Type=exec/);
  await eventually(async () => (await fetch(`${clientUrl}/health`)).ok);
});
