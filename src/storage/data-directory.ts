/**
 * A member's durable state, in one directory: its identity, the write-ahead log's segments, a mark of how far the
 * log was synced, snapshots, and any history. All I/O goes through the host's `Disk`, so the simulator runs this same code.
 *
 * Invariants:
 * - A log write resolves only once it is synced, and the next begins only then. So a crash can tear only the last
 *   record, which promised nothing.
 * - Damage to what was synced is reported as corruption, and never skipped. `log-recovery.ts` tells the two apart.
 * - After a failed write or sync the log takes no more, since a retried sync can succeed with nothing written.
 * - The identity and snapshots are written under a temporary name, synced and renamed, so each is whole or absent.
 * - A snapshot counts for a restart only once a log record names it.
 */
import { assert } from "../base/assert.ts";
import { silentLogger } from "../base/logger.ts";
import { randomId } from "../base/random.ts";
import type { LogWrite } from "../raft/effects.ts";
import { RaftLog } from "../raft/log.ts";
import type { LoggedMembership } from "../raft/membership.ts";
import { corruption } from "./errors.ts";
import { PARTIAL_SUFFIX, type StorageHost } from "./files.ts";
import { STORAGE_FORMAT } from "./header.ts";
import { HistoryStore, isRetainedFile } from "./history-store.ts";
import { IDENTITY_FILE, type Identity, readIdentity, refuseOtherName, writeIdentity } from "./identity.ts";
import { segmentFiles } from "./log-recovery.ts";
import { readOnly } from "./read-only-disk.ts";
import { SnapshotStore, snapshotFiles, tablesFiles } from "./snapshot-store.ts";
import { MARK_FILE } from "./sync-mark.ts";
import { type LogOptions, WriteAheadLog } from "./write-ahead-log.ts";

/** Where a machine that keeps its own state has its files. */
export const MACHINE_FOLDER = "machine-state";

/** Whether a member keeps data under this name. Other files in the directory are left alone. */
export function isDataFile(name: string): boolean {
  const isNumbered = [segmentFiles, snapshotFiles, tablesFiles].some((files) => files.numbersIn([name]).length > 0);
  return isNumbered || isRetainedFile(name) || [IDENTITY_FILE, MARK_FILE, MACHINE_FOLDER].includes(name);
}

/** Put before the names of files that are no longer used, but that the operator may want. */
export function retiredPrefix({ random }: Pick<StorageHost, "random">): string {
  return `retired-${randomId(random).slice(0, 8)}-`;
}

/** A member's files, checked against each other. */
export class DataDirectory {
  readonly log: WriteAheadLog;
  readonly snapshots: SnapshotStore;
  readonly tables: SnapshotStore;
  readonly history: HistoryStore;
  readonly #host: StorageHost;
  #identity: Identity;
  #updating = Promise.resolve();
  #snapshotMembership: LoggedMembership | undefined;

  private constructor(
    host: StorageHost,
    identity: Identity,
    log: WriteAheadLog,
    names: readonly string[],
    history: HistoryStore,
  ) {
    this.#host = host;
    this.#identity = identity;
    this.log = log;
    this.snapshots = new SnapshotStore(host, names);
    this.tables = new SnapshotStore(host, names, tablesFiles);
    this.history = history;
  }

  /** Opens the directory of the member `name`, starting one as `fresh` if there is none. */
  static async open(host: StorageHost, name: string, options: LogOptions, fresh?: Identity): Promise<DataDirectory> {
    const { disk } = host;
    // After a kill, a name may be visible and not yet durable, and what follows will rely on it.
    await disk.syncDirectory();
    const names = await disk.list();
    const identity = await openIdentity(host, name, names, fresh);
    if ((identity.registration || identity.origin) && segmentFiles.numbersIn(names).length === 0) {
      throw corruption(disk, "the log", "is missing");
    }
    // Listed afresh, since writing a first identity uses up a leftover of that name.
    const leftovers = (await disk.list()).filter((file) => file.endsWith(PARTIAL_SUFFIX));
    for (const file of leftovers) if (isDataFile(file.slice(0, -PARTIAL_SUFFIX.length))) await disk.remove(file);

    // Something else may have filled the disk, and the first write to the log must not fail for the history's sake.
    const history = new HistoryStore(disk, names);
    await history.makeRoom(options.segmentBytes);

    const directory = new DataDirectory(host, identity, await WriteAheadLog.open(host, options), names, history);
    try {
      const { snapshots, tables, log } = directory;
      const { index } = log.state.snapshot;
      if (tables.has(index) && !names.includes(MACHINE_FOLDER)) throw corruption(disk, MACHINE_FOLDER, "is missing");
      // Checked whole before any of it reaches a machine, which could not be emptied again.
      if (index > 0) directory.#snapshotMembership = (await directory.#storeOf(index).read(index)).membership;
      await tables.remove(tables.unused((kept) => kept === index));
      // Older ones are left to compaction, which may keep them for the history.
      await snapshots.remove(snapshots.unused((kept) => kept <= index));
      return directory;
    } catch (error) {
      await directory.log.close();
      throw error;
    }
  }

  /** Opens an existing directory for `look`, and changes nothing in it. */
  static async inspect<Result>(
    host: StorageHost,
    name: string,
    look: (directory: DataDirectory) => Promise<Result>,
  ): Promise<Result> {
    const options = { segmentBytes: Infinity, logger: silentLogger, onError() {} };
    const directory = await DataDirectory.open({ ...host, disk: readOnly(host.disk) }, name, options);
    return look(directory).finally(() => directory.log.close());
  }

  /** Renames a member's files so that the directory counts as empty. Returns their prefix, if there were any. */
  static async setAside(host: StorageHost): Promise<string | undefined> {
    const { disk } = host;
    const prefix = retiredPrefix(host);
    const names = (await disk.list()).filter(isDataFile);
    // The identity goes first: with it, half a log could pass for a whole one after a crash.
    for (const name of names.sort((a, b) => Number(b === IDENTITY_FILE) - Number(a === IDENTITY_FILE))) {
      await disk.rename(name, prefix + name);
      await disk.syncDirectory();
    }
    return names.length > 0 ? prefix : undefined;
  }

  get lastIndex(): number {
    return this.log.lastIndex;
  }

  get identity(): Identity {
    return this.#identity;
  }

  /** The size of the file from which a restart would read that snapshot. */
  snapshotBytes(index: number): number {
    return this.#storeOf(index).sizeOf(index);
  }

  /** Changes are made one after another, since they share a temporary file. */
  updateIdentity(change: Partial<Identity>): Promise<void> {
    return (this.#updating = this.#updating.then(async () => {
      const identity = { ...this.#identity, ...change, format: STORAGE_FORMAT };
      await writeIdentity(this.#host, identity);
      this.#identity = identity;
    }));
  }

  /** Resolves when the write is durable. */
  append(write: LogWrite): Promise<void> {
    // The first release would take a control entry for damage. The identity's format makes it say what is wrong instead.
    const outgrowsFormat = this.#identity.format === 1 && write.entries.some(({ kind }) => kind === "control");
    return outgrowsFormat ? this.updateIdentity({}).then(() => this.log.append(write)) : this.log.append(write);
  }

  /** The protocol's view of what is on disk, with up to `cacheBytes` of the newest entries in memory. */
  async loadRaftLog(cacheBytes: number): Promise<RaftLog> {
    assert(this.#identity.registration, "only a member of a cluster has a membership");
    const { founding } = this.#identity.registration;
    const stored = this.#snapshotMembership;
    const log = new RaftLog(this.log.state.snapshot, stored && stored.index > founding.index ? stored : founding);
    await this.log.loadInto(log, cacheBytes);
    return log;
  }

  #storeOf(index: number): SnapshotStore {
    return this.tables.has(index) ? this.tables : this.snapshots;
  }
}

export function newIdentity({ random }: Pick<StorageHost, "random">, name: string): Identity {
  const directoryId = randomId(random);
  return {
    format: STORAGE_FORMAT,
    name,
    directoryId,
    origin: "",
    joinState: "new",
    registration: undefined,
    address: "",
    relocations: [],
  };
}

async function openIdentity(
  host: StorageHost,
  name: string,
  names: readonly string[],
  fresh: Identity | undefined,
): Promise<Identity> {
  const { disk } = host;
  if (!names.includes(IDENTITY_FILE)) {
    if (names.filter(isDataFile).join() === MACHINE_FOLDER) {
      throw corruption(disk, MACHINE_FOLDER, "has no log beside it. A new cluster takes its first state from a backup");
    }
    if (names.some(isDataFile)) throw corruption(disk, IDENTITY_FILE, "is missing");
    const identity = fresh ?? newIdentity(host, name);
    await writeIdentity(host, identity);
    return identity;
  }
  const identity = await readIdentity(host);
  refuseOtherName(identity, name, disk.location);
  // A directory that belongs to no cluster yet, such as a restored backup, takes the name it is started with.
  return { ...identity, name };
}
