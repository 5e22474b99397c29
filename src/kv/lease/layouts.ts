import { type Layout, list, optional, record, uint, union } from "../../base/layout.ts";
import type { Lease } from "./lease-table.ts";

const leaseId: Layout<bigint> = {
  write: (writer, id) => writer.uint32(Number(BigInt.asUintN(32, id))).uint32(Number(BigInt.asUintN(32, id >> 32n))),
  read: (reader) => BigInt(reader.uint32()) | (BigInt(reader.uint32() | 0) << 32n),
};

export const leaseLayout = record<Lease>({ id: leaseId, ttlSeconds: uint, stamp: uint, endsAtMs: optional(uint) });

/** A logged renewal, and its result: each lease's TTL, or 0 if it is gone. */
export const idsLayout = list(leaseId);
export const ttlsLayout = list(uint);

/** What a leader's clock has told it. */
export interface Upkeep {
  /** The command is void if it is logged in another term, whose leader may have renewed these leases. */
  readonly term: number;
  /** It is void for a lease with a later stamp, which has been renewed or granted anew since. */
  readonly lastStamp: number;
  readonly timeMs: number;
  readonly checkpoints: readonly Checkpoint[];
  readonly expired: readonly bigint[];
}

export interface Checkpoint {
  readonly id: bigint;
  readonly endsAtMs: number;
}

export const upkeepLayout = record<Upkeep>({
  term: uint,
  lastStamp: uint,
  timeMs: uint,
  checkpoints: list(record<Checkpoint>({ id: leaseId, endsAtMs: uint })),
  expired: idsLayout,
});

export type Question =
  { readonly type: "renew"; readonly ids: readonly bigint[] } | { readonly type: "remaining"; readonly id: bigint };

export const questionLayout = union<Question>({ renew: { ids: idsLayout }, remaining: { id: leaseId } });

/** For each lease its TTL, or 0 if it is gone, or nothing if only the log can renew it. */
export const renewalsLayout = list(optional(uint));

export interface Remaining {
  readonly ttlSeconds: number;
  readonly remainingMs: number;
}

export const remainingLayout = optional(record<Remaining>({ ttlSeconds: uint, remainingMs: uint }));
