import { isIPv4 } from "node:net";
import { QuorateError } from "../../base/errors.ts";
import { isEveryAddress } from "../../node/listen.ts";

export interface Endpoint {
  readonly scheme: "http" | "https";
  /** In lower case, and without the brackets of an IPv6 address. */
  readonly host: string;
  readonly port: number;
}

/** Takes `http://host:port` or `https://host:port`. Unlike `URL`, it keeps a port of 80 and insists on one. */
export function parseUrl(url: string): Endpoint {
  const match = /^(https?):\/\/(?:\[([\da-f:.]+)\]|([\w.-]{1,253})):(\d{1,5})\/?$/.exec(url.trim().toLowerCase());
  if (!match || !URL.canParse(match[0])) {
    throw new QuorateError("INVALID_ARGUMENT", `${JSON.stringify(url)} is not of the form http://host:port`);
  }
  return { scheme: match[1] as Endpoint["scheme"], host: match[2] ?? match[3]!, port: Number(match[4]) };
}

export function addressOf({ host, port }: Pick<Endpoint, "host" | "port">): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

export function urlOf(endpoint: Endpoint): string {
  return `${endpoint.scheme}://${addressOf(endpoint)}`;
}

export function isLoopback({ host }: Pick<Endpoint, "host">): boolean {
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}

export function isWildcard({ host }: Endpoint): boolean {
  return isEveryAddress(host);
}
