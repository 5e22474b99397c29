import { ByteWriter, concat } from "../../base/bytes.ts";
import { bytesTag, varintLength, varintTag } from "../messages.ts";
import { firstWhere } from "../search.ts";

const EVENTS = bytesTag(11);
const TYPE = varintTag(1);
const KV = bytesTag(2);
const PREV_KV = bytesTag(3);
const DELETE = 1;
const BLOCK_BYTES = 64 * 1024;
/** Each takes hundreds of bytes of the heap, and one revision may have millions. */
const MAX_UNENCODED_EVENTS = 1024;
const smallWriter = new ByteWriter(BLOCK_BYTES);

/** The messages are views of the history. */
export interface WatchEvent {
  readonly revision: number;
  readonly isDeletion: boolean;
  readonly kv: Uint8Array;
  readonly prevKv: Uint8Array | undefined;
}

/** Events in order, encoded at most once however many watchers get them. */
export class EventBatch {
  readonly #withPrevKv: boolean;
  readonly #revisions: number[] = [];
  /** Where each event starts in the encoding, and then where the last one ends. */
  readonly #offsets = [0];
  #blocks: Uint8Array[] = [];
  #unencoded: WatchEvent[] = [];

  constructor(withPrevKv: boolean) {
    this.#withPrevKv = withPrevKv;
  }

  get bytes(): number {
    return this.#offsets.at(-1)!;
  }

  get lastRevision(): number {
    return this.#revisions.at(-1)!;
  }

  /** Returns how many bytes that adds. */
  add(event: WatchEvent): number {
    const bytes = fieldLength(this.#lengthOf(event));
    this.#revisions.push(event.revision);
    this.#offsets.push(this.bytes + bytes);
    if (this.#unencoded.push(event) === MAX_UNENCODED_EVENTS) this.#encodeBlock();
    return bytes;
  }

  /** The events from `revision` on as fields of a WatchResponse, cut between events to fit `maxBytes` if they can. */
  pieces(revision: number, maxBytes: number): Uint8Array[] {
    const revisions = this.#revisions;
    const offsets = this.#offsets;
    if (this.#unencoded.length > 0) this.#encodeBlock();
    if (this.#blocks.length > 1) this.#blocks = [concat(this.#blocks)];
    const encoded = this.#blocks[0]!;
    if (revision <= revisions[0]! && encoded.length <= maxBytes) return [encoded];
    const pieces: Uint8Array[] = [];
    for (let from = firstWhere(revisions.length, (at) => revisions[at]! >= revision); from < revisions.length; ) {
      const start = offsets[from]!;
      from = Math.max(from + 1, firstWhere(offsets.length, (at) => offsets[at]! - start > maxBytes) - 1);
      pieces.push(encoded.subarray(start, offsets[from]));
    }
    return pieces;
  }

  #lengthOf({ isDeletion, kv, prevKv }: WatchEvent): number {
    return (
      (isDeletion ? 2 : 0) + fieldLength(kv.length) + (this.#withPrevKv && prevKv ? fieldLength(prevKv.length) : 0)
    );
  }

  #encodeBlock(): void {
    const bytes = this.bytes - this.#offsets.at(-1 - this.#unencoded.length)!;
    // The spare bytes are what a writer reserves for any number.
    const writer = bytes > BLOCK_BYTES / 4 ? new ByteWriter(bytes + 8) : smallWriter;
    for (const event of this.#unencoded) {
      writer.byte(EVENTS).uint(this.#lengthOf(event));
      if (event.isDeletion) writer.byte(TYPE).byte(DELETE);
      writer.byte(KV).bytes(event.kv);
      if (this.#withPrevKv && event.prevKv) writer.byte(PREV_KV).bytes(event.prevKv);
    }
    this.#blocks.push(writer.finish());
    this.#unencoded = [];
  }
}

function fieldLength(contentLength: number): number {
  return 1 + varintLength(contentLength) + contentLength;
}
