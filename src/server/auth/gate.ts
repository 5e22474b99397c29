import { performance } from "node:perf_hooks";
import { UNVERIFIED } from "../../kv/auth/identity.ts";
import { EtcdError, etcdErrors } from "../../protocol/errors.ts";
import type { Backend } from "../backend.ts";
import type { Call, Caller, MetadataName } from "../../service/call.ts";
import { NOT_CAUGHT_UP } from "../../service/failures.ts";
import { failureReply } from "../../service/gateway/etcd-dialect.ts";
import type { Route, Routes } from "../../service/http/routes.ts";
import { LEADERLESS_GRACE_MS, REQUEST_TIMEOUT_MS } from "../../service/limits.ts";
import type { Admission } from "../../service/router.ts";
import { SHORT_WAIT, CHECKED_LOCALLY, type Rule, ruleFor } from "./rules.ts";
import type { Tokens } from "./tokens.ts";
import { WaitingRoom } from "../../service/waiting-room.ts";

/** After this long, a member that may be cut off goes by what it knows. */
const CATCH_UP = { timeoutMs: 1000 };

/** A member that has just started usually catches up within this time, and can then give a full answer. */
const EARLY_ANSWER_MS = 200;

type Incoming = Caller & Pick<Call, "metadata" | "timeoutMs">;

/** Holds calls until the member has caught up, finds out who is calling, and turns away those whom a rule excludes. */
export class Gate implements Admission {
  readonly #backend: Backend;
  readonly #tokens: Tokens;
  readonly #room: WaitingRoom;
  readonly #startedAtMs = performance.now();

  constructor(backend: Backend, tokens: Tokens) {
    this.#backend = backend;
    this.#tokens = tokens;
    this.#room = new WaitingRoom(backend.node);
  }

  /**
   * Sets the caller's `identity`, and returns undefined to let it in. This member may be behind, so it catches up
   * before it refuses: the promise then resolves with the refusal, if there still is one.
   */
  admit(path: string, caller: Incoming): Promise<EtcdError | undefined> | undefined {
    if (this.#room.isOpen) return this.#authorize(path, caller);
    if (ruleFor(path) === "always") return undefined;
    const maxWaitMs = SHORT_WAIT.has(path) ? CATCH_UP.timeoutMs : REQUEST_TIMEOUT_MS;
    const { timeoutMs = Infinity } = caller;
    const refusal = timeoutMs <= maxWaitMs ? etcdErrors.deadlineExceeded : NOT_CAUGHT_UP;
    return this.#room
      .wait(Math.min(timeoutMs, maxWaitMs))
      .then((isReadable) => (isReadable ? this.#authorize(path, caller) : refusal));
  }

  /** Calls `listener` when a member that served its old state, for want of a quorum, finds one and starts to catch up. */
  onFallingBehind(listener: () => void): void {
    const { node } = this.#backend;
    // The member settles `isReadable` after it has told of the leader.
    node.on("leader", () => queueMicrotask(() => node.isReadable || listener()));
  }

  /** Applies what the cluster has committed, if a quorum can be reached. Never rejects. */
  async catchUp(): Promise<void> {
    const mayFindLeader =
      this.#backend.leader.isExpected || performance.now() - this.#startedAtMs < LEADERLESS_GRACE_MS;
    if (mayFindLeader) await this.#backend.node.read(() => {}, CATCH_UP).catch(() => {});
  }

  /** The same routes, each behind its rule. Until the member has caught up, a route in `early` answers anyone instead. */
  guard(routes: Routes, early: Routes): Routes {
    const guarded =
      (path: string, route: Route): Route =>
      async (request) => {
        if (early[path] && !this.#room.isOpen) await this.#room.wait(EARLY_ANSWER_MS);
        if (early[path] && !this.#backend.node.isReadable) return early[path](request);
        const metadata = (name: MetadataName): string | undefined => request.header(name);
        const refusal = await this.admit(path, { commonName: request.commonName, metadata, timeoutMs: undefined });
        return refusal ? failureReply(refusal) : route(request);
      };
    return Object.fromEntries(Object.entries(routes).map(([path, route]) => [path, guarded(path, route)]));
  }

  #authorize(path: string, caller: Incoming): Promise<EtcdError | undefined> | undefined {
    const { auth } = this.#backend.machine.state;
    const token = caller.metadata("token") || caller.metadata("authorization")?.replace(/^Bearer /i, "") || undefined;
    if (!auth.isEnabled && token === undefined) return undefined;
    const rule = ruleFor(path);
    if (rule === "always" || rule === "anyone") return undefined;
    const mayBeBehind = CHECKED_LOCALLY.has(path) || (token !== undefined && this.#tokens.isAhead(auth, token));
    if (!mayBeBehind && !this.#refusal(rule, caller, token)) return undefined;
    return this.catchUp().then(() => {
      if (!this.#backend.node.isReadable) return NOT_CAUGHT_UP;
      const refusal = this.#refusal(rule, caller, token);
      return rule === "handler" ? undefined : refusal;
    });
  }

  #refusal(rule: Rule, caller: Incoming, token: string | undefined): EtcdError | undefined {
    const { auth } = this.#backend.machine.state;
    if (token !== undefined) caller.identity = auth.isEnabled ? this.#tokens.identify(auth, token) : UNVERIFIED;
    try {
      const rights = this.#backend.rightsOf(caller);
      if (rule === "root") rights?.checkRoot();
      return undefined;
    } catch (error) {
      if (error instanceof EtcdError) return error;
      throw error;
    }
  }
}
