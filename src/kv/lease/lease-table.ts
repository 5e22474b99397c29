/**
 * Lease time is a replicated clock. Each leader carries it on from the last value in the log, by its own monotonic
 * clock, so it never runs ahead of real time and stands still while nobody leads.
 */
export interface Lease {
  readonly id: bigint;
  readonly ttlSeconds: number;
  /** Says when the lease was granted or last renewed through the log, as a count of such events. */
  readonly stamp: number;
  /**
   * The checkpoint: when the lease ends, in lease time, unless it is renewed through the log. Without one the leader
   * may be renewing it unlogged, so the next leader has to allow it a whole TTL.
   */
  readonly endsAtMs: number | undefined;
}

/** A lease's record, its entry in the table and the leader's timer for it. */
const HEAP_BYTES_PER_LEASE = 512;

/** The replicated side of leases. Records are replaced, never changed, so a list of them is a snapshot. */
export class LeaseTable {
  timeMs = 0;
  lastStamp = 0;
  /** How many leases have a checkpoint. */
  checkpointed = 0;
  readonly #leases = new Map<bigint, Lease>();

  get heapBytes(): number {
    return this.#leases.size * HEAP_BYTES_PER_LEASE;
  }

  get(id: bigint): Lease | undefined {
    return this.#leases.get(id);
  }

  /** In the order of granting. The table may change meanwhile. */
  values(): IterableIterator<Lease> {
    return this.#leases.values();
  }

  /** Grants or renews. */
  start(id: bigint, ttlSeconds: number): void {
    this.set({ id, ttlSeconds, stamp: ++this.lastStamp, endsAtMs: undefined });
  }

  set(lease: Lease): void {
    this.checkpointed += countOf(lease) - countOf(this.#leases.get(lease.id));
    this.#leases.set(lease.id, lease);
  }

  delete(id: bigint): void {
    this.checkpointed -= countOf(this.#leases.get(id));
    this.#leases.delete(id);
  }
}

function countOf(lease: Lease | undefined): number {
  return lease?.endsAtMs === undefined ? 0 : 1;
}
