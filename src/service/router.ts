// service/ is what a server needs whatever its state machine is: listeners (net/), the transports (grpc/, http/ and
// gateway/), limits on clients, probes, metrics and the dashboard's routes. It imports nothing from server/ or kv/. A
// server hands it a table of methods, which see protobuf bytes and a `Call` (call.ts).
//
// - Every RPC enters through `Router.open`, whichever transport carried it, so all are limited and counted alike.
// - The requests and responses that a member holds for its clients are counted in `ClientMemory`. Past its limit, new
//   calls are refused and not queued.
// - An error that a handler throws ends that call, and never reaches the transport.

import { performance } from "node:perf_hooks";
import { noBytes } from "../base/bytes.ts";
import type { Logger } from "../base/logger.ts";
import { systemClock } from "../node/clock.ts";
import { EtcdError, etcdErrors, StatusCode } from "../protocol/errors.ts";
import { HeldReceiver } from "./held-receiver.ts";
import { CallCounts } from "./metrics/call-counts.ts";
import {
  type Call,
  type Failure,
  type Method,
  type Methods,
  type Receiver,
  type StreamMethod,
  type UnaryMethod,
  unknownMethod,
} from "./call.ts";
import type { Accounts, ClientMemory } from "./client-memory.ts";
import { BUSY, failCall, NOT_CAUGHT_UP } from "./failures.ts";
import { MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES } from "./limits.ts";
import { RequestLog, type RequestLogOptions } from "./request-log.ts";

/** What a call holds besides its request while it waits. */
const CALL_BYTES = 2048;

/** Decides whether a call may reach its handler. */
export interface Admission {
  /** Undefined lets the call in at once. A promise holds it, and resolves with the refusal if there is one. */
  admit(path: string, call: Call): Promise<Failure | undefined> | undefined;
  /** Calls `listener` whenever the member's state can no longer be served, because it has started to catch up. */
  onFallingBehind(listener: () => void): void;
}

export interface RouterOptions {
  readonly methods: Methods;
  readonly hasLeader: () => boolean;
  readonly memory: ClientMemory;
  /** Called as calls start and streams end, since a burst of them can fill one turn of the event loop for seconds. */
  readonly sendHeartbeats?: () => void;
  /** Without it, anyone may call anything. */
  readonly gate?: Admission | undefined;
  readonly maxRequestBytes?: number | undefined;
  readonly requestLog?: RequestLogOptions | undefined;
  readonly logger: Logger;
}

/** What a transport needs of the router. */
export interface CallEntry extends Pick<Router, "maxMessageBytes" | "sendHeartbeats" | "open" | "endStreams"> {
  readonly memory: Accounts;
}

type CountedMethod = Method & { readonly path: string; readonly counts: CallCounts };

/** The one way in for every transport, and so the place for rules that hold for all calls. */
export class Router {
  /** A transport refuses a larger message without reading it. */
  readonly maxMessageBytes: number;
  /** By path. */
  readonly counts: ReadonlyMap<string, CallCounts>;
  readonly memory: ClientMemory;
  readonly sendHeartbeats: (() => void) | undefined;
  readonly #methods: ReadonlyMap<string, CountedMethod>;
  readonly #gate: Admission | undefined;
  readonly #hasLeader: () => boolean;
  readonly #logger: Logger;
  readonly #requestLog: RequestLog;
  readonly #streams = new Map<Call, CountedMethod>();
  #isStopping = false;

  constructor({
    methods,
    hasLeader,
    memory,
    sendHeartbeats,
    gate,
    maxRequestBytes = MAX_REQUEST_BYTES,
    requestLog,
    logger,
  }: RouterOptions) {
    this.maxMessageBytes = maxRequestBytes + (MAX_MESSAGE_BYTES - MAX_REQUEST_BYTES);
    this.#methods = new Map(
      Object.entries(methods).map(([path, method]) => [path, { ...method, path, counts: new CallCounts() }]),
    );
    this.counts = new Map([...this.#methods].map(([path, { counts }]) => [path, counts]));
    this.memory = memory;
    this.sendHeartbeats = sendHeartbeats;
    this.#gate = gate;
    this.#hasLeader = hasLeader;
    this.#logger = logger;
    this.#requestLog = new RequestLog(logger, requestLog);
    gate?.onFallingBehind(() => {
      for (const [call, method] of this.#streams) if (method.endsWhenBehind) call.end(NOT_CAUGHT_UP);
    });
  }

  get methods(): { readonly path: string; readonly isUnary: boolean }[] {
    return [...this.#methods].map(([path, method]) => ({ path, isUnary: "unary" in method }));
  }

  /** Returns undefined if it has refused the call. The receiver never throws. */
  open(path: string, call: Call): Receiver | undefined {
    this.sendHeartbeats?.();
    const method = this.#methods.get(path);
    if (!method) call.end(unknownMethod(path));
    else if (!this.#hasLeader() && call.metadata("hasleader") === "true")
      refuse(call, method.counts, etcdErrors.noLeader);
    else if (method.whenOverloaded !== "admit" && !this.memory.admits())
      refuse(call, method.counts, method.whenOverloaded === "unavailable" ? BUSY : etcdErrors.tooManyRequests);
    else {
      const verdict = this.#gate?.admit(path, call);
      return verdict ? this.#hold(verdict, method, call) : this.#start(method, call);
    }
    return undefined;
  }

  /** Streams would never finish by themselves. This sends their clients, and any that come later, to another member. */
  endStreams(): void {
    this.#isStopping = true;
    for (const call of this.#streams.keys()) call.end(etcdErrors.stopped);
  }

  #hold(verdict: Promise<Failure | undefined>, method: CountedMethod, call: Call): Receiver {
    const decided = verdict.then((refusal) => (): Receiver | undefined => {
      if (!refusal) return this.#start(method, call);
      refuse(call, method.counts, refusal);
      return undefined;
    });
    return new HeldReceiver(call, "unary" in method, this.memory, decided);
  }

  #start(method: CountedMethod, call: Call): Receiver | undefined {
    if ("unary" in method) return new UnaryReceiver(method, this.memory, call, this.#logger, this.#requestLog);
    if (!this.#isStopping) return this.#openStream(method, call);
    refuse(call, method.counts, etcdErrors.stopped);
    return undefined;
  }

  #openStream(method: CountedMethod & StreamMethod, call: Call): Receiver | undefined {
    const { stream: open, counts } = method;
    let code: number | undefined;
    const guard = <Result>(step: () => Result): Result | undefined => {
      try {
        return step();
      } catch (error) {
        code ??= error instanceof EtcdError ? error.code : StatusCode.internal;
        failCall(call, error, this.#logger);
        return undefined;
      }
    };
    const receiver = guard(() => open(call));
    counts.started++;
    if (!receiver) {
      counts.handled[code!]!++;
      return undefined;
    }
    this.#streams.set(call, method);
    const cancelDeadline =
      call.timeoutMs === undefined
        ? undefined
        : systemClock.after(call.timeoutMs, () => call.end(etcdErrors.deadlineExceeded));
    let hasRequest = false;
    let heldBytes = 0;
    return {
      message: (request) => {
        // A call such as Lock keeps its one request for as long as it lasts.
        if (!hasRequest) {
          hasRequest = true;
          const bytes = CALL_BYTES + request.length;
          // Charged to the connection, or idle streams could fill the memory and never count as enough to be closed.
          if (call.hold) call.hold.keep(bytes);
          else {
            heldBytes = bytes;
            this.memory.chargeRequest(bytes);
          }
        }
        guard(() => receiver.message(request));
      },
      finished: () => guard(() => receiver.finished()),
      drained: () => guard(() => receiver.drained?.()),
      ended: (error) => void (code ??= error?.code ?? StatusCode.ok),
      closed: () => {
        this.sendHeartbeats?.();
        counts.handled[code ?? StatusCode.canceled]!++;
        this.memory.refundRequest(heldBytes);
        this.#streams.delete(call);
        cancelDeadline?.();
        guard(() => receiver.closed?.());
      },
    };
  }
}

function refuse(call: Call, counts: CallCounts, failure: Failure): void {
  counts.started++;
  counts.handled[failure.code]!++;
  call.end(failure);
}

/** Runs the handler on the first message, without waiting for the end of the request, and ignores any others. */
class UnaryReceiver implements Receiver {
  hasRequest = false;
  readonly #method: CountedMethod & UnaryMethod;
  readonly #memory: ClientMemory;
  readonly #call: Call;
  readonly #logger: Logger;
  readonly #requestLog: RequestLog;
  #request = noBytes;
  #startedAtMs = 0;
  /** Zero unless the handler is at work. */
  #heldBytes = 0;

  constructor(
    method: CountedMethod & UnaryMethod,
    memory: ClientMemory,
    call: Call,
    logger: Logger,
    requestLog: RequestLog,
  ) {
    this.#method = method;
    this.#requestLog = requestLog;
    this.#memory = memory;
    this.#call = call;
    this.#logger = logger;
  }

  message(request: Uint8Array): void {
    if (this.hasRequest) return;
    this.hasRequest = true;
    this.#startedAtMs = performance.now();
    this.#request = request;
    this.#method.counts.started++;
    this.#heldBytes = CALL_BYTES + request.length;
    this.#memory.chargeRequest(this.#heldBytes);
    try {
      this.#method.unary(request, this.#call);
    } catch (error) {
      failCall(this.#call, error, this.#logger);
    }
  }

  finished(): void {
    if (!this.hasRequest) this.#call.end({ code: StatusCode.internal, message: "grpc: the request has no message" });
  }

  ended(error: Failure | undefined): void {
    if (this.#heldBytes === 0) return;
    this.#memory.refundRequest(this.#heldBytes);
    this.#heldBytes = 0;
    const { path, counts } = this.#method;
    const durationMs = performance.now() - this.#startedAtMs;
    counts.handled[error?.code ?? StatusCode.ok]!++;
    counts.durations.record(durationMs);
    if (error) counts.failedDurations.record(durationMs);
    this.#requestLog.note(path, this.#call, this.#request, durationMs, error);
    // The stream may outlast the call, and the request no longer counts towards any limit.
    this.#request = noBytes;
  }
}
