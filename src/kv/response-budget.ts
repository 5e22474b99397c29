import { ByteWriter } from "../base/bytes.ts";
import { EtcdError, etcdErrors, StatusCode } from "./errors.ts";
import type { Pace } from "./pace.ts";
import type { Version } from "./slab.ts";

const BLOCK_BYTES = 64 * 1024;
const OTHER_FIELDS_BYTES = 16;
/** A response up to this size is made without asking the ration. */
const UNRATIONED_BYTES = 16 * 1024;

/** The memory that this member has for responses. It differs between members, so no replicated state may depend on it. */
export interface Ration {
  /** For one response. */
  readonly maxBytes: number;
  readonly maxKeys: number;
  /** False if there is no room just now. */
  take(bytes: number): boolean;
}

/** Bounds the keys and values in one response, which a transaction could otherwise fill with many copies of the store. */
export class ResponseBudget {
  /** For small messages. */
  readonly writer = new ByteWriter(BLOCK_BYTES);
  readonly pace: Pace;
  ration: Ration | undefined;
  readonly #maxBytes: number;
  #bytes = 0;
  #refusal: EtcdError | undefined;

  constructor(maxBytes: number, pace: Pace) {
    this.pace = pace;
    this.#maxBytes = maxBytes;
  }

  get isSpent(): boolean {
    return this.#refusal !== undefined || this.#bytes > this.#limit;
  }

  get #limit(): number {
    return Math.min(this.#maxBytes, this.ration?.maxBytes ?? Infinity);
  }

  get maxKeys(): number {
    return this.ration?.maxKeys ?? Infinity;
  }

  /** Gives up on a response that would have to gather more than `maxKeys` keys. */
  refuseKeys(maxKeys: number): void {
    const message = `quorate: the response would take more than ${maxKeys} keys in memory; narrow the range`;
    this.#refusal = new EtcdError(StatusCode.resourceExhausted, message);
  }

  /** Ends a response that was written without asking for room. */
  settleWhole(body: Uint8Array): Uint8Array {
    this.#count(body.length);
    return this.settle(body);
  }

  /** A writer with room for these versions, or undefined if the response has grown too large. */
  writerFor(versions: readonly Version[], withValues = true): ByteWriter | undefined {
    let bytes = OTHER_FIELDS_BYTES;
    // A row takes more than the tag and length that frame a message.
    for (const version of versions) {
      this.pace();
      bytes += version.slab.bytesOf(version.row) - (withValues ? 0 : version.decode().value.length);
    }
    this.#count(bytes);
    if (this.isSpent) return undefined;
    return bytes > BLOCK_BYTES / 4 ? new ByteWriter(bytes) : this.writer;
  }

  /** Ends a response. Throws if it was too large, as etcd does: after any writes have taken effect. */
  settle(body: Uint8Array): Uint8Array {
    const { isSpent } = this;
    const refusal = this.#refusal;
    this.#bytes = 0;
    this.#refusal = undefined;
    if (!isSpent) return body;
    if (refusal) throw refusal;
    throw new EtcdError(StatusCode.resourceExhausted, `grpc: trying to send message larger than max (${this.#limit})`);
  }

  #count(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > UNRATIONED_BYTES && !this.isSpent && this.ration?.take(bytes) === false)
      this.#refusal = etcdErrors.tooManyRequests;
  }
}
