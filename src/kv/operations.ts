import { noBytes } from "../base/bytes.ts";
import { holds } from "./compare.ts";
import { etcdErrors } from "./errors.ts";
import { toKey, toRange } from "./keys.ts";
import type { LeaseTable } from "./lease/lease-table.ts";
import {
  bytesTag,
  type pb,
  type RequestOp,
  toBigInt,
  toNumber,
  type TxnRequest,
  varintLength,
  varintTag,
} from "./messages.ts";
import { answerRange } from "./range.ts";
import type { ResponseBudget } from "./response-budget.ts";
import type { Version } from "./slab.ts";
import type { KvState } from "./state.ts";
import type { Store } from "./store.ts";

const HEADER = bytesTag(1);
const HEADER_REVISION = varintTag(3);
const PUT_PREV_KV = bytesTag(2);
const DELETED = varintTag(2);
const DELETE_PREV_KVS = bytesTag(3);
const SUCCEEDED = varintTag(2);
const RESPONSES = bytesTag(3);
const RESPONSE_RANGE = bytesTag(1);
const RESPONSE_PUT = bytesTag(2);
const RESPONSE_DELETE = bytesTag(3);
const RESPONSE_TXN = bytesTag(4);

/** A transaction with its conditions decided. */
interface Plan {
  readonly succeeded: boolean;
  readonly ops: readonly RequestOp[];
  /** By position in `ops`. */
  readonly nested: readonly (Plan | undefined)[];
}

/**
 * Runs valid requests on a store, and returns the bodies of their responses, which are empty unless `wanted`. Each
 * throws only before its first write, and whether it throws never depends on `wanted`.
 */
export class Operations {
  readonly #store: Store;
  readonly #leases: LeaseTable;
  readonly #budget: ResponseBudget;

  constructor({ store, leases }: KvState, budget: ResponseBudget) {
    this.#budget = budget;
    this.#store = store;
    this.#leases = leases;
  }

  range(request: pb.RangeRequest): Uint8Array {
    this.#store.checkReadable(toNumber(request.revision));
    return answerRange(this.#store, request, this.#budget);
  }

  put(request: pb.PutRequest, wanted: boolean): Uint8Array {
    this.#checkLease(request);
    this.#checkKeyExists(request);
    return this.#put(request, wanted);
  }

  delete({ key, rangeEnd, prevKv }: pb.DeleteRangeRequest, wanted: boolean): Uint8Array {
    const deleted: Version[] = [];
    const range = toRange(key, rangeEnd);
    const { maxKeys } = this.#budget;
    if (wanted && prevKv && rangeEnd.length > 0 && this.#store.count(range, this.#store.revision) > maxKeys)
      this.#budget.refuseKeys(maxKeys);
    const count = this.#store.delete(range, wanted && prevKv && !this.#budget.isSpent ? deleted : undefined);
    const writer = wanted && count > 0 && this.#budget.writerFor(deleted);
    if (!writer) return noBytes;
    writer.byte(DELETED).uint(count);
    for (const version of deleted) {
      this.#budget.pace();
      writer.byte(DELETE_PREV_KVS).bytes(version.encoded);
    }
    return writer.finish();
  }

  txn(request: TxnRequest, wanted: boolean): Uint8Array {
    const plan = this.#plan(request);
    forEachOp(plan, ({ requestPut }) => {
      if (!requestPut) return;
      this.#checkKeyExists(requestPut);
      this.#checkLease(requestPut);
    });
    forEachOp(plan, ({ requestRange }) => {
      const revision = requestRange ? toNumber(requestRange.revision) : 0;
      // Only here does etcd hold a negative revision against the compacted one.
      if (revision < 0 && revision < this.#store.compactRevision) throw etcdErrors.compacted;
      this.#store.checkReadable(revision);
    });
    return this.#run(plan, wanted);
  }

  #checkLease({ lease }: pb.PutRequest): void {
    const id = toBigInt(lease);
    if (id !== 0n && !this.#leases.get(id)) throw etcdErrors.leaseNotFound;
  }

  #checkKeyExists({ key, ignoreValue, ignoreLease }: pb.PutRequest): void {
    if ((ignoreValue || ignoreLease) && !this.#store.get(toKey(key))) throw etcdErrors.keyNotFound;
  }

  #put({ key, value, lease, prevKv, ignoreValue, ignoreLease }: pb.PutRequest, wanted: boolean): Uint8Array {
    const kept = ignoreValue || ignoreLease ? this.#store.get(toKey(key))?.decode() : undefined;
    const previous = this.#store.put(
      key,
      kept && ignoreValue ? kept.value : value,
      kept && ignoreLease ? kept.lease : toBigInt(lease),
    );
    if (!(wanted && prevKv && previous)) return noBytes;
    return this.#budget.writerFor([previous])?.byte(PUT_PREV_KV).bytes(previous.encoded).finish() ?? noBytes;
  }

  /** Every condition, however deep, sees the store as it was before the transaction. */
  #plan({ compare, success, failure }: TxnRequest): Plan {
    const succeeded = compare.every((each) => holds(this.#store, each));
    const ops = succeeded ? success : failure;
    return { succeeded, ops, nested: ops.map(({ requestTxn }) => (requestTxn ? this.#plan(requestTxn) : undefined)) };
  }

  #run({ succeeded, ops, nested }: Plan, wanted: boolean): Uint8Array {
    const responses = ops.map((op, at) => this.#runOp(op, nested[at], wanted));
    if (!wanted || this.#budget.isSpent) return noBytes;
    const { writer } = this.#budget;
    if (succeeded) writer.byte(SUCCEEDED).uint(1);
    for (const { tag, revision, body } of responses) {
      const headerLength = revision > 0 ? 1 + varintLength(revision) : 0;
      const length = 2 + headerLength + body.length;
      writer.byte(RESPONSES).uint(1 + varintLength(length) + length);
      writer.byte(tag).uint(length).byte(HEADER).uint(headerLength);
      if (revision > 0) writer.byte(HEADER_REVISION).uint(revision);
      writer.raw(body);
    }
    return writer.finish();
  }

  /** An operation's header has only the revision after it, and a nested transaction's is empty. */
  #runOp(op: RequestOp, plan: Plan | undefined, wanted: boolean): { tag: number; body: Uint8Array; revision: number } {
    const store = this.#store;
    if (plan) return { tag: RESPONSE_TXN, body: this.#run(plan, wanted), revision: 0 };
    if (op.requestPut) return { tag: RESPONSE_PUT, body: this.#put(op.requestPut, wanted), revision: store.revision };
    if (op.requestRange) {
      const body = wanted ? answerRange(store, op.requestRange, this.#budget) : noBytes;
      return { tag: RESPONSE_RANGE, body, revision: store.revision };
    }
    return { tag: RESPONSE_DELETE, body: this.delete(op.requestDeleteRange!, wanted), revision: store.revision };
  }
}

function forEachOp({ ops, nested }: Plan, visit: (op: RequestOp) => void): void {
  ops.forEach((op, at) => (nested[at] ? forEachOp(nested[at], visit) : visit(op)));
}
