import { isIPv4 } from "node:net";
import { normalizeAddress, parseAddress } from "../base/address.ts";
import { QuorateError } from "../base/errors.ts";
import type { Logger } from "../base/logger.ts";
import type { ServerOptions } from "./options.ts";

export const DEFAULT_CLIENT_URL = "http://127.0.0.1:2379";
export const DEFAULT_PEER_URL = "http://127.0.0.1:2380";

/** The settings of `quorate serve`, as they were written. */
export interface ServeFlags {
  readonly name: string;
  readonly dataDir?: string;
  readonly listenClientUrls?: string;
  readonly advertiseClientUrls?: string;
  readonly listenPeerUrls?: string;
  readonly initialAdvertisePeerUrls?: string;
  readonly initialCluster?: string;
  readonly initialClusterState?: string;
  readonly join?: string;
  readonly rejoin?: boolean;
  readonly secret?: string | undefined;
}

/** Turns etcd's flags into the server's options, and warns of ports that are open to the network. */
export function resolveFlags(flags: ServeFlags, logger: Logger): ServerOptions {
  const { name, dataDir, rejoin, secret } = flags;
  if (dataDir === "") invalid("--data-dir is empty");
  const clientAddresses = addresses("--listen-client-urls", flags.listenClientUrls ?? DEFAULT_CLIENT_URL);
  const advertised = addresses("--advertise-client-urls", flags.advertiseClientUrls);
  const peers = resolvePeers(flags);

  const exposedToPeers = [peers.address, ...peers.listen].filter((address) => !isLoopback(address));
  const insecure = secret === undefined && exposedToPeers.length > 0;
  if (insecure) {
    const risk = "anyone who can reach it can read and change the data. Give every member the same --secret-file";
    logger.warn(
      { event: "peers.insecure" },
      `the peer port ${exposedToPeers[0]} is plain TCP beyond loopback: ${risk}`,
    );
  }
  for (const address of clientAddresses.filter((each) => !isLoopback(each))) {
    logger.warn(
      { event: "clients.insecure" },
      `the client port ${address} is open beyond loopback, with no TLS or login`,
    );
  }
  return {
    id: name,
    dir: dataDir ?? `${name}.quorate`,
    ...peers,
    rejoin,
    secret,
    insecure,
    listenClientUrls: clientAddresses.map((address) => `http://${address}`),
    advertiseClientUrls: advertised.length > 0 ? advertised.map((address) => `http://${address}`) : undefined,
    logger,
  };
}

function resolvePeers(flags: ServeFlags): {
  address: string;
  listen: string[];
  members?: Record<string, string>;
  join?: string[];
} {
  const { name, initialCluster } = flags;
  const state = flags.initialClusterState?.trim().toLowerCase() ?? "new";
  if (state !== "new" && state !== "existing") invalid('--initial-cluster-state must be "new" or "existing"');
  const cluster = initialCluster === undefined ? undefined : parseCluster(initialCluster);
  if (cluster && !cluster.has(name)) {
    invalid(`--name is ${JSON.stringify(name)}, but --initial-cluster lists only ${[...cluster.keys()].join(", ")}`);
  }
  const listen = addresses("--listen-peer-urls", flags.listenPeerUrls);
  const [advertised] = addresses("--initial-advertise-peer-urls", flags.initialAdvertisePeerUrls);
  const address = advertised ?? cluster?.get(name) ?? listen[0] ?? toAddress("", DEFAULT_PEER_URL);

  const join = addresses("--join", flags.join);
  if (join.length > 0 && cluster) invalid("give --initial-cluster or --join, not both");
  if (state === "existing" && cluster) join.push(...[...cluster].flatMap(([id, at]) => (id === name ? [] : [at])));
  if (state === "existing" && join.length === 0) {
    invalid("--initial-cluster-state existing needs a running member in --initial-cluster or --join");
  }
  const hasOthers = join.length > 0 || (cluster?.size ?? 1) > 1;
  if (hasOthers && ["0.0.0.0", "::"].includes(parseAddress(address).host)) {
    invalid(`the other members cannot reach ${address}; give --initial-advertise-peer-urls`);
  }
  if (join.length > 0) return { address, listen, join };
  return { address, listen, members: Object.fromEntries(cluster ?? [[name, address]]) };
}

/** A member has one peer address, so the first of several under one name is taken. */
function parseCluster(text: string): Map<string, string> {
  const flag = "--initial-cluster";
  const cluster = new Map<string, string>();
  for (const item of splitList(flag, text)) {
    const [, name, url] =
      /^([^=]+)=(.*)$/.exec(item) ?? invalid(`${flag}: write name=URL, not ${JSON.stringify(item)}`);
    const address = toAddress(flag, url!.trim());
    if (!cluster.has(name!.trim())) cluster.set(name!.trim(), address);
  }
  return cluster;
}

function addresses(flag: string, urls: string | undefined): string[] {
  return urls === undefined ? [] : [...new Set(splitList(flag, urls).map((url) => toAddress(flag, url)))];
}

function splitList(flag: string, text: string): string[] {
  const items = text.split(",").map((item) => item.trim());
  return items.some(Boolean) ? items.filter(Boolean) : invalid(`${flag} is empty`);
}

function toAddress(flag: string, url: string): string {
  if (/^https:/i.test(url)) invalid(`${flag}: https is not supported; --secret-file encrypts traffic between members`);
  try {
    return normalizeAddress(/^http:\/\/([^/]*)\/?$/i.exec(url)?.[1] ?? "");
  } catch {
    return invalid(`${flag}: ${JSON.stringify(url)} is not of the form http://host:port`);
  }
}

function isLoopback(address: string): boolean {
  const { host } = parseAddress(address);
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}

function invalid(message: string): never {
  throw new QuorateError("INVALID_ARGUMENT", message);
}
