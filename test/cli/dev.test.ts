import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../support/resources.ts";
import { devCluster, leaderOf } from "../support/servers.ts";

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("dev narrates an election, brings a killed member back, stops on Ctrl-C and keeps its data", async () => {
  const { members, start } = await devCluster();
  const dev = await start();
  expect(dev.stdout).toContain(`ETCDCTL_ENDPOINTS=${members.map(({ client }) => new URL(client.url).host).join()}`);
  await members[0].client.call("KV/Put", { key: "k", value: "kept" });

  const leader = await leaderOf(members);
  process.kill(dev.pidOf(leader), "SIGKILL");
  await dev.prints(new RegExp(`Ctrl-C[^]*(?!${leader.name})[abc]: elected leader of term`));
  await dev.prints(new RegExp(`${leader.name}: was killed by SIGKILL[^]*${leader.name}: is back, as pid \\d+\n`));
  await leader.client.call("KV/Range", { key: "k" });

  await dev.kill("SIGINT");
  expect(dev.child.exitCode).toBe(0);
  expect(dev.stdout).toContain("Stopped.");
  expect(members.map(dev.pidOf).filter(isRunning)).toEqual([]);

  const again = await start();
  expect((await members[2].client.call("KV/Range", { key: "k" })).kvs[0].value).toBe("kept");

  // The members do not outlive it, even when it has no chance to stop them.
  await again.kill("SIGKILL");
  for (const { client } of members) await eventually(async () => (await client.attempt("Maintenance/Status")).error);
});

test("dev says which port is taken, and stops", async () => {
  const { ports, run } = await devCluster();
  const squatter = net.createServer().listen(ports[1], "127.0.0.1");
  onTestFinished(() => void squatter.close());
  await once(squatter, "listening");
  const dev = run();
  expect(await dev.exited).toEqual([1, null]);
  expect(dev.stdout).toContain(`cannot listen for clients on 127.0.0.1:${ports[1]}`);
  expect(dev.stderr).toContain("member b failed");
});
