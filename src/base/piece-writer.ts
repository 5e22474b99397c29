import { ByteWriter } from "./bytes.ts";

/** Below this, a copy is cheaper than another piece to checksum and hand to the kernel. */
const SHARED_BYTES = 4096;

/** For a message that can be written out in pieces. Long runs of bytes are not copied, and so must never change. */
export class PieceWriter extends ByteWriter {
  #pieces: Uint8Array[] = [];
  #piecesLength = 0;

  /** Of all the pieces. `length` counts only the one that is being written. */
  get messageLength(): number {
    return this.#piecesLength + this.length;
  }

  override raw(bytes: Uint8Array): this {
    if (bytes.length < SHARED_BYTES) return super.raw(bytes);
    this.#piecesLength += this.length + bytes.length;
    this.#pieces.push(this.finish(), bytes);
    return this;
  }

  /** The first piece is the writer's own, so a header in it can still be filled in. */
  finishPieces(): Uint8Array[] {
    const pieces = this.#pieces;
    if (this.length > 0) pieces.push(this.finish());
    this.#pieces = [];
    this.#piecesLength = 0;
    return pieces;
  }
}
