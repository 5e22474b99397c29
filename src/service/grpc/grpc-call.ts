import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerHttp2Stream } from "node:http2";
import { etcdErrors, StatusCode } from "../../protocol/errors.ts";
import { destroySoon } from "../../node/destroy-soon.ts";
import { type Call, type Failure, parseTimeoutMs, type Receiver } from "../call.ts";
import type { Hold } from "../client-memory.ts";
import type { CallEntry } from "../router.ts";
import { Deframer, frame, frameWithout } from "../../protocol/framing.ts";
import { inflate } from "./gzip.ts";

const RESPONSE_HEADERS = { ":status": 200, "content-type": "application/grpc" };
const WITH_TRAILERS = { waitForTrailers: true, sendDate: false };
const WITHOUT_BODY = { endStream: true, sendDate: false };
const OK_TRAILERS = { "grpc-status": "0" };
/** Lets the largest request arrive without a round trip. It is also what a stream that is not being read can take in. */
export const STREAM_WINDOW_BYTES = 2 * 1024 * 1024;
/** A larger body is not copied, since many watchers may share it. */
export const MAX_COPIED_BYTES = 4096;

/** Serves one HTTP/2 stream as a gRPC call. */
export function serveStream(
  router: CallEntry,
  stream: ServerHttp2Stream,
  headers: IncomingHttpHeaders,
  commonName: string | undefined,
  hold: Hold,
): void {
  const call = new GrpcCall(stream, headers, commonName, hold);
  if (Number.isNaN(call.timeoutMs)) return call.end({ code: StatusCode.internal, message: "malformed grpc-timeout" });
  const receiver = router.open(headers[":path"] ?? "", call);
  if (receiver) call.receive(receiver, router);
}

/** After a reset without an error code, Node keeps a stream until its input is read, which a paused one's never is. */
export function destroyOnReset(stream: ServerHttp2Stream): void {
  stream.on("aborted", () => destroySoon(stream));
}

class GrpcCall implements Call {
  readonly timeoutMs: number | undefined;
  readonly commonName: string | undefined;
  readonly hold: Hold;
  sentBytes = 0;
  onArriving: (() => void) | undefined;
  compressed: ((packed: Uint8Array) => void) | undefined;
  readonly #stream: ServerHttp2Stream;
  readonly #headers: IncomingHttpHeaders;
  #receiver: Receiver | undefined;
  #deframer: Deframer | undefined;
  #isEnded = false;
  #isPaused = false;
  /** What has been unpacked for a paused receiver, which the window does not bound. */
  #inflatedBytes = 0;

  constructor(stream: ServerHttp2Stream, headers: IncomingHttpHeaders, commonName: string | undefined, hold: Hold) {
    this.hold = hold;
    this.#stream = stream;
    this.#headers = headers;
    this.commonName = commonName;
    this.timeoutMs = parseTimeoutMs(this.metadata("grpc-timeout"));
    stream.on("close", () => {
      hold.release();
      // A unary call's receiver has yet to hear of its end.
      if (this.#receiver?.closed) this.#release();
    });
  }

  get remoteAddress(): string | undefined {
    return this.hold.remoteAddress;
  }

  metadata(name: string): string | undefined {
    const value = this.#headers[name];
    return typeof value === "string" ? value : value?.[0];
  }

  receive(receiver: Receiver, router: CallEntry): void {
    const stream = this.#stream;
    const deframer = (this.#deframer = new Deframer(router.maxMessageBytes));
    if (this.#headers["grpc-encoding"] === "gzip") this.compressed = (packed) => this.#inflate(packed, router);
    this.#receiver = receiver;
    stream.on("data", (chunk: Buffer) => {
      const failure = this.#isEnded || receiver.hasRequest ? undefined : deframer.push(chunk, this);
      if (failure && !receiver.hasRequest) this.end(failure);
      if (!this.#holdInput()) this.end(etcdErrors.tooManyRequests);
      if (deframer.isMidMessage) this.onArriving?.();
    });
    stream.on("end", () => {
      const isCutShort = deframer.isMidMessage && !receiver.hasRequest;
      if (isCutShort) this.end({ code: StatusCode.internal, message: "grpc: the message is cut short" });
      else if (this.#isOpen()) receiver.finished();
    });
    if (receiver.drained) stream.on("drain", () => this.#onDrain());
    if (receiver.closed) destroyOnReset(stream);
    if (this.#isEnded) this.#release();
  }

  /** One chunk can hold more messages after the one that ended the call. */
  message(request: Uint8Array): void {
    this.#receiver?.message(request);
  }

  send(head: Uint8Array, body: Uint8Array): boolean {
    this.sentBytes += head.length + body.length;
    return body.length > MAX_COPIED_BYTES ? this.sendInParts(head, body.length)(body) : this.#write(frame(head, body));
  }

  sendInParts(head: Uint8Array, bodyBytes: number): (part: Uint8Array) => boolean {
    this.#write(frameWithout(head, bodyBytes));
    return (part) => this.#write(part);
  }

  pause(): void {
    if (this.#isEnded) return;
    this.#isPaused = true;
    this.#stream.pause();
    this.#holdInput();
  }

  resume(): void {
    this.#isPaused = false;
    this.#inflatedBytes = 0;
    this.#stream.resume();
    this.#holdInput();
  }

  end(error?: Failure): void {
    this.#receiver?.ended?.(error);
    if (!this.#isOpen()) return;
    this.#isEnded = true;
    const stream = this.#stream;
    const trailers = error ? trailersFor(error) : OK_TRAILERS;
    if (stream.headersSent) stream.on("wantTrailers", () => stream.sendTrailers(trailers)).end();
    else stream.respond({ ...RESPONSE_HEADERS, ...trailers }, WITHOUT_BODY);
    // Unread input would keep a paused stream from ever closing.
    if (this.#isPaused) this.resume();
    this.#holdInput();
    // The stream itself stays until the client closes its side, which it need never do.
    this.#release();
  }

  #inflate(packed: Uint8Array, router: CallEntry): void {
    if (this.#isEnded || this.#receiver?.hasRequest) return;
    const request = inflate(packed, router);
    if ("code" in request) return this.end(request);
    this.message(request);
    if (this.#isPaused) this.#inflatedBytes += request.length;
  }

  #write(bytes: Uint8Array): boolean {
    if (!this.#isOpen()) return false;
    const stream = this.#stream;
    if (!stream.headersSent) stream.respond(RESPONSE_HEADERS, WITH_TRAILERS);
    const hasRoom = stream.write(bytes);
    if (!hasRoom) this.hold.output(stream.writableLength);
    return hasRoom;
  }

  #holdInput(): boolean {
    if (this.#isEnded || this.#receiver?.hasRequest) this.#deframer?.discard();
    const unreadBytes = this.#isPaused ? STREAM_WINDOW_BYTES + this.#inflatedBytes : 0;
    return this.hold.input((this.#deframer?.heldBytes ?? 0) + unreadBytes);
  }

  #onDrain(): void {
    this.hold.output(0);
    this.#receiver?.drained!();
  }

  #release(): void {
    const receiver = this.#receiver;
    this.#receiver = undefined;
    receiver?.closed?.();
  }

  #isOpen(): boolean {
    return !this.#isEnded && !this.#stream.closed && !this.#stream.destroyed;
  }
}

function trailersFor({ code, message }: Failure): OutgoingHttpHeaders {
  const escaped = message.toWellFormed().replace(/[^ -$&-~]+/g, (run) => encodeURIComponent(run));
  return { "grpc-status": String(code), "grpc-message": escaped };
}
