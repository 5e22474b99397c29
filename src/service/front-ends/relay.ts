import { type ByteReader, noBytes } from "../../base/bytes.ts";
import { etcdErrors } from "../../protocol/errors.ts";
import { type Call, type Failure, METADATA_NAMES, type Receiver, unknownMethod } from "../call.ts";
import { MAX_COPIED_BYTES } from "../grpc/grpc-call.ts";
import type { CallEntry } from "../router.ts";
import { detached, type Steps } from "./link.ts";
import { callerLayout, failureLayout, type RelayedCaller, type Setup, Step } from "./messages.ts";
import type { ReportedMemory } from "./reported-memory.ts";
import { Window } from "./window.ts";

/** No timer can wait longer. */
const MAX_TIMEOUT_MS = 2 ** 31;

/** Stands in for the router in a front end. It decides nothing, and passes each step of a call to or from the member. */
export class Relay implements CallEntry {
  readonly maxMessageBytes: number;
  readonly memory: ReportedMemory;
  readonly sendHeartbeats = undefined;
  readonly #link: Steps;
  readonly #methods: ReadonlyMap<string, { readonly position: number; readonly isUnary: boolean }>;
  readonly #calls = new Map<number, RelayingReceiver>();
  #lastId = 0;
  #caller: RelayedCaller | undefined;

  constructor(link: Steps, { methods, maxMessageBytes }: Setup, memory: ReportedMemory) {
    this.maxMessageBytes = maxMessageBytes;
    this.memory = memory;
    this.#link = link;
    this.#methods = new Map(methods.map(({ path, isUnary }, position) => [path, { position, isUnary }]));
  }

  open(path: string, call: Call): Receiver | undefined {
    const method = this.#methods.get(path);
    if (!method || this.memory.isBackedUp) {
      call.end(method ? etcdErrors.tooManyRequests : unknownMethod(path));
      return undefined;
    }
    this.#introduce(call);
    const id = ++this.#lastId;
    const timeout = call.timeoutMs === undefined ? 0 : 1 + Math.ceil(1000 * Math.min(call.timeoutMs, MAX_TIMEOUT_MS));
    this.#link.step(Step.open, id).uint(method.position).uint(timeout);
    const receiver = new (method.isUnary ? RelayingReceiver : StreamReceiver)(this.#link, id, call, this.#calls);
    this.#calls.set(id, receiver);
    return receiver;
  }

  /** The member ends them, and their ends are passed on like any other. */
  endStreams(): void {}

  /** The call may have closed while the step was on its way. */
  onStep(step: Step, id: number, fields: ByteReader): void {
    const receiver = this.#calls.get(id);
    if (step === Step.message || step === Step.part) {
      const bytes = fields.bytes();
      // The transports copy a shorter message anyway.
      receiver?.respond(step, bytes.length > MAX_COPIED_BYTES || step === Step.part ? detached(bytes) : bytes);
    } else if (step === Step.end) {
      const failure = failureLayout.read(fields);
      this.#calls.delete(id);
      receiver?.call.end(failure);
    } else if (step === Step.succeeded) receiver?.call.end();
    else if (step === Step.head) {
      const [head, bodyBytes] = [fields.bytes(), fields.uint()];
      if (receiver) receiver.sendPart = receiver.call.sendInParts!(head, bodyBytes);
    } else if (step === Step.keep) {
      const bytes = fields.float64();
      receiver?.call.hold!.keep(bytes);
    } else {
      const bytes = fields.uint();
      if (receiver?.window?.taken(bytes)) receiver.call.resume();
    }
  }

  #introduce(call: Call): void {
    const { commonName, remoteAddress } = call;
    const transport = call.sendInParts ? "grpc" : "json";
    const last = this.#caller;
    if (
      last?.transport === transport &&
      last.remoteAddress === remoteAddress &&
      last.commonName === commonName &&
      METADATA_NAMES.every((name, position) => call.metadata(name) === last.metadata[position])
    )
      return;
    const metadata = METADATA_NAMES.map((name) => call.metadata(name));
    this.#caller = { transport, commonName, remoteAddress, metadata };
    callerLayout.write(this.#link.step(Step.caller, 0), this.#caller);
  }
}

/** For a unary call, which needs no flow control. */
class RelayingReceiver implements Receiver {
  readonly call: Call;
  hasRequest = false;
  window: Window | undefined;
  sendPart: ((part: Uint8Array) => boolean) | undefined;
  protected readonly link: Steps;
  protected readonly id: number;
  /** It is in here until one side has told the other that the call is over. */
  readonly #calls: Map<number, RelayingReceiver>;

  constructor(link: Steps, id: number, call: Call, calls: Map<number, RelayingReceiver>) {
    this.call = call;
    this.link = link;
    this.id = id;
    this.#calls = calls;
  }

  message(request: Uint8Array): void {
    if (!this.hasRequest) this.link.step(Step.message, this.id).bytes(request);
    this.hasRequest = true;
  }

  finished(): void {
    if (!this.hasRequest) this.link.step(Step.finished, this.id);
  }

  ended(error: Failure | undefined): void {
    if (this.#calls.delete(this.id)) failureLayout.write(this.link.step(Step.end, this.id), error);
  }

  closed(): void {
    if (this.#calls.delete(this.id)) this.link.step(Step.closed, this.id);
  }

  /** Returns whether the client can take more. */
  respond(step: Step, bytes: Uint8Array): boolean {
    return step === Step.part ? this.sendPart!(bytes) : this.call.send(noBytes, bytes);
  }
}

class StreamReceiver extends RelayingReceiver {
  override window: Window = new Window(this.link, this.id);

  constructor(link: Steps, id: number, call: Call, calls: Map<number, RelayingReceiver>) {
    super(link, id, call, calls);
    call.onArriving = () => link.step(Step.arriving, id);
  }

  override message(request: Uint8Array): void {
    this.link.step(Step.message, this.id).bytes(request);
    if (!this.window.sent(request.length)) this.call.pause();
  }

  drained(): void {
    this.window.release();
  }

  override respond(step: Step, bytes: Uint8Array): boolean {
    const hasRoom = super.respond(step, bytes);
    if (!hasRoom) this.window.hold();
    this.window.received(bytes.length);
    return hasRoom;
  }
}
