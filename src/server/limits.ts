import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";

const MiB = 1024 * 1024;

// These are etcd's defaults, which its clients are written to expect.
/** A request that goes into the log. */
export const MAX_REQUEST_BYTES = 1.5 * MiB;
/** Any message from a client. Beyond this it is refused without being read. */
export const MAX_MESSAGE_BYTES = 2 * MiB;
export const MAX_TXN_OPS = 128;
export const REQUEST_TIMEOUT_MS = 7000;
export const WATCH_PROGRESS_INTERVAL_MS = 10 * 60 * 1000;
/** How long a member may be without a leader before it fails the calls that require one. */
export const LEADERLESS_GRACE_MS = 3000;

export const CORRUPT_CHECK_INTERVAL_MS = 5 * 60 * 1000;

/** The store lives in memory, so on a small machine or in a small container etcd's 2 GiB would be too much. */
export function defaultQuotaBytes(): number {
  return Math.floor(Math.min(2048 * MiB, totalmem() / 2, (process.constrainedMemory() || Infinity) / 2));
}

/** The JS heap that the store may take, and as much again for watches. The rest is for calls, and for deleting. */
export function heapShareBytes(): number {
  // The limit includes the young generation, which cannot hold the store.
  return Math.max(8 * MiB, (getHeapStatistics().heap_size_limit - 192 * MiB) / 4);
}
