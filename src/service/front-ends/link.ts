import type { Duplex } from "node:stream";
import { deserialize, serialize } from "node:v8";
import { ByteReader, type ByteWriter, totalLength } from "../../base/bytes.ts";
import { PieceWriter } from "../../base/piece-writer.ts";
import { beginFrame, finishFrame, FrameReader } from "../../runtime/net/frames.ts";
import { Step } from "./messages.ts";

/** Small enough for the other process to start on one batch while this one makes the next. */
const FULL_FRAME_BYTES = 32 * 1024;
/** The bytes never leave the machine. */
const noChecksum = (): number => 0;

export interface LinkHandlers<Incoming> {
  /** Must read all the fields of the step. */
  step(step: Step, id: number, fields: ByteReader): void;
  notice(notice: Incoming): void;
  /** The bytes that wait for the other process have grown or shrunk by this much. */
  queued(bytes: number): void;
  /** Reading has thrown. The rest of that batch is lost, so nothing more is read. */
  failed(error: unknown): void;
}

/** One end of the pipe between a member and a front end. All that one turn of the event loop sends is one write. */
export class Link<Incoming, Outgoing> {
  /** Set by any bytes that arrive. */
  heard = false;
  readonly #pipe: Duplex;
  readonly #handlers: LinkHandlers<Incoming>;
  readonly #writer = new PieceWriter(256 * 1024);
  #isFlushDue = false;

  constructor(pipe: Duplex, handlers: LinkHandlers<Incoming>) {
    this.#pipe = pipe;
    this.#handlers = handlers;
    const frames = new FrameReader(noChecksum, Infinity);
    pipe.on("data", (chunk: Buffer) => {
      this.heard = true;
      frames.push(chunk);
      try {
        for (let payload; (payload = frames.next()); ) this.#read(new ByteReader(payload));
      } catch (error) {
        pipe.destroy();
        handlers.failed(error);
      }
    });
    // The owner hears of the other process's end in other ways.
    pipe.on("error", () => {});
  }

  /** Starts a step of the call `id`. Its fields are to be written at once, and long ones must never change. */
  step(step: Step, id: number): ByteWriter {
    const writer = this.#writer;
    if (writer.messageLength >= FULL_FRAME_BYTES) this.#flush();
    if (writer.messageLength === 0) beginFrame(writer);
    if (!this.#isFlushDue) setImmediate(this.#endTurn);
    this.#isFlushDue = true;
    return writer.byte(step).uint(id);
  }

  notify(notice: Outgoing): void {
    this.step(Step.notice, 0).bytes(serialize(notice));
  }

  readonly #endTurn = (): void => {
    this.#isFlushDue = false;
    this.#flush();
  };

  #flush(): void {
    const pieces = finishFrame(this.#writer, noChecksum);
    const bytes = totalLength(pieces);
    const last = pieces.pop()!;
    this.#handlers.queued(bytes);
    this.#pipe.cork();
    for (const piece of pieces) this.#pipe.write(piece);
    this.#pipe.write(last, () => this.#handlers.queued(-bytes));
    this.#pipe.uncork();
  }

  #read(reader: ByteReader): void {
    while (reader.remaining > 0) {
      const step = reader.byte() as Step;
      const id = reader.uint();
      if (step === Step.notice) this.#handlers.notice(deserialize(reader.bytes()) as Incoming);
      else this.#handlers.step(step, id, reader);
    }
  }
}

/** What a call needs of its link. */
export type Steps = Pick<Link<unknown, unknown>, "step">;

/** For bytes from a link that may be kept for long. A view would keep all the rest of its batch alive. */
export function detached(view: Uint8Array): Uint8Array {
  return 2 * view.length < view.buffer.byteLength ? Buffer.from(view) : view;
}
