import { QuorateError } from "./errors.ts";

/** Splits `host:port` or `[v6]:port`, ignoring letter case and surrounding space. */
export function parseAddress(address: string): { host: string; port: number } {
  const match = /^(?:\[([0-9a-f:.%\w]+)\]|([\w.-]+)):(\d{1,5})$/.exec(String(address).trim().toLowerCase());
  const port = Number(match?.[3]);
  if (!match || port < 1 || port > 65535 || address.length > 300) {
    const message = `${JSON.stringify(address)} is not an address; write host:port, such as "10.0.0.1:7001" or "[::1]:7001"`;
    throw new QuorateError("INVALID_ARGUMENT", message);
  }
  return { host: match[1] ?? match[2]!, port };
}

/** One spelling for each address, so that lists can be compared. */
export function normalizeAddress(address: string): string {
  const { host, port } = parseAddress(address);
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}
