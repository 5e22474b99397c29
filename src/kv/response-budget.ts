import { ByteWriter } from "../base/bytes.ts";
import { EtcdError, StatusCode } from "./errors.ts";
import type { Version } from "./slab.ts";

const BLOCK_BYTES = 64 * 1024;
const OTHER_FIELDS_BYTES = 16;

/** Bounds the keys and values in one response, which a transaction could otherwise fill with many copies of the store. */
export class ResponseBudget {
  /** For small messages. */
  readonly writer = new ByteWriter(BLOCK_BYTES);
  readonly #maxBytes: number;
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get isSpent(): boolean {
    return this.#bytes > this.#maxBytes;
  }

  /** A writer with room for these versions, or undefined if the response has grown too large. */
  writerFor(versions: readonly Version[], withValues = true): ByteWriter | undefined {
    let bytes = OTHER_FIELDS_BYTES;
    // A row takes more than the tag and length that frame a message.
    for (const version of versions) {
      bytes += version.slab.bytesOf(version.row) - (withValues ? 0 : version.decode().value.length);
    }
    this.#bytes += bytes;
    if (this.isSpent) return undefined;
    return bytes > BLOCK_BYTES / 4 ? new ByteWriter(bytes) : this.writer;
  }

  /** Ends a response. Throws if it was too large, as etcd does: after any writes have taken effect. */
  settle(body: Uint8Array): Uint8Array {
    const { isSpent } = this;
    this.#bytes = 0;
    if (!isSpent) return body;
    throw new EtcdError(
      StatusCode.resourceExhausted,
      `grpc: trying to send message larger than max (${this.#maxBytes})`,
    );
  }
}
