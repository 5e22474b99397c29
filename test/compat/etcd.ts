import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { grpcClient } from "../support/grpc-client.ts";
import { eventually, temporaryDirectory } from "../support/resources.ts";
import { freeUrl } from "../support/servers.ts";

/** A real etcd of one member, until the test ends. Returns a client of it. */
export async function realEtcd(...moreFlags) {
  const [clientUrl, peerUrl] = [await freeUrl(), await freeUrl()];
  const flags = [
    `--data-dir=${temporaryDirectory()}`,
    `--listen-client-urls=${clientUrl}`,
    `--advertise-client-urls=${clientUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
    ...moreFlags,
  ];
  const child = spawn("etcd", flags, { stdio: "ignore" });
  await once(child, "spawn");
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  const client = grpcClient(clientUrl);
  await eventually(async () => (await client.attempt("KV/Range", { key: "ready" })).header, "etcd to start");
  return client;
}
