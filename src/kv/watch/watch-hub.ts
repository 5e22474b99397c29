import type { Clock } from "../../base/host.ts";
import type { KvMachine } from "../machine.ts";
import type { Store } from "../store.ts";
import { until } from "../surroundings.ts";
import { Feed, type Interest, type Watcher } from "./feed.ts";

/** Before a compaction, watchers that are only this many passes behind still get their events. */
const PASSES_BEFORE_COMPACTION = 8;
/** Each turn of a stream counts as this share of a pass at least. */
const MIN_SHARE = 1 / 1024;

/** A stream with something to do that no new event will prompt. */
export interface Laggard {
  /** Does a bounded share, and returns its size as `Feed.advance` does. */
  catchUp(): number;
}

/**
 * Hands this member's events to its watchers, once a turn. Those that are up to date share the live feed. The others
 * catch up stream by stream, so that they delay nobody.
 */
export class WatchHub {
  readonly clock: Clock;
  readonly live = new Feed();
  /** What the watches of clients take on the JS heap. */
  heapBytes = 0;
  watchCount = 0;
  readonly #machine: KvMachine;
  /** In the order of their turns. */
  readonly #laggards = new Set<Laggard>();
  #isScheduled = false;

  constructor(machine: KvMachine, clock: Clock) {
    this.#machine = machine;
    this.clock = clock;
  }

  get store(): Store {
    return this.#machine.store;
  }

  /** The first revision that the live feed has not dealt with. Only a watcher that wants no earlier one may join. */
  get liveRevision(): number {
    if (this.live.isEmpty) this.live.skipTo(this.store.revision + 1);
    return this.live.next;
  }

  /** Resolves after the next event of any of these interests, or one that may have been missed, or an abort. */
  nextChange(interests: readonly Interest[], signal: AbortSignal): Promise<void> {
    return until(signal, (wake) => {
      const next = Math.max(this.liveRevision, this.store.revision + 1);
      const receive = (): boolean => {
        wake();
        return true;
      };
      const watchers = interests.map((interest): Watcher => ({ interest, next, receive, compacted: wake }));
      for (const watcher of watchers) this.live.add(watcher);
      return () => watchers.forEach((watcher) => this.live.delete(watcher));
    });
  }

  /** Gives the stream one turn soon. */
  enlist(laggard: Laggard): void {
    this.#laggards.add(laggard);
    this.#schedule();
  }

  changed(): void {
    if (!this.#isScheduled && !this.live.isEmpty) this.#schedule();
  }

  /** A watcher that keeps up must not lose events to a compaction that was applied in the same turn as they were. */
  compacting(): void {
    const { store } = this;
    for (let pass = 0; pass < PASSES_BEFORE_COMPACTION && this.liveRevision <= store.revision; pass++) {
      this.live.advance(store, store.revision);
    }
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    this.clock.defer(() => {
      this.#isScheduled = false;
      this.#takeTurn();
    });
  }

  #takeTurn(): void {
    const { store } = this;
    if (this.liveRevision <= store.revision) this.live.advance(store, store.revision);
    let waiting = this.#laggards.size;
    let share = 0;
    for (const laggard of this.#laggards) {
      if (waiting-- === 0 || share >= 1) break;
      this.#laggards.delete(laggard);
      share += Math.max(laggard.catchUp(), MIN_SHARE);
    }
    if (this.liveRevision <= store.revision || this.#laggards.size > 0) this.#schedule();
  }
}
