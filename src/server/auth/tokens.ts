import { createHmac, timingSafeEqual } from "node:crypto";
import type { AuthTable, User } from "../../kv/auth/auth-table.ts";
import { type Identity, UNVERIFIED } from "../../kv/auth/identity.ts";
import { BoundedMap } from "./bounded-map.ts";

const MAX_REMEMBERED = 50_000;
/** The table's revision and the expiry at the login, the user's name, and the signature. */
const TOKEN = /^(\d{1,16}\.(\d{1,16})\.([\w-]+))\.([\w-]{43})$/;

export interface TokenRules {
  readonly ttlMs: number;
  /** Whether each use starts the time again, on the member where it is used. */
  readonly isRenewedByUse: boolean;
  /** A part of the signing key that is in no backup. It may be empty. */
  readonly privateKey: Uint8Array;
}

interface Verified {
  readonly identity: Identity;
  readonly tokenKey: string;
  expiresAtMs: number;
}

/**
 * Tokens are signed, not stored, with a key that every member has in its state. So they need no log entry and no
 * quorum, and outlive restarts. The signature covers the user's password, and ends with it.
 */
export class Tokens {
  readonly #rules: TokenRules;
  readonly #clusterId: () => string | undefined;
  readonly #verified = new BoundedMap<string, Verified>(MAX_REMEMBERED);

  constructor(rules: TokenRules, clusterId: () => string | undefined) {
    this.#rules = rules;
    this.#clusterId = clusterId;
  }

  issue(table: AuthTable, user: User): string {
    const expiresAtMs = Date.now() + Math.ceil(this.#rules.ttlMs);
    const claim = `${table.revision}.${expiresAtMs}.${Buffer.from(user.name).toString("base64url")}`;
    return `${claim}.${this.#sign(table, user, claim)}`;
  }

  /** Whether it claims to come from a member that knew of later changes than are in `table`. */
  isAhead(table: AuthTable, token: string): boolean {
    return Number.parseInt(token, 10) > table.revision;
  }

  /** Who logged in. Whether their password is still the same is for the state to say. */
  identify(table: AuthTable, token: string): Identity {
    const known = this.#verified.get(token);
    const verified = known?.tokenKey === table.tokenKey ? known : this.#verify(table, token);
    const nowMs = Date.now();
    if (!verified || nowMs >= verified.expiresAtMs) return UNVERIFIED;
    if (this.#rules.isRenewedByUse) verified.expiresAtMs = nowMs + this.#rules.ttlMs;
    return verified.identity;
  }

  #verify(table: AuthTable, token: string): Verified | undefined {
    const [, claim = "", expiry, name = "", signature = ""] = TOKEN.exec(token) ?? [];
    const user = table.users.get(Buffer.from(name, "base64url").toString());
    // Without a hash, nothing in the signature need be secret.
    if (!user?.passwordHash) return undefined;
    if (!timingSafeEqual(Buffer.from(signature), Buffer.from(this.#sign(table, user, claim)))) return undefined;
    const identity = { name: user.name, stamp: user.stamp };
    const verified = { identity, tokenKey: table.tokenKey, expiresAtMs: Number(expiry) };
    this.#verified.set(token, verified);
    return verified;
  }

  /** The cluster's id keeps the tokens of a restored copy from working on the original. */
  #sign({ tokenKey }: AuthTable, { passwordHash, stamp }: User, claim: string): string {
    const key = Buffer.concat([Buffer.from(`${tokenKey} ${passwordHash} `), this.#rules.privateKey]);
    return createHmac("sha256", key).update(`${this.#clusterId()} ${stamp} ${claim}`).digest("base64url");
  }
}
