import { QuorateError } from "../base/errors.ts";
import type { DiskFile } from "../base/host.ts";
import { silentLogger } from "../base/logger.ts";
import { hex32, randomId } from "../base/random.ts";
import { everyone, findMember, type Member } from "../raft/membership.ts";
import { DataDirectory, isDataFile } from "../storage/data-directory.ts";
import type { StorageHost } from "../storage/files.ts";
import { IDENTITY_FILE, readIdentity, writeIdentity } from "../storage/identity.ts";
import { SnapshotReader } from "../storage/snapshot-file.ts";
import { SnapshotStore } from "../storage/snapshot-store.ts";
import { type LogOptions, WriteAheadLog } from "../storage/write-ahead-log.ts";
import { labelOf } from "./cluster/plans.ts";
import type { Replica } from "./commands/replica.ts";
import { invalid } from "./settings.ts";
import { defaultTuning } from "./tuning.ts";

/** Terms are fencing tokens, so a new cluster starts well above any that the old one can have reached. */
const TERM_LEAP = 1_000_000;
const PIECE_BYTES = 1024 * 1024;

// An unwritten sync mark only narrows what a later start can detect.
const logOptions: LogOptions = { segmentBytes: defaultTuning.segmentBytes, logger: silentLogger, onError() {} };

export interface Recovery {
  /** The survivor's name and address. */
  readonly id: string;
  readonly address: string;
  /** The log is kept up to here. Whatever the old cluster committed later is lost. */
  readonly lastIndex: number;
  readonly lastTerm: number;
  /** When the last entry after the snapshot was logged, in milliseconds since 1970. */
  readonly lastEntryAt: number | undefined;
  /** Entries that the survivor did not know to be committed. They now are, though their callers may have seen a failure. */
  readonly uncertainEntries: number;
  /** The members that the new cluster refuses. */
  readonly excluded: readonly string[];
  /** Undefined for a dry run. */
  readonly clusterId: string | undefined;
}

/** Makes a stopped member's directory the only member of a new cluster. */
export async function recoverDirectory(host: StorageHost, isDryRun: boolean): Promise<Recovery> {
  const { disk, random } = host;
  const identity = (await disk.list()).includes(IDENTITY_FILE) ? await readIdentity(host) : undefined;
  if (!identity?.seat) invalid(`${disk.location} holds no member of a cluster`);
  const directory = await DataDirectory.open(host, identity.name, logOptions);
  try {
    const log = await directory.loadRaftLog(defaultTuning.logCacheBytes);
    const { state } = directory.log;
    const { membership } = log.memberships.latest;
    const { uid: oldUid } = identity.seat;
    const self = findMember(membership, oldUid) ?? invalid(`${identity.name} had not caught up with its own admission`);
    const [lastEntry] = await directory.log.read(log.lastIndex, log.lastIndex, Infinity);
    const clusterId = isDryRun ? undefined : randomId(random);
    if (clusterId) {
      const leapt = { ...state, term: state.term + TERM_LEAP, votedFor: undefined };
      await directory.log.append({ state: leapt, resetsLog: false, firstIndex: log.lastIndex + 1, entries: [] });
      const members: Member[] = [{ ...self, role: "voter" }];
      const founding = { index: log.lastIndex, membership: { members, outgoing: [] } };
      await directory.updateIdentity({
        standing: "active",
        seat: { clusterId, founding, uid: oldUid, admittedAt: log.lastIndex },
      });
    }
    return {
      id: self.name,
      address: self.address,
      lastIndex: log.lastIndex,
      lastTerm: log.last.term,
      lastEntryAt: lastEntry?.timeMs,
      uncertainEntries: log.lastIndex - Math.max(state.commitIndex, state.snapshot.index),
      excluded: everyone(membership)
        .filter(({ uid }) => uid !== oldUid)
        .map(labelOf),
      clusterId,
    };
  } finally {
    await directory.log.close();
  }
}

export interface BackupInfo {
  /** The last log entry that the backup includes. */
  readonly index: number;
  readonly term: number;
  readonly bytes: number;
  readonly checksum: string;
}

/** Reads a backup to its end, checking every chunk. With `replica`, it loads the state into that. */
export async function inspectBackup(
  host: Pick<StorageHost, "crc32">,
  backup: Pick<DiskFile, "read" | "size">,
  name: string,
  replica?: Replica,
): Promise<BackupInfo> {
  const reader = new SnapshotReader(backup, host.crc32, (problem) => new QuorateError("CORRUPT", `${name} ${problem}`));
  const { position } = await reader.readInfo();
  await replica?.restore(position, reader);
  await reader.verifyRest();
  return { ...position, bytes: reader.size, checksum: hex32(reader.checksum) };
}

export function refuseDataFiles(location: string, names: readonly string[]): void {
  if (!names.some(isDataFile)) return;
  throw new QuorateError("DIRECTORY_IN_USE", `${location} holds a member's data, and a restore never overwrites any`);
}

/** Fills an empty directory from a backup. Directories filled from the same one can found a cluster together. */
export async function restoreDirectory(host: StorageHost, backup: DiskFile, name: string): Promise<BackupInfo> {
  refuseDataFiles(host.disk.location, await host.disk.list());
  const { index, bytes } = await inspectBackup(host, backup, name);
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for (let offset = 0; offset < bytes; offset += PIECE_BYTES) yield backup.read(offset, PIECE_BYTES);
  }
  return fillDirectory(host, index, pieces());
}

/** Fills a directory that has passed `refuseDataFiles` with a snapshot file's bytes, and checks them once written. */
export async function fillDirectory(
  host: StorageHost,
  index: number,
  pieces: AsyncIterable<Uint8Array>,
): Promise<BackupInfo> {
  const { disk, random } = host;
  let info!: BackupInfo;
  await new SnapshotStore(host, []).save(index, pieces, async (file) => {
    info = await inspectBackup(host, file, `the copy in ${disk.location}`);
  });
  const { term, checksum } = info;
  const log = await WriteAheadLog.open(host, logOptions);
  try {
    const state = { term: term + TERM_LEAP, votedFor: undefined, commitIndex: index, snapshot: { index, term } };
    await log.append({ state, resetsLog: true, firstIndex: index + 1, entries: [] });
  } finally {
    await log.close();
  }
  // Last, so that a restore cut short is refused as damaged and cannot pass for a whole one.
  await writeIdentity(host, {
    name: "",
    directory: randomId(random),
    origin: `${index}:${checksum}`,
    standing: "new",
    seat: undefined,
  });
  return info;
}
