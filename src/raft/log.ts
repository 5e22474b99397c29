import { assert } from "../base/assert.ts";
import { Queue } from "../base/queue.ts";
import { type Entry, entrySize, type Position } from "./entry.ts";
import type { LoggedMembership } from "./membership.ts";
import { MembershipHistory } from "./membership-history.ts";

/**
 * The log as the protocol sees it: the term of every entry after `base`, the memberships among them, and the most
 * recent entries themselves. Whatever is not held here is on disk.
 */
export class RaftLog {
  readonly memberships: MembershipHistory;
  #base: Position;
  #lastIndex: number;
  #commitIndex: number;
  #durableIndex: number;
  /** The last entry handed to the disk, finished or not. */
  #writtenIndex: number;
  /** Where each term starts, beginning with the base. */
  #termStarts: Position[];
  readonly #cache = new Queue<Entry>();
  #cachedBytes = 0;

  constructor(base: Position, membership: LoggedMembership) {
    this.memberships = new MembershipHistory(membership);
    this.#base = base;
    this.#termStarts = [base];
    this.#lastIndex = this.#commitIndex = this.#durableIndex = this.#writtenIndex = base.index;
  }

  /** Entries up to here are gone; a snapshot covers them. */
  get base(): Position {
    return this.#base;
  }

  get lastIndex(): number {
    return this.#lastIndex;
  }

  get last(): Position {
    return { index: this.#lastIndex, term: this.#termStarts.at(-1)!.term };
  }

  get commitIndex(): number {
    return this.#commitIndex;
  }

  get durableIndex(): number {
    return this.#durableIndex;
  }

  get firstCachedIndex(): number {
    return this.#lastIndex - this.#cache.length + 1;
  }

  get cachedBytes(): number {
    return this.#cachedBytes;
  }

  get hasUnwritten(): boolean {
    return this.#writtenIndex < this.#lastIndex;
  }

  termAt(index: number): number | undefined {
    if (index < this.#base.index || index > this.#lastIndex) return undefined;
    return this.#termStarts.findLast((start) => start.index <= index)!.term;
  }

  has({ index, term }: Position): boolean {
    return this.termAt(index) === term;
  }

  /** Whether a log that holds `position` cannot hold all that is committed here. Terms only grow along a log. */
  contradictsCommitted({ index, term }: Position): boolean {
    if (index < this.#base.index) return term > this.#base.term;
    return index <= this.#commitIndex ? term !== this.termAt(index) : term < this.termAt(this.#commitIndex)!;
  }

  /**
   * The last index at which this log can still agree with one that holds `position`. Terms only grow along a log,
   * so every later term here is skipped whole.
   */
  lastPossibleMatch({ index, term }: Position): number {
    const firstTooLate = this.#termStarts.find((start) => start.term > term)?.index ?? this.#lastIndex + 1;
    return Math.min(index, firstTooLate - 1);
  }

  /** Up to about `maxBytes` of entries; undefined if the first must be read from disk. */
  slice(fromIndex: number, throughIndex: number, maxBytes: number): Entry[] | undefined {
    const first = this.firstCachedIndex;
    if (fromIndex < first) return undefined;
    const entries: Entry[] = [];
    for (let index = fromIndex, bytes = 0; index <= throughIndex && bytes < maxBytes; index++) {
      const entry = this.#cache.at(index - first)!;
      entries.push(entry);
      bytes += entrySize(entry);
    }
    return entries;
  }

  append(entry: Entry): void {
    const lastTerm = this.#termStarts.at(-1)!.term;
    assert(entry.term >= lastTerm, "terms never fall along the log");
    this.#lastIndex++;
    if (entry.term > lastTerm) this.#termStarts.push({ index: this.#lastIndex, term: entry.term });
    this.#cache.push(entry);
    this.#cachedBytes += entrySize(entry);
    this.memberships.appended(this.#lastIndex, entry);
  }

  truncateFrom(index: number): void {
    assert(index > this.#commitIndex, "committed entries are never truncated");
    for (; this.#lastIndex >= index; this.#lastIndex--) this.#forget(this.#cache.pop());
    this.#termStarts = this.#termStarts.filter((start) => start.index < index);
    // Lowering both means that a write still in flight cannot vouch for whatever replaces its entries.
    this.#writtenIndex = Math.min(this.#writtenIndex, this.#lastIndex);
    this.#durableIndex = Math.min(this.#durableIndex, this.#lastIndex);
    this.memberships.truncated(index);
  }

  commitTo(index: number): void {
    assert(index <= this.#lastIndex, "only entries in the log commit");
    this.#commitIndex = Math.max(this.#commitIndex, index);
  }

  /** The entries for the next write. On disk they replace everything from `firstIndex` on. */
  takeUnwritten(): { firstIndex: number; entries: Entry[] } {
    const firstIndex = this.#writtenIndex + 1;
    const entries = this.slice(firstIndex, this.#lastIndex, Infinity)!;
    this.#writtenIndex = this.#lastIndex;
    return { firstIndex, entries };
  }

  writeFinished(): void {
    this.#durableIndex = this.#writtenIndex;
  }

  /** Takes in an entry that was found on disk. */
  load(entry: Entry): void {
    this.append(entry);
    this.#writtenIndex = this.#durableIndex = this.#lastIndex;
  }

  /** Takes in entries on disk without reading them. They have the last entry's term, and none is a membership. */
  loadUncached(throughIndex: number): void {
    assert(this.#durableIndex === this.#lastIndex, "loading comes before any append");
    this.evict(0);
    this.#lastIndex = this.#writtenIndex = this.#durableIndex = throughIndex;
  }

  /** Drops the oldest durable entries from memory until `keepBytes` are left. */
  evict(keepBytes: number): void {
    while (this.#cachedBytes > keepBytes && this.firstCachedIndex <= this.#durableIndex) {
      this.#forget(this.#cache.shift());
    }
  }

  /**
   * Discards the entries that a snapshot covers, and keeps the last one's position for the consistency check (§5.1).
   */
  compactTo(index: number): void {
    if (index <= this.#base.index) return;
    assert(index <= Math.min(this.#commitIndex, this.#durableIndex), "only committed, durable entries are compacted");
    this.#base = { index, term: this.termAt(index)! };
    this.#termStarts = [this.#base, ...this.#termStarts.filter((start) => start.index > index)];
    while (this.firstCachedIndex <= index) this.#forget(this.#cache.shift());
    this.memberships.compacted(index);
  }

  /** Replaces the whole log by a snapshot, which becomes durable with the next write. */
  resetTo(base: Position, membership: LoggedMembership): void {
    assert(base.index > this.#commitIndex, "a snapshot never replaces newer committed entries");
    this.#durableIndex = Math.min(this.#durableIndex, this.#commitIndex);
    this.#base = base;
    this.#termStarts = [base];
    this.#lastIndex = this.#commitIndex = this.#writtenIndex = base.index;
    this.#cache.drain();
    this.#cachedBytes = 0;
    this.memberships.reset(membership);
  }

  #forget(entry: Entry | undefined): void {
    if (entry) this.#cachedBytes -= entrySize(entry);
  }
}
