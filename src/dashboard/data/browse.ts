import type { Bytes, Range } from "./bytes.ts";
import { countRange, type Entry, readRange } from "./store.ts";

const PAGE_KEYS = 50;
const SEARCH_STEP_KEYS = 5000;
const SEARCH_KEYS = 100_000;

export interface Page {
  /** Without their values. */
  readonly entries: readonly Entry[];
  /** How many of the range's keys lie before the next page. */
  readonly passed: number;
  readonly total: number;
  /** Where the next page starts, if there is one. */
  readonly next: Bytes | undefined;
}

/** The first keys from `start` on that contain `needle`. The store cannot filter, so a search reads keys in steps. */
export async function readPage(range: Range, start: Bytes, needle: Bytes, signal: AbortSignal): Promise<Page> {
  const limit = needle ? SEARCH_STEP_KEYS : PAGE_KEYS;
  const total = await countRange(range);
  const entries: Entry[] = [];
  for (let from = start, read = 0; ; ) {
    signal.throwIfAborted();
    const found = await readRange({ from, to: range.to }, { limit, keys_only: true });
    let left = found.count;
    for (const entry of found.entries) {
      if (entries.length === PAGE_KEYS) break;
      if (entry.key.includes(needle)) entries.push(entry);
      from = `${entry.key}\0`;
      left--;
      read++;
    }
    if (left === 0 || entries.length === PAGE_KEYS || read >= SEARCH_KEYS) {
      // Keys may have come or gone since they were counted.
      const passed = Math.max(total - left, read);
      return { entries, passed, total: passed + left, next: left > 0 ? from : undefined };
    }
  }
}
