import { QuorateError } from "../../base/errors.ts";
import type { Clock } from "../../base/host.ts";
import type { Position, Uid } from "../../raft/entry.ts";
import type { ChunkReply, RuntimeMessage } from "../net/messages.ts";

const CHUNKS_IN_FLIGHT = 4;
/** The wait doubles each time, so a slow link is not buried under repeats. */
const MAX_ATTEMPTS = 7;

/** The transfer cannot go on. The leader keeps offering a snapshot, so another will start. */
export class FetchAbandoned extends QuorateError {
  constructor(reason: string) {
    super("TIMEOUT", reason);
  }
}

export interface FetchOptions {
  readonly clock: Clock;
  readonly chunkBytes: number;
  readonly patienceMs: number;
  readonly send: (message: RuntimeMessage) => void;
}

/** Pulls one snapshot file from one member. The receiver sets the pace, so the sender keeps no state and no queue. */
export class SnapshotFetch {
  readonly from: Uid;
  readonly snapshot: Position;
  readonly #options: FetchOptions;
  /** By offset; undefined until the chunk arrives. */
  readonly #requested = new Map<number, Uint8Array | undefined>();
  #fileSize: number | undefined;
  #abandonedBecause: string | undefined;
  #wake: (() => void) | undefined;

  constructor(from: Uid, snapshot: Position, options: FetchOptions) {
    this.from = from;
    this.snapshot = snapshot;
    this.#options = options;
  }

  async *bytes(): AsyncGenerator<Uint8Array> {
    const { chunkBytes } = this.#options;
    for (let offset = 0; offset < (this.#fileSize ?? 1); offset += chunkBytes) {
      const end = Math.min(this.#fileSize ?? 1, offset + CHUNKS_IN_FLIGHT * chunkBytes);
      for (let ahead = offset; ahead < end; ahead += chunkBytes) if (!this.#requested.has(ahead)) this.#request(ahead);
      yield await this.#receive(offset);
    }
  }

  onReply(from: Uid, { index, offset, fileSize, chunk }: ChunkReply): void {
    if (from !== this.from || index !== this.snapshot.index || !this.#requested.has(offset)) return;
    if (fileSize === 0) return this.abandon("the sender no longer has it");
    // A reply to an earlier process's request may be of another length.
    if (chunk.length !== Math.min(this.#options.chunkBytes, fileSize - offset)) return;
    this.#fileSize = fileSize;
    this.#requested.set(offset, chunk);
    if (offset === this.#requested.keys().next().value) this.#wake?.();
  }

  abandon(reason: string): void {
    this.#abandonedBecause ??= reason;
    this.#wake?.();
  }

  #request(offset: number): void {
    this.#requested.set(offset, undefined);
    this.#options.send({ type: "chunkRequest", index: this.snapshot.index, offset, length: this.#options.chunkBytes });
  }

  async #receive(offset: number): Promise<Uint8Array> {
    const { clock, patienceMs } = this.#options;
    for (let attempt = 0; ; attempt++) {
      if (this.#abandonedBecause) throw new FetchAbandoned(this.#abandonedBecause);
      const chunk = this.#requested.get(offset);
      if (chunk) {
        this.#requested.delete(offset);
        return chunk;
      }
      if (attempt === MAX_ATTEMPTS) throw new FetchAbandoned("the sender stopped answering");
      if (attempt > 0) this.#request(offset);
      await new Promise<void>((resolve) => {
        const cancel = clock.after(patienceMs * 2 ** attempt, resolve);
        this.#wake = () => {
          cancel();
          resolve();
        };
      });
    }
  }
}
