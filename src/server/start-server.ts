// server/ is the etcd-compatible server. It puts etcd's services (services/) and authentication (auth/) between the
// transports of service/ and the state machine of kv/. config/ turns flags into options, and snapshots/ reads backups.
// This file wires the parts together.
//
// - The server reaches consensus only through the library's public node, and changes the store only by proposing
//   commands.
// - Every RPC on a client listener passes the gate (auth/gate.ts). A path that has no rule there is for root alone.
// - Parts stop in the reverse order of their start, so clients are gone before the member that they need.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Logger, silentLogger } from "../base/logger.ts";
import { type QuorateError, type RawNode, startNode } from "../index.ts";
import { KvMachine } from "../kv/machine.ts";
import { invalid } from "../runtime/settings.ts";
import { startAuth } from "./auth/index.ts";
import { loadSeed, MemberKeys } from "./auth/member-keys.ts";
import { resolveLoginRules } from "./auth/settings.ts";
import { Backend } from "./backend.ts";
import { isInCluster, storedIdentity } from "./config/data-dir.ts";
import { recordedFounders } from "./config/restored-founders.ts";
import { refuseEtcdDirectory } from "./config/etcd-directory.ts";
import { storeReports, versionRoutes } from "./status-routes.ts";
import { REQUEST_TIMEOUT_MS } from "../service/limits.ts";
import { type FrontEndOptions, Ports } from "../service/ports.ts";
import { StopSteps } from "../service/stop-steps.ts";
import { Listener } from "../service/net/listener.ts";
import { CORRUPT_CHECK_INTERVAL_MS } from "./limits.ts";
import { describeRequest } from "./services/describe-request.ts";
import { gatewayPaths } from "./services/gateway-paths.ts";
import type { ServerOptions } from "./options.ts";
import type { Router } from "../service/router.ts";
import { memberMetadata } from "./services/cluster.ts";
import { healthService } from "../service/grpc/health.ts";
import { startServices } from "./services/index.ts";
import { clientService } from "./services/multiplex.ts";
import { peerCredentials } from "../service/net/shared-authority.ts";
import { refuseUnfinishedRestore } from "./snapshots/unfinished.ts";
import { addressOf, parseUrl } from "../service/net/urls.ts";

/** A running member that serves etcd's API. */
export interface Server {
  /** Where it listens for clients: the first of `urls`. */
  readonly url: string;
  /** All the URLs on which it listens for clients. */
  readonly urls: readonly string[];
  /** The library's member, for its status, events and changes of membership. */
  readonly node: RawNode<KvMachine>;
  /** Resolves once every handle is released: with the cause, or with undefined after `close()`. */
  readonly stopped: Promise<QuorateError | undefined>;
  /** Lets calls finish, hands over leadership and stops. */
  close(): Promise<void>;
}

/** Starts one member that serves etcd's API. Like `startNode`, it does not wait for the other members. */
export function startServer(options: ServerOptions = {}): Promise<Server> {
  return startWithFrontEnds(options, undefined);
}

/** Only for `quorate serve`. A server in a user's program starts no processes. */
export async function startWithFrontEnds(
  options: ServerOptions,
  frontEnds: FrontEndOptions | undefined,
): Promise<Server> {
  const stopping = new StopSteps();
  const close = (): Promise<void> => stopping.run();
  try {
    const { node, urls } = await start(options, frontEnds, stopping);
    return { url: urls[0]!, urls, node, close, stopped: node.stopped.then((cause) => close().then(() => cause)) };
  } catch (error) {
    await close();
    throw error;
  }
}

async function start(
  options: ServerOptions,
  frontEnds: FrontEndOptions | undefined,
  stopping: StopSteps,
): Promise<Pick<Server, "node" | "urls">> {
  const { port, listenClientUrls, advertiseClientUrls, listenMetricsUrls = [], clientTls, ...others } = options;
  const { cors, hostWhitelist, gateway = true, peerScheme, services: settings = {}, auth: login, ...member } = others;
  const loginRules = resolveLoginRules(login);
  const tls = peerCredentials(options);
  const { id = "default", logger = silentLogger } = member;
  if (listenClientUrls && port !== undefined) invalid("give `port` or `listenClientUrls`, not both");
  if (listenClientUrls?.length === 0) invalid("`listenClientUrls` is empty");
  const isAlone = !member.members && !member.join && !member.address;
  // A member that forgot its votes would endanger the others.
  if (!isAlone && member.dir === undefined) invalid("a member of a cluster needs `dir`");
  if (member.dir !== undefined) {
    refuseEtcdDirectory(member.dir);
    refuseUnfinishedRestore(member.dir);
  }

  const restored = isAlone && member.dir !== undefined ? await restoredMembers(member.dir) : undefined;

  const ports = await Ports.open(
    {
      id,
      listenUrls: listenClientUrls ?? [`http${clientTls ? "s" : ""}://127.0.0.1:${port ?? 0}`],
      advertiseUrls: advertiseClientUrls,
      metricsUrls: listenMetricsUrls,
      tls: clientTls,
      peerTls: tls,
      cors,
      hostWhitelist,
      frontEnds,
      logger,
    },
    stopping,
  );
  const { urls, advertisedUrls: clientUrls, meter, memory, sendHeartbeats } = ports;
  const machine = new KvMachine({ defer: setImmediate, responseMemory: memory, sendHeartbeats });
  const dir = member.dir ?? (await temporaryDirectory(stopping));
  const tokenKey = await loadSeed(dir);
  const keys = new MemberKeys(tokenKey.seed);
  const node = await startNode({
    ...member,
    id,
    dir,
    tls,
    ...(isAlone && (restored ?? (await clusterOfOne(id, logger)))),
    machine,
    logger: ports.memberLogger,
    meter,
    metadata: { ...memberMetadata(clientUrls, peerScheme ?? (tls ? "https" : "http")), ...keys.metadata },
    timeoutMs: REQUEST_TIMEOUT_MS,
    compareEveryMs: settings.corruptCheckIntervalMs ?? CORRUPT_CHECK_INTERVAL_MS,
  });
  stopping.add(() => node.close());

  const backend = new Backend(node, machine, logger);
  const services = startServices(backend, settings);
  stopping.add(() => services.stop());
  const auth = startAuth(backend, loginRules, keys);
  stopping.add(() => auth.stop());
  const methods = {
    ...services.methods,
    ...auth.methods,
    ...healthService(),
    ...clientService(backend, () => router),
  };
  const { leader } = backend;
  const { maxRequestBytes, slowRequestMs } = settings;
  const requestLog = { slowMs: slowRequestMs, describe: describeRequest };
  const router: Router = ports.createRouter(leader, { methods, gate: auth.gate, maxRequestBytes, requestLog });
  ports.serve({
    node,
    leader,
    router,
    store: storeReports(machine, services.member),
    routes: ({ open, reports, earlyReports }) =>
      auth.gate.guard({ ...open, ...reports, ...versionRoutes }, earlyReports),
    gateway: gateway ? { router, paths: gatewayPaths } : undefined,
  });
  await tokenKey.save(logger);
  logger.info({ event: "server.listening", clientUrls }, `serving clients on ${urls.join(", ")}`);
  return { node, urls };
}

/** Undefined unless a restore has recorded the founders. Without them, each would found a cluster of its own. */
async function restoredMembers(dir: string): Promise<Pick<ServerOptions, "members"> | undefined> {
  const members = recordedFounders(dir);
  // The list has done its work once the cluster exists, and nobody keeps it in line with later changes.
  return members && (isInCluster(await storedIdentity(dir)) ? {} : { members });
}

async function temporaryDirectory(stopping: StopSteps): Promise<string> {
  const path = await mkdtemp(join(tmpdir(), "quorate-"));
  stopping.add(() => rm(path, { recursive: true, force: true }));
  return path;
}

/** Nobody will call its peer port, so any free one does, and another at the next start. */
async function clusterOfOne(id: string, logger: Logger): Promise<Pick<ServerOptions, "members" | "address">> {
  const probe = new Listener("http://127.0.0.1:0", undefined, logger);
  await probe.open();
  await probe.close(0);
  const address = addressOf(parseUrl(probe.url));
  return { members: { [id]: address }, address };
}
