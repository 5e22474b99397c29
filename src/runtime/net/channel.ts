import { ByteReader, MalformedError, totalLength } from "../../base/bytes.ts";
import type { Cancel, Connection, Host } from "../../base/host.ts";
import { PieceWriter } from "../../base/piece-writer.ts";
import { checkMessage } from "./check-message.ts";
import { beginFrame, FrameReader, finishFrame } from "./frames.ts";
import { type Greeting, readGreeting, WIRE_FORMAT, writeGreeting } from "./greetings.ts";
import { type PeerMessage, peerMessageLayout } from "./messages.ts";

const MAX_GREETING_BYTES = 1024 * 1024;
const MAX_FRAME_BYTES = 128 * 1024 * 1024;
/** A frame is checked as a whole, so a long one would hold back its first messages. */
const FULL_FRAME_BYTES = 256 * 1024;
export const GREETING_TIMEOUT_MS = 3000;

export interface ChannelHandlers {
  message(message: PeerMessage): void;
  /** Bytes have arrived that complete no frame yet. */
  receiving(): void;
  closed(reason: string): void;
}

/** Messages over one connection: a greeting each way, then whatever each turn has to say, as one frame. */
export class Channel {
  /** Set by any bytes that arrive. */
  heard = false;
  /** The format of the greetings. An answer is given in the caller's. */
  format = WIRE_FORMAT;
  onTraffic: ((sentBytes: number, receivedBytes: number) => void) | undefined;
  readonly #host: Pick<Host, "crc32">;
  readonly #connection: Connection;
  readonly #frames: FrameReader;
  readonly #writer = new PieceWriter(16 * 1024);
  readonly #cancelTimeout: Cancel;
  #onGreeting: ((greeting: Greeting) => void) | undefined;
  #onClosed: (reason: string) => void;
  #onMessage: ((message: PeerMessage) => void) | undefined;
  #onReceiving: (() => void) | undefined;
  #isClosed = false;

  constructor(
    host: Pick<Host, "crc32" | "clock">,
    connection: Connection,
    handlers: { greeting(greeting: Greeting): void; closed(reason: string): void },
    timeoutMs = GREETING_TIMEOUT_MS,
  ) {
    this.#host = host;
    this.#connection = connection;
    this.#frames = new FrameReader(host.crc32, MAX_GREETING_BYTES);
    this.#onGreeting = (greeting) => handlers.greeting(greeting);
    this.#onClosed = (reason) => handlers.closed(reason);
    this.#cancelTimeout = host.clock.after(timeoutMs, () => this.close("no answer"));
    connection.attach({ data: (bytes) => this.#onData(bytes), closed: (reason) => this.close(reason) });
  }

  get authenticated(): boolean {
    return this.#connection.authenticated;
  }

  get namesHost(): Connection["namesHost"] {
    return this.#connection.namesHost;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  get queuedBytes(): number {
    return this.#connection.queuedBytes();
  }

  greet(greeting: Greeting): void {
    writeGreeting(beginFrame(this.#writer), greeting, this.format);
    this.flush();
  }

  /** Keeps the channel for messages. `closed` is called besides the handler given at first. */
  establish(handlers: ChannelHandlers): void {
    const onClosed = this.#onClosed;
    this.#frames.maxPayloadBytes = MAX_FRAME_BYTES;
    this.#onMessage = (message) => handlers.message(message);
    this.#onReceiving = () => handlers.receiving();
    this.#onClosed = (reason) => {
      handlers.closed(reason);
      onClosed(reason);
    };
  }

  send(message: PeerMessage): void {
    if (this.#writer.messageLength === 0) beginFrame(this.#writer);
    peerMessageLayout.write(this.#writer, message);
    if (this.#writer.messageLength >= FULL_FRAME_BYTES) this.flush();
  }

  flush(): void {
    if (this.#writer.messageLength === 0) return;
    const frame = finishFrame(this.#writer, this.#host.crc32);
    this.onTraffic?.(totalLength(frame), 0);
    this.#connection.write(frame);
  }

  close(reason: string): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#cancelTimeout();
    this.#connection.close();
    this.#onClosed(reason);
  }

  #onData(bytes: Uint8Array): void {
    this.heard = true;
    this.onTraffic?.(0, bytes.length);
    this.#frames.push(bytes);
    try {
      let frames = 0;
      for (let payload; !this.#isClosed && (payload = this.#frames.next()); frames++)
        this.#onFrame(new ByteReader(payload));
      if (frames === 0) this.#onReceiving?.();
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      this.close(`malformed input: ${error.message}`);
    }
  }

  #onFrame(reader: ByteReader): void {
    const onGreeting = this.#onGreeting;
    if (onGreeting) {
      const greeting = readGreeting(reader, (format) => (this.format = format));
      this.#onGreeting = undefined;
      this.#cancelTimeout();
      return onGreeting(greeting);
    }
    if (!this.#onMessage) throw new MalformedError("a message before the handshake");
    while (reader.remaining > 0 && !this.#isClosed) this.#onMessage(checkMessage(peerMessageLayout.read(reader)));
  }
}
