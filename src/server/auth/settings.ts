import { noBytes } from "../../base/bytes.ts";
import { invalid } from "../../runtime/settings.ts";
import { readSettingFile } from "../config/files.ts";
import { parseDurationMs } from "../config/given.ts";
import type { AuthSettings } from "../options.ts";
import type { TokenRules } from "./tokens.ts";

const JWT_OPTIONS = ["priv-key", "pub-key", "sign-method", "ttl"];
const MAX_TTL_MS = 1e12;

export interface LoginRules extends TokenRules {
  readonly bcryptCost: number;
}

/** With etcd's defaults. Its `jwt` gives the same tokens as `simple`, with a fixed end and a key from a file. */
export function resolveLoginRules({ token, tokenTtlMs = 300_000, bcryptCost = 10 }: AuthSettings = {}): LoginRules {
  if (!Number.isInteger(bcryptCost) || bcryptCost < 4 || bcryptCost > 31) invalid("`bcryptCost` must be from 4 to 31");
  if (!isLifetime(tokenTtlMs)) invalid(`\`tokenTtlMs\` must be from 1 to ${MAX_TTL_MS}`);
  if (token?.type !== "jwt") return { bcryptCost, ttlMs: tokenTtlMs, isRenewedByUse: true, privateKey: noBytes };

  const { ttl, "priv-key": keyPath } = token.options;
  const unknown = Object.keys(token.options).find((name) => !JWT_OPTIONS.includes(name));
  if (unknown) invalid(`--auth-token jwt has no option ${unknown}; it has ${JWT_OPTIONS.join(", ")}`);
  if (!keyPath) return invalid("--auth-token jwt needs priv-key: only tokens that this cluster signs are accepted");
  const ttlMs = ttl === undefined ? tokenTtlMs : (parseDurationMs(ttl.toLowerCase()) ?? 0);
  if (!isLifetime(ttlMs)) invalid("the ttl of --auth-token must be a time with its unit, such as 10m");
  const privateKey = readSettingFile(keyPath, "the priv-key of --auth-token");
  if (privateKey.length === 0) invalid("the priv-key of --auth-token is empty");
  return { bcryptCost, ttlMs, isRenewedByUse: false, privateKey };
}

function isLifetime(ms: number): boolean {
  return ms >= 1 && ms <= MAX_TTL_MS;
}
