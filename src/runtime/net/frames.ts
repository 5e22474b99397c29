import { checksumAfter, concat, MalformedError, readUint32, writeUint32 } from "../../base/bytes.ts";
import type { Crc32 } from "../../base/host.ts";
import type { PieceWriter } from "../../base/piece-writer.ts";
import { Queue } from "../../base/queue.ts";

/** The payload's length, that length again under a mask, and the payload's checksum. */
const HEADER_BYTES = 12;
/** Lets garbage be recognised from its first bytes, without waiting for the length that it claims. */
const LENGTH_MASK = 0x7461_7251;
const emptyHeader = new Uint8Array(HEADER_BYTES);

export function beginFrame(writer: PieceWriter): PieceWriter {
  return writer.raw(emptyHeader);
}

export function finishFrame(writer: PieceWriter, crc32: Crc32): Uint8Array[] {
  const length = writer.messageLength - HEADER_BYTES;
  const frame = writer.finishPieces();
  const header = frame[0]!;
  writeUint32(header, 0, length);
  writeUint32(header, 4, length ^ LENGTH_MASK);
  writeUint32(header, 8, checksumAfter(HEADER_BYTES, crc32, frame));
  return frame;
}

/** Cuts a byte stream into checked payloads. Memory grows only with the bytes that really arrive. */
export class FrameReader {
  maxPayloadBytes: number;
  readonly #crc32: Crc32;
  readonly #pieces = new Queue<Uint8Array>();
  /** How much of the first piece has been taken. */
  #offset = 0;
  #available = 0;
  #expected: { readonly length: number; readonly checksum: number } | undefined;

  constructor(crc32: Crc32, maxPayloadBytes: number) {
    this.#crc32 = crc32;
    this.maxPayloadBytes = maxPayloadBytes;
  }

  push(bytes: Uint8Array): void {
    this.#pieces.push(bytes);
    this.#available += bytes.length;
  }

  /** Undefined until a whole frame is there. */
  next(): Uint8Array | undefined {
    if (!this.#expected) {
      if (this.#available < HEADER_BYTES) return undefined;
      const header = this.#take(HEADER_BYTES);
      const length = readUint32(header, 0);
      if (length === 0 || (length ^ LENGTH_MASK) >>> 0 !== readUint32(header, 4))
        throw new MalformedError("not a frame");
      if (length > this.maxPayloadBytes) throw new MalformedError(`a frame of ${length} bytes is too large`);
      this.#expected = { length, checksum: readUint32(header, 8) };
    }
    const { length, checksum } = this.#expected;
    if (this.#available < length) return undefined;
    this.#expected = undefined;
    const payload = this.#take(length);
    if (this.#crc32(payload, 0) !== checksum) throw new MalformedError("a frame fails its checksum");
    return payload;
  }

  #take(length: number): Uint8Array {
    const parts: Uint8Array[] = [];
    for (let missing = length; missing > 0; ) {
      const piece = this.#pieces.at(0)!;
      const part = piece.subarray(this.#offset, this.#offset + missing);
      parts.push(part);
      missing -= part.length;
      this.#offset += part.length;
      if (this.#offset < piece.length) continue;
      this.#pieces.shift();
      this.#offset = 0;
    }
    this.#available -= length;
    return parts.length === 1 ? parts[0]! : concat(parts);
  }
}
