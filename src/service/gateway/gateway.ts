import { messageOf } from "../../base/errors.ts";
import { EtcdError, etcdErrors, StatusCode } from "../../protocol/errors.ts";
import { type Call, type Failure, messageTooLarge, parseTimeoutMs, type Receiver } from "../call.ts";
import type { Hold } from "../client-memory.ts";
import type { CallEntry } from "../router.ts";
import { BodySplitter } from "./body-splitter.ts";
import { headerOf, type HttpReply, type Request, type Response, sendReply } from "../http/exchange.ts";
import type { Dialect, Text } from "./dialect.ts";

/** A longer answer waits for its reader outside the heap. */
const MAX_TEXT_ANSWER = 16 * 1024;
const BODY_TIMEOUT_MS = 60_000;

/** Serves one HTTP request as a call through the router. */
export function serveGateway(
  router: CallEntry,
  dialect: Dialect,
  request: Request,
  response: Response,
  hold: Hold,
): void {
  const call = new GatewayCall(dialect, request, response, router, hold);
  if (Number.isNaN(call.timeoutMs)) {
    const message = `invalid grpc-timeout: ${headerOf(request, "grpc-timeout")}`;
    return sendReply(response, dialect.failure({ code: StatusCode.invalidArgument, message }));
  }
  const receiver = router.open(dialect.path, call);
  if (receiver) call.receive(receiver);
}

class GatewayCall implements Call {
  readonly timeoutMs: number | undefined;
  readonly commonName: string | undefined;
  readonly hold: Hold;
  sentBytes = 0;
  readonly #dialect: Dialect;
  readonly #request: Request;
  readonly #response: Response;
  readonly #router: CallEntry;
  #receiver: Receiver | undefined;
  #body: BodySplitter | undefined;
  #bodyTimer: NodeJS.Timeout | undefined;
  /** A single response waits for the end of the call, which decides its HTTP status. */
  #answer: HttpReply = { body: "{}" };
  #isEnded = false;

  constructor(dialect: Dialect, request: Request, response: Response, router: CallEntry, hold: Hold) {
    this.hold = hold;
    this.commonName = dialect.commonName;
    this.#dialect = dialect;
    this.#request = request;
    this.#response = response;
    this.#router = router;
    this.timeoutMs = parseTimeoutMs(headerOf(request, "grpc-timeout"));
  }

  get remoteAddress(): string | undefined {
    return this.hold.remoteAddress;
  }

  metadata(name: string): string | undefined {
    const plain = name === "authorization" ? headerOf(this.#request, name) : undefined;
    return plain ?? headerOf(this.#request, `grpc-metadata-${name}`);
  }

  receive(receiver: Receiver): void {
    this.#receiver = receiver;
    if (this.#isEnded) return this.#release();
    const { streamsRequests } = this.#dialect;
    const body = (this.#body = new BodySplitter(streamsRequests));
    // Room for base64 and for the names of the fields.
    const maxTextBytes = 2 * this.#router.maxMessageBytes;
    this.#request.on("data", (chunk: Buffer) => {
      if (this.#isEnded) return;
      for (const text of body.push(chunk)) this.#deliver(text);
      if (body.pendingBytes > maxTextBytes) this.end(messageTooLarge(body.pendingBytes, maxTextBytes));
      if (!this.hold.input(body.pendingBytes)) this.end(etcdErrors.tooManyRequests);
    });
    this.#request.on("end", () => {
      clearTimeout(this.#bodyTimer);
      if (!streamsRequests || body.pendingBytes > 0) this.#deliver(body.takeRest());
      this.hold.input(0);
      if (!this.#isEnded) this.#receiver?.finished();
    });
    if (receiver.drained) {
      this.#response.on("drain", () => {
        this.hold.output(0);
        this.#receiver?.drained!();
      });
    }
    this.#response.on("close", () => this.#release());
    // A response that waits behind another on its connection is not told when that closes.
    if (this.#response.socket === null) {
      const { socket } = this.#request;
      const release = (): void => this.#release();
      socket.setMaxListeners(0).on("close", release);
      this.#response.once("socket", () => socket.off("close", release));
    }
    if (streamsRequests) return;
    this.#bodyTimer = setTimeout(
      () => this.end({ code: StatusCode.deadlineExceeded, message: "the request's body did not arrive in time" }),
      BODY_TIMEOUT_MS,
    );
  }

  send(head: Uint8Array, body: Uint8Array): boolean {
    this.sentBytes += head.length + body.length;
    if (this.#isEnded) return false;
    let answer: Text;
    try {
      answer = this.#dialect.response(head, body);
    } catch (error) {
      this.end(failureOf(error, "cannot write the response as JSON"));
      return false;
    }
    const { status, text } = answer;
    if (this.#dialect.streamType) {
      // As bytes, so that what the client does not read waits outside the heap.
      const hasRoom = this.#stream(status).write(Buffer.from(text));
      if (!hasRoom) this.hold.output(this.#response.writableLength);
      return hasRoom;
    }
    this.#answer = { status, body: text.length > MAX_TEXT_ANSWER ? Buffer.from(text) : text };
    this.hold.output(text.length);
    return true;
  }

  pause(): void {
    if (!this.#isEnded) this.#request.pause();
  }

  resume(): void {
    this.#request.resume();
  }

  end(error?: Failure): void {
    this.#receiver?.ended?.(error);
    if (this.#isEnded) return;
    if (this.#dialect.streamType) this.#endStream(error);
    else if (error) sendReply(this.#response, this.#dialect.failure(error));
    else sendReply(this.#response, { type: "application/json", ...this.#answer });
    this.#release();
  }

  #deliver(text: string): void {
    if (this.#isEnded) return;
    let message: Uint8Array;
    try {
      message = this.#dialect.request(text);
    } catch (error) {
      return this.#reject(failureOf(error, "cannot read the request"));
    }
    if (message.length > this.#router.maxMessageBytes)
      return this.end(messageTooLarge(message.length, this.#router.maxMessageBytes));
    this.#receiver?.message(message);
  }

  #reject(failure: Failure): void {
    // etcd drops such a message silently, and leaves a watch's stream open for ever.
    if (this.#dialect.streamsRequests) return this.end(failure);
    // As in etcd, this has the form of a single call's failure even if responses would have streamed.
    this.#receiver?.ended?.(failure);
    sendReply(this.#response, this.#dialect.failure(failure));
    this.#release();
  }

  #endStream(failure: Failure | undefined): void {
    if (!failure) return void this.#stream(200).end();
    const { status, text } = this.#dialect.streamFailure(failure);
    this.#stream(status).end(text);
  }

  /** `status` counts only if nothing has been sent yet. */
  #stream(status: number): Response {
    const headers = { "content-type": this.#dialect.streamType, "cache-control": "no-store" };
    if (!this.#response.headersSent) this.#response.writeHead(status, headers);
    return this.#response;
  }

  #release(): void {
    const receiver = this.#receiver;
    this.#isEnded = true;
    // A unary call whose client has left goes on, and its receiver has yet to hear of its end.
    if (receiver?.closed) this.#receiver = undefined;
    clearTimeout(this.#bodyTimer);
    this.#body?.discard();
    this.hold.input(0);
    // The connection's next request lies behind the rest of this one.
    this.#request.resume();
    receiver?.closed?.();
  }
}

function failureOf(error: unknown, problem: string): Failure {
  return error instanceof EtcdError ? error : { code: StatusCode.internal, message: `${problem}: ${messageOf(error)}` };
}
