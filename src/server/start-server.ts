import { type Logger, silentLogger } from "../base/logger.ts";
import { type NodeOptions, type QuorateError, type RawNode, startNode } from "../index.ts";
import { KvMachine } from "../kv/machine.ts";
import { Backend } from "./backend.ts";
import { ClientPort } from "./client-port.ts";
import { REQUEST_TIMEOUT_MS } from "./limits.ts";
import { Router } from "./router.ts";
import { memberMetadata } from "./services/cluster.ts";
import { startServices } from "./services/index.ts";

export interface ServerOptions {
  /** Passed to `startNode`. */
  readonly member: Omit<NodeOptions<never>, "machine" | "metadata" | "timeoutMs" | "logger">;
  /** Where to listen for clients, as `host:port`. */
  readonly clientAddresses: readonly string[];
  /** What MemberList tells clients. */
  readonly clientUrls: readonly string[];
  readonly logger?: Logger | undefined;
}

export interface Server {
  readonly node: RawNode<KvMachine>;
  /** Resolves once every handle is released: with the cause, or with undefined after `close()`. */
  readonly stopped: Promise<QuorateError | undefined>;
  /** Lets calls finish, hands over leadership and stops. */
  close(): Promise<void>;
}

/** Starts one member that serves etcd's API. Like `startNode`, it does not wait for the other members. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { member, clientAddresses, clientUrls, logger = silentLogger } = options;
  const machine = new KvMachine({ defer: setImmediate });
  const metadata = memberMetadata(clientUrls);
  const node = await startNode({ ...member, machine, metadata, logger, timeoutMs: REQUEST_TIMEOUT_MS });

  const backend = new Backend(node, machine, logger);
  const { methods } = startServices(backend);
  const port = new ClientPort(new Router({ methods, hasLeader: () => backend.hasLeader, logger }));

  let closing: Promise<void> | undefined;
  // Clients first, because a closing member refuses the calls that are still on their way to it.
  const close = (): Promise<void> => (closing ??= port.close().then(() => node.close()));
  try {
    for (const address of clientAddresses) await port.listen(address);
  } catch (error) {
    await close();
    throw error;
  }
  logger.info({ event: "server.listening", clientUrls }, `serving clients on ${clientAddresses.join(", ")}`);
  return { node, close, stopped: node.stopped.then((cause) => close().then(() => cause)) };
}
