import type { ByteReader } from "../../base/bytes.ts";
import { etcdErrors } from "../../protocol/errors.ts";
import { type Call, type CallHold, type Failure, METADATA_NAMES, type MetadataName, type Receiver } from "../call.ts";
import { STREAM_BYTES } from "../client-memory.ts";
import type { Router } from "../router.ts";
import { detached, type Steps } from "./link.ts";
import { callerLayout, failureLayout, type RelayedCaller, type Setup, Step } from "./messages.ts";
import { Window } from "./window.ts";

/** A longer response may pass the limits on JSON, which only the front end finds out. */
const MAX_SURE_JSON_BYTES = 16 * 1024;

/** What the calls of one front end share. */
interface Shared {
  readonly link: Steps;
  readonly router: Router;
  /** A call is in here until one side has told the other that it is over. */
  readonly calls: Map<number, RelayedCall>;
}

/** The member's transport for what a front end passes on. These calls enter the router like any other. */
export class RelayedCalls {
  readonly #shared: Shared;
  readonly #methods: Setup["methods"];
  #caller!: RelayedCaller;

  constructor(link: Steps, router: Router, methods: Setup["methods"]) {
    this.#shared = { link, router, calls: new Map() };
    this.#methods = methods;
  }

  /** The call may have ended while the step was on its way. */
  onStep(step: Step, id: number, fields: ByteReader): void {
    if (step === Step.open) return this.#open(id, fields);
    const call = this.#shared.calls.get(id);
    if (step === Step.message) {
      const request = fields.bytes();
      call?.deliver(request);
    } else if (step === Step.caller) this.#caller = callerLayout.read(fields);
    else if (step === Step.end) {
      const failure = failureLayout.read(fields);
      call?.end(failure);
    } else if (step === Step.taken) {
      const bytes = fields.uint();
      if (call?.window?.taken(bytes)) call.receiver?.drained?.();
    } else if (step === Step.arriving) call?.onArriving?.();
    else if (step === Step.finished) call?.receiver?.finished();
    else call?.close();
  }

  /** The front end has gone, and its clients with it. */
  closeAll(): void {
    for (const call of this.#shared.calls.values()) call.close();
  }

  #open(id: number, fields: ByteReader): void {
    const { path, isUnary } = this.#methods[fields.uint()]!;
    const timeout = fields.uint();
    const Kind = this.#caller.transport === "grpc" ? RelayedGrpcCall : RelayedCall;
    const call = new Kind(this.#shared, id, this.#caller, timeout === 0 ? undefined : (timeout - 1) / 1000, isUnary);
    this.#shared.calls.set(id, call);
    call.receiver = this.#shared.router.open(path, call);
    if (call.isReleased) call.close();
  }
}

class RelayedCall implements Call, CallHold {
  readonly timeoutMs: number | undefined;
  readonly commonName: string | undefined;
  readonly window: Window | undefined;
  sentBytes = 0;
  isReleased = false;
  onArriving: (() => void) | undefined;
  receiver: Receiver | undefined;
  protected readonly shared: Shared;
  protected readonly id: number;
  readonly #caller: RelayedCaller;
  /** The handler is done, and the call is not counted until the front end has said how it ended. */
  #hasSucceeded = false;

  constructor(shared: Shared, id: number, caller: RelayedCaller, timeoutMs: number | undefined, isUnary: boolean) {
    this.timeoutMs = timeoutMs;
    this.commonName = caller.commonName;
    this.window = isUnary ? undefined : new Window(shared.link, id);
    this.shared = shared;
    this.id = id;
    this.#caller = caller;
  }

  get hold(): CallHold {
    return this;
  }

  get isMemoryShort(): boolean {
    return this.shared.router.memory.isShort;
  }

  get remoteAddress(): string | undefined {
    return this.#caller.remoteAddress;
  }

  metadata(name: MetadataName): string | undefined {
    return this.#caller.metadata[METADATA_NAMES.indexOf(name)];
  }

  keep(bytes: number): void {
    if (!this.isReleased) this.shared.link.step(Step.keep, this.id).float64(bytes);
  }

  deliver(request: Uint8Array): void {
    // The rule of `Hold.input`. The front end has applied it too, but hears only later that the memory is full.
    if (request.length > STREAM_BYTES && !this.shared.router.memory.admits())
      return this.end(etcdErrors.tooManyRequests);
    this.receiver?.message(this.window ? detached(request) : request);
    this.window?.received(request.length);
  }

  send(head: Uint8Array, body: Uint8Array): boolean {
    const bytes = head.length + body.length;
    this.sentBytes += bytes;
    if (this.isReleased) return false;
    this.shared.link.step(Step.message, this.id).uint(bytes).raw(head).raw(body);
    return this.window?.sent(bytes) ?? true;
  }

  pause(): void {
    this.window?.hold();
  }

  resume(): void {
    this.window?.release();
  }

  end(error?: Failure): void {
    if (!error && !this.#hasSucceeded && this.#mayYetFail) {
      this.#hasSucceeded = true;
      return void this.shared.link.step(Step.succeeded, this.id);
    }
    this.receiver?.ended?.(error);
    if (this.isReleased) return;
    failureLayout.write(this.shared.link.step(Step.end, this.id), error);
    this.close();
  }

  close(): void {
    const { receiver } = this;
    this.isReleased = true;
    this.shared.calls.delete(this.id);
    if (this.#hasSucceeded) receiver?.ended?.(undefined);
    // A unary call whose client has left goes on, and its receiver has yet to hear of its end.
    if (!receiver?.closed) return;
    this.receiver = undefined;
    receiver.closed();
  }

  get #mayYetFail(): boolean {
    return (
      this.sentBytes > MAX_SURE_JSON_BYTES && this.#caller.transport === "json" && !this.window && !this.isReleased
    );
  }
}

class RelayedGrpcCall extends RelayedCall {
  sendInParts(head: Uint8Array, bodyBytes: number): (part: Uint8Array) => boolean {
    const { link } = this.shared;
    if (!this.isReleased) link.step(Step.head, this.id).bytes(head).uint(bodyBytes);
    return (part) => {
      if (this.isReleased) return false;
      link.step(Step.part, this.id).bytes(part);
      return this.window?.sent(part.length) ?? true;
    };
  }
}
