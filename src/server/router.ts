import { performance } from "node:perf_hooks";
import type { Logger } from "../base/logger.ts";
import { etcdErrors, StatusCode } from "../kv/errors.ts";
import type { Call, Method, Methods, Receiver } from "./call.ts";
import { failCall } from "./failures.ts";
import { Histogram } from "./histogram.ts";
import { MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES } from "./limits.ts";

export interface RouterOptions {
  readonly methods: Methods;
  readonly hasLeader: () => boolean;
  readonly maxRequestBytes?: number | undefined;
  readonly logger: Logger;
}

/** The one way in for every transport, and so the place for rules that hold for all calls. */
export class Router {
  /** A transport refuses a larger message without reading it. */
  readonly maxMessageBytes: number;
  /** By path: how long unary calls took, from their request to their end. */
  readonly durations: ReadonlyMap<string, Histogram>;
  readonly #methods: ReadonlyMap<string, Method & { readonly durations: Histogram }>;
  readonly #hasLeader: () => boolean;
  readonly #logger: Logger;
  readonly #streams = new Set<Call>();

  constructor({ methods, hasLeader, maxRequestBytes = MAX_REQUEST_BYTES, logger }: RouterOptions) {
    this.maxMessageBytes = maxRequestBytes + (MAX_MESSAGE_BYTES - MAX_REQUEST_BYTES);
    this.#methods = new Map(
      Object.entries(methods).map(([path, method]) => [path, { ...method, durations: new Histogram() }]),
    );
    this.durations = new Map([...this.#methods].map(([path, { durations }]) => [path, durations]));
    this.#hasLeader = hasLeader;
    this.#logger = logger;
  }

  /** Returns undefined if it has refused the call. The receiver never throws. */
  open(path: string, call: Call): Receiver | undefined {
    const method = this.#methods.get(path);
    if (!method) call.end({ code: StatusCode.unimplemented, message: `unknown method ${path.slice(0, 200)}` });
    else if (!this.#hasLeader() && call.metadata("hasleader") === "true") call.end(etcdErrors.noLeader);
    else if ("unary" in method) return new UnaryReceiver(method.unary, method.durations, call, this.#logger);
    else return this.#openStream(method.stream, call);
    return undefined;
  }

  /** Streams would never finish by themselves. This sends their clients to another member. */
  endStreams(): void {
    for (const call of this.#streams) call.end(etcdErrors.stopped);
  }

  #openStream(open: (call: Call) => Receiver, call: Call): Receiver | undefined {
    const guard = <Result>(step: () => Result): Result | undefined => {
      try {
        return step();
      } catch (error) {
        failCall(call, error, this.#logger);
        return undefined;
      }
    };
    const receiver = guard(() => open(call));
    if (!receiver) return undefined;
    this.#streams.add(call);
    return {
      message: (request) => guard(() => receiver.message(request)),
      finished: () => guard(() => receiver.finished()),
      drained: () => guard(() => receiver.drained?.()),
      closed: () => {
        this.#streams.delete(call);
        guard(() => receiver.closed?.());
      },
    };
  }
}

/** Runs the handler on the first message, without waiting for the end of the request, and ignores any others. */
class UnaryReceiver implements Receiver {
  readonly #handle: (request: Uint8Array, call: Call) => void;
  readonly #durations: Histogram;
  readonly #call: Call;
  readonly #logger: Logger;
  #hasRequest = false;
  #startedAtMs = 0;

  constructor(handle: (request: Uint8Array, call: Call) => void, durations: Histogram, call: Call, logger: Logger) {
    this.#handle = handle;
    this.#durations = durations;
    this.#call = call;
    this.#logger = logger;
  }

  message(request: Uint8Array): void {
    if (this.#hasRequest) return;
    this.#hasRequest = true;
    this.#startedAtMs = performance.now();
    try {
      this.#handle(request, this.#call);
    } catch (error) {
      failCall(this.#call, error, this.#logger);
    }
  }

  finished(): void {
    if (!this.#hasRequest) this.#call.end({ code: StatusCode.internal, message: "grpc: the request has no message" });
  }

  ended(): void {
    if (this.#hasRequest) this.#durations.record(performance.now() - this.#startedAtMs);
  }
}
