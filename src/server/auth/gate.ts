import { performance } from "node:perf_hooks";
import { UNVERIFIED } from "../../kv/auth/identity.ts";
import { EtcdError } from "../../kv/errors.ts";
import type { Backend } from "../backend.ts";
import type { Call, Caller } from "../call.ts";
import { failureReply } from "../http/gateway.ts";
import type { Route, Routes } from "../http/http-handler.ts";
import { LEADERLESS_GRACE_MS } from "../limits.ts";
import { type Rule, ruleFor } from "./rules.ts";
import type { Tokens } from "./tokens.ts";

/** After this long, a member that may be cut off goes by what it knows. */
const CATCH_UP = { timeoutMs: 1000 };

type Visitor = Caller & Pick<Call, "metadata">;

/** Finds out who is calling, and turns away those whom a path's rule excludes. */
export class Gate {
  readonly #backend: Backend;
  readonly #tokens: Tokens;
  readonly #startedAtMs = performance.now();

  constructor(backend: Backend, tokens: Tokens) {
    this.#backend = backend;
    this.#tokens = tokens;
  }

  /**
   * Sets the visitor's `identity`, and returns undefined to let it in. This member may be behind, so it catches up
   * before it refuses: the promise then resolves with the refusal, if there still is one.
   */
  admit(path: string, visitor: Visitor): Promise<EtcdError | undefined> | undefined {
    const { auth } = this.#backend.machine.state;
    const token = visitor.metadata("token") || visitor.metadata("authorization")?.replace(/^Bearer /i, "") || undefined;
    if (!auth.isEnabled && token === undefined) return undefined;
    const rule = ruleFor(path);
    if (rule === "anyone") return undefined;
    const isBehind = token !== undefined && this.#tokens.isAhead(auth, token);
    if (!isBehind && !this.#refusal(rule, visitor, token)) return undefined;
    return this.catchUp().then(() => {
      const refusal = this.#refusal(rule, visitor, token);
      return rule === "handler" ? undefined : refusal;
    });
  }

  /** Applies what the cluster has committed, if a quorum can be reached. Never rejects. */
  async catchUp(): Promise<void> {
    const mayFindLeader = this.#backend.expectsLeader || performance.now() - this.#startedAtMs < LEADERLESS_GRACE_MS;
    if (mayFindLeader) await this.#backend.node.read(() => {}, CATCH_UP).catch(() => {});
  }

  /** The same routes, each behind its rule. */
  guard(routes: Routes): Routes {
    const guarded =
      (path: string, route: Route): Route =>
      async (request) => {
        const metadata = (name: string): string | undefined => request.header(name);
        const refusal = await this.admit(path, { commonName: request.commonName, metadata });
        return refusal ? failureReply(refusal) : route(request);
      };
    return Object.fromEntries(Object.entries(routes).map(([path, route]) => [path, guarded(path, route)]));
  }

  #refusal(rule: Rule, visitor: Visitor, token: string | undefined): EtcdError | undefined {
    const { auth } = this.#backend.machine.state;
    if (token !== undefined) visitor.identity = auth.isEnabled ? this.#tokens.identify(auth, token) : UNVERIFIED;
    try {
      const rights = this.#backend.rightsOf(visitor);
      if (rule === "root") rights?.checkRoot();
      return undefined;
    } catch (error) {
      if (error instanceof EtcdError) return error;
      throw error;
    }
  }
}
