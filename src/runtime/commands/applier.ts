import { assert } from "../../base/assert.ts";
import type { Clock } from "../../base/host.ts";
import { Queue } from "../../base/queue.ts";
import { type Entry, entrySize, type Position } from "../../raft/entry.ts";
import type { Raft } from "../../raft/raft.ts";
import type { DataDirectory } from "../../storage/data-directory.ts";
import type { SnapshotReader } from "../../storage/snapshot-file.ts";
import type { OnDiskState } from "../on-disk/on-disk-state.ts";
import { invalid } from "../settings.ts";
import type { Tasks } from "../tasks.ts";
import type { Tuning } from "../tuning.ts";
import { COMMANDS_PER_BATCH } from "./proposer.ts";
import type { Replica } from "./replica.ts";

const BYTES_PER_TURN = 1024 * 1024;
/** A turn costs a write to the disk and to each peer, so it takes on further batches for as long as they are quick. */
const MAX_COMMANDS_PER_TURN = 4 * COMMANDS_PER_BATCH;
const QUICK_TURN_MS = 2;
/** What replaying a command costs, in bytes of log, beyond its size. */
const REPLAY_COST_BYTES = 32;
/** A start reads the record of each commit since the last snapshot, so a snapshot is due after about this many. */
const COMMITS_PER_SNAPSHOT = 16_384;

export interface ApplierOptions {
  readonly clock: Clock;
  readonly raft: Raft;
  readonly replica: Replica;
  readonly onDisk: OnDiskState | undefined;
  readonly directory: DataDirectory;
  readonly tasks: Tasks;
  readonly tuning: Tuning;
  readonly onRestored: (snapshot: Position) => void;
}

/** Brings the replica up to the commit index, from memory, the log on disk or a snapshot: one at a time, in order. */
export class Applier {
  /** How much a restart would replay, and how long that took to apply. */
  bytesSinceSnapshot = 0;
  msSinceSnapshot = 0;
  isStopped = false;
  readonly #options: ApplierOptions;
  /** The committed entries that come next. */
  readonly #ready = new Queue<Entry>();
  #isBusy = false;

  constructor(options: ApplierOptions) {
    this.#options = options;
  }

  /** Does one turn's share. Returns whether more is ready. */
  step(): boolean {
    const { clock, raft, replica, onDisk } = this.#options;
    if (this.#isBusy || this.isStopped) return false;
    if (raft.snapshot.index > replica.applied.index) {
      // A restore destroys an on-disk state, which a restart needs for as long as the log names the snapshot before.
      if (!onDisk || raft.durableSnapshot.index === raft.snapshot.index) this.#inBackground(this.#restore());
      return false;
    }
    const { commitIndex, durableIndex } = raft.log;
    const lastIndex = onDisk ? Math.min(commitIndex, durableIndex) : commitIndex;
    if (replica.applied.index >= lastIndex) return false;
    if (this.#ready.length === 0 && !this.#refill()) {
      this.#inBackground(this.#load());
      return false;
    }
    const beganAt = clock.monotonicMs();
    this.#applyReady(lastIndex, beganAt + QUICK_TURN_MS);
    this.msSinceSnapshot += clock.monotonicMs() - beganAt;
    return !this.#isBusy && replica.applied.index < lastIndex;
  }

  #applyReady(lastIndex: number, quickUntil: number): void {
    const { clock, replica, tasks } = this.#options;
    for (let commands = 0, bytes = 0; commands < MAX_COMMANDS_PER_TURN && bytes < BYTES_PER_TURN; ) {
      if (commands >= COMMANDS_PER_BATCH && clock.monotonicMs() >= quickUntil) break;
      if (replica.applied.index >= lastIndex || (this.#ready.length === 0 && !this.#refill())) break;
      const entry = this.#ready.shift()!;
      const applied = replica.apply(entry);
      commands += applied;
      bytes += entrySize(entry);
      this.bytesSinceSnapshot += entrySize(entry) + applied * REPLAY_COST_BYTES;
      if (entry.kind !== "comparison") continue;
      this.#commit(() => replica.comparison?.apply(replica.applied.index, entry.data));
      // The entry may have shown that the state is wrong.
      if (this.#isBusy || tasks.isStopped) return;
    }
    this.#commit();
  }

  /** Has an on-disk machine store what was applied. `then` runs once it has, before any more is applied. */
  #commit(then?: () => void): void {
    const { onDisk, tuning } = this.#options;
    const recordBytes = onDisk?.commit() ?? 0;
    if (recordBytes > 0) this.bytesSinceSnapshot += recordBytes + tuning.snapshotAfterBytes / COMMITS_PER_SNAPSHOT;
    if (onDisk?.committing) this.#inBackground(onDisk.committing.then(then));
    else then?.();
  }

  #refill(): boolean {
    const { raft, replica } = this.#options;
    const entries = raft.log.slice(replica.applied.index + 1, raft.log.commitIndex, BYTES_PER_TURN);
    for (const entry of entries ?? []) this.#ready.push(entry);
    return entries !== undefined;
  }

  #inBackground(work: Promise<void>): void {
    this.#isBusy = true;
    this.#options.tasks.run(work.then(() => (this.#isBusy = false)));
  }

  async #load(): Promise<void> {
    const { raft, replica, directory } = this.#options;
    // From the first cached entry on, the disk may still hold what the log has since replaced.
    const throughIndex = Math.min(raft.log.commitIndex, raft.log.firstCachedIndex - 1);
    const entries = await directory.log.read(replica.applied.index + 1, throughIndex, Infinity);
    assert(entries.length > 0, "every entry after the snapshot is in memory or on disk");
    for (const entry of entries) this.#ready.push(entry);
  }

  async #restore(): Promise<void> {
    const { raft, replica, onDisk, directory, tasks, onRestored } = this.#options;
    const { snapshot } = raft;
    const { snapshots, tables } = directory;
    const { index } = snapshot;
    const untilStopped = (reader: SnapshotReader): Pick<SnapshotReader, "nextChunk"> => ({
      nextChunk() {
        tasks.throwIfStopped();
        return reader.nextChunk();
      },
    });
    if (!onDisk && tables.has(index)) {
      invalid("this directory belongs to an on-disk machine. To run another kind, start the member with rejoin");
    }
    this.#ready.drain();
    if (!onDisk) await snapshots.read(index, (reader) => replica.restore(snapshot, untilStopped(reader)));
    else if (tables.has(index)) await tables.read(index, (reader) => onDisk.restoreTables(snapshot, reader));
    else
      await onDisk.finishInstall(
        await snapshots.read(index, (reader) => onDisk.install(snapshot, untilStopped(reader))),
      );
    this.bytesSinceSnapshot = this.msSinceSnapshot = 0;
    onRestored(snapshot);
  }
}
