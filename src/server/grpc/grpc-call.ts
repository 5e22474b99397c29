import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerHttp2Stream } from "node:http2";
import { StatusCode } from "../../kv/errors.ts";
import { type Call, type Failure, parseTimeoutMs, type Receiver } from "../call.ts";
import type { Router } from "../router.ts";
import { Deframer, frame } from "./framing.ts";

const RESPONSE_HEADERS = { ":status": 200, "content-type": "application/grpc" };
const WITH_TRAILERS = { waitForTrailers: true, sendDate: false };
const WITHOUT_BODY = { endStream: true, sendDate: false };
const OK_TRAILERS = { "grpc-status": "0" };

/** Serves one HTTP/2 stream as a gRPC call. */
export function serveStream(
  router: Router,
  stream: ServerHttp2Stream,
  headers: IncomingHttpHeaders,
  commonName: string | undefined,
): void {
  const call = new GrpcCall(stream, headers, commonName);
  if (Number.isNaN(call.timeoutMs)) return call.end({ code: StatusCode.internal, message: "malformed grpc-timeout" });
  const receiver = router.open(headers[":path"] ?? "", call);
  if (receiver) call.receive(receiver, router.maxMessageBytes);
}

class GrpcCall implements Call {
  readonly timeoutMs: number | undefined;
  readonly commonName: string | undefined;
  readonly #stream: ServerHttp2Stream;
  readonly #headers: IncomingHttpHeaders;
  #receiver: Receiver | undefined;
  #isEnded = false;
  #wasPaused = false;

  constructor(stream: ServerHttp2Stream, headers: IncomingHttpHeaders, commonName: string | undefined) {
    this.#stream = stream;
    this.#headers = headers;
    this.commonName = commonName;
    this.timeoutMs = parseTimeoutMs(this.metadata("grpc-timeout"));
  }

  metadata(name: string): string | undefined {
    const value = this.#headers[name];
    return typeof value === "string" ? value : value?.[0];
  }

  receive(receiver: Receiver, maxMessageBytes: number): void {
    const stream = this.#stream;
    const deframer = new Deframer(maxMessageBytes);
    this.#receiver = receiver;
    stream.on("data", (chunk: Buffer) => {
      const failure = this.#isEnded ? undefined : deframer.push(chunk, this);
      if (failure) this.end(failure);
    });
    stream.on("end", () => {
      if (deframer.isMidMessage) this.end({ code: StatusCode.internal, message: "grpc: the message is cut short" });
      else if (this.#isOpen()) receiver.finished();
    });
    if (receiver.drained) stream.on("drain", () => this.#receiver?.drained!());
    if (receiver.closed) stream.on("close", () => this.#release());
    if (this.#isEnded) this.#release();
  }

  /** One chunk can hold more messages after the one that ended the call. */
  message(request: Uint8Array): void {
    this.#receiver?.message(request);
  }

  send(head: Uint8Array, body: Uint8Array): boolean {
    if (!this.#isOpen()) return false;
    if (!this.#stream.headersSent) this.#stream.respond(RESPONSE_HEADERS, WITH_TRAILERS);
    return this.#stream.write(frame(head, body));
  }

  pause(): void {
    if (this.#isEnded) return;
    this.#wasPaused = true;
    this.#stream.pause();
  }

  resume(): void {
    this.#stream.resume();
  }

  end(error?: Failure): void {
    this.#receiver?.ended?.();
    if (!this.#isOpen()) return;
    this.#isEnded = true;
    const stream = this.#stream;
    const trailers = error ? trailersFor(error) : OK_TRAILERS;
    if (stream.headersSent) stream.on("wantTrailers", () => stream.sendTrailers(trailers)).end();
    else stream.respond({ ...RESPONSE_HEADERS, ...trailers }, WITHOUT_BODY);
    // Unread input would keep a paused stream from ever closing.
    if (this.#wasPaused) stream.resume();
    // The stream itself stays until the client closes its side, which it need never do.
    this.#release();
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
