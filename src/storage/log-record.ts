import { checksumAfter, readUint32, writeUint32 } from "../base/bytes.ts";
import type { Crc32 } from "../base/host.ts";
import { decode, flag, list, optional, record, text, uint } from "../base/layout.ts";
import type { PieceWriter } from "../base/piece-writer.ts";
import type { HardState, LogWrite } from "../raft/effects.ts";
import { entryLayout, positionLayout } from "../raft/entry.ts";

/** The segment's salt, the body's length, the body's checksum, and a checksum of those three and the offset. */
const RECORD_HEADER_BYTES = 16;
const emptyHeader = new Uint8Array(RECORD_HEADER_BYTES);

const bodyLayout = record<LogWrite>({
  state: record<HardState>({ term: uint, votedFor: optional(text), commitIndex: uint, snapshot: positionLayout }),
  resetsLog: flag,
  firstIndex: uint,
  entries: list(entryLayout),
});

/**
 * The records of one segment. A header is valid only with this segment's random salt and at its own offset, so
 * neither a user's bytes nor a stale or misplaced block can pass for one.
 */
export class RecordCodec {
  readonly #crc32: Crc32;
  readonly #salt: number;

  constructor(crc32: Crc32, salt: number) {
    this.#crc32 = crc32;
    this.#salt = salt;
  }

  encode(writer: PieceWriter, write: LogWrite, offset: number): Uint8Array[] {
    bodyLayout.write(writer.raw(emptyHeader), write);
    const bodyLength = writer.messageLength - RECORD_HEADER_BYTES;
    const pieces = writer.finishPieces();
    const header = pieces[0]!;
    writeUint32(header, 0, this.#salt);
    writeUint32(header, 4, bodyLength);
    writeUint32(header, 8, checksumAfter(RECORD_HEADER_BYTES, this.#crc32, pieces));
    writeUint32(header, 12, this.#crc32(header.subarray(0, 12), offset >>> 0));
    return pieces;
  }

  /** `bytes` start at `offset` in the file. Undefined if they do not start with a whole, sound record. */
  decode(bytes: Uint8Array, offset: number): { write: LogWrite; length: number } | undefined {
    if (!this.#startsWithHeader(bytes, offset)) return undefined;
    const length = RECORD_HEADER_BYTES + readUint32(bytes, 4);
    const body = bytes.subarray(RECORD_HEADER_BYTES, length);
    if (length > bytes.length || this.#crc32(body, 0) !== readUint32(bytes, 8)) return undefined;
    return { write: decode(bodyLayout, body), length };
  }

  /** Whether a record was begun anywhere in the segment past `offset`. */
  hasHeaderAfter(segment: Uint8Array, offset: number): boolean {
    for (let at = offset + 1; at + RECORD_HEADER_BYTES <= segment.length; at++) {
      if (readUint32(segment, at) === this.#salt && this.#startsWithHeader(segment.subarray(at), at)) return true;
    }
    return false;
  }

  #startsWithHeader(bytes: Uint8Array, offset: number): boolean {
    if (bytes.length < RECORD_HEADER_BYTES || readUint32(bytes, 0) !== this.#salt) return false;
    return this.#crc32(bytes.subarray(0, 12), offset >>> 0) === readUint32(bytes, 12);
  }
}
