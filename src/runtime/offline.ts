import { QuorateError } from "../base/errors.ts";
import type { DiskFile } from "../base/host.ts";
import { silentLogger } from "../base/logger.ts";
import { hex32, randomId } from "../base/random.ts";
import type { RaftLog } from "../raft/log.ts";
import { everyone, hasJoined, type Member } from "../raft/membership.ts";
import { DataDirectory, isDataFile, newIdentity } from "../storage/data-directory.ts";
import type { StorageHost } from "../storage/files.ts";
import { IDENTITY_FILE, noMemberIn, readIdentity, type Registration, writeIdentity } from "../storage/identity.ts";
import { SnapshotReader } from "../storage/snapshot-file.ts";
import { SnapshotStore } from "../storage/snapshot-store.ts";
import { type LogOptions, WriteAheadLog } from "../storage/write-ahead-log.ts";
import { disqualification } from "./startup/disqualification.ts";
import { labelOf } from "./cluster/plans.ts";
import { relocate, relocationsTo } from "./cluster/relocations.ts";
import type { Replica } from "./commands/replica.ts";
import { checkMembers, invalid, MAX_MEMBERS } from "./settings.ts";
import { defaultTuning } from "./tuning.ts";

/** The leap of the term where the clock is no help, because it is behind. */
const TERM_LEAP = 1_000_000_000;
const TERM_EPOCH_MS = Date.UTC(2025, 0, 1);
const TERMS_PER_MS = 1000;
/** Leaves the new cluster half of the numbers that are exact. */
const MAX_FIRST_TERM = 2 ** 52;
const PIECE_BYTES = 1024 * 1024;

// An unwritten sync mark only narrows what a later start can detect.
const logOptions: LogOptions = { segmentBytes: defaultTuning.segmentBytes, logger: silentLogger, onError() {} };

/** What `recoverCluster` did, or in a dry run would do. */
export interface Recovery {
  /** The survivor's name. */
  readonly id: string;
  /** The survivor's address. */
  readonly address: string;
  /** The log is kept up to here. Whatever the old cluster committed later is lost. */
  readonly lastIndex: number;
  /** The term of the entry at `lastIndex`. */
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

/**
 * Terms are fencing tokens, so a new cluster starts above any that an earlier one with the same history can have
 * reached. Two restores of one backup differ only in when they were made, so the term follows the time.
 */
function firstTermAfter(term: number, { clock }: StorageHost): number {
  const byClock = Math.floor(clock.wallMs() - TERM_EPOCH_MS) * TERMS_PER_MS;
  if (byClock > MAX_FIRST_TERM)
    invalid(`this machine's clock says ${new Date(clock.wallMs()).toISOString()}; set it first`);
  return byClock > term ? byClock : term + TERM_LEAP;
}

/** Opens the directory of a stopped member of a cluster. With `isDryRun`, whatever `use` writes is dropped. */
async function usingMember<Result>(
  host: StorageHost,
  isDryRun: boolean,
  use: (directory: DataDirectory, log: RaftLog, registration: Registration) => Promise<Result>,
): Promise<Result> {
  const { disk } = host;
  const identity = (await disk.list()).includes(IDENTITY_FILE) ? await readIdentity(host) : undefined;
  const { name, registration, joinState } = identity ?? {};
  if (name === undefined || !registration) throw noMemberIn(disk.location);
  // The other disqualified directories hold a history that is sound in itself.
  if (joinState === "removed" || joinState === "lost") throw disqualification(joinState, name, disk.location);
  const run = async (directory: DataDirectory): Promise<Result> =>
    use(directory, await directory.loadRaftLog(defaultTuning.logCacheBytes), registration);
  if (isDryRun) return DataDirectory.inspect(host, name, run);
  const directory = await DataDirectory.open(host, name, logOptions);
  return run(directory).finally(() => directory.log.close());
}

/** Makes a stopped member's directory the only member of a new cluster. */
export function recoverDirectory(host: StorageHost, isDryRun: boolean): Promise<Recovery> {
  return usingMember(host, isDryRun, async (directory, log, { uid, clusterId: formerId }) => {
    const { state } = directory.log;
    const { name, origin, relocations } = directory.identity;
    const members = relocate(everyone(log.memberships.latest.membership), relocations);
    const self =
      members.find((member) => member.uid === uid) ?? invalid(`${name} had not caught up with its own admission`);
    const [lastEntry] = await directory.log.read(log.lastIndex, log.lastIndex, Infinity);
    const clusterId = isDryRun ? undefined : randomId(host.random);
    if (clusterId) {
      const leapt = { ...state, term: firstTermAfter(state.term, host), votedFor: undefined };
      await directory.log.append({ state: leapt, resetsLog: false, firstIndex: log.lastIndex + 1, entries: [] });
      const voters: Member[] = [{ ...self, role: "voter" }];
      const founding = { index: log.lastIndex, membership: { members: voters, outgoing: [] } };
      const registration = { clusterId, founding, uid, admittedAt: log.lastIndex };
      await directory.updateIdentity({
        joinState: "active",
        registration,
        origin: `${origin} ${formerId}`,
        relocations: [],
      });
    }
    return {
      id: self.name,
      address: self.address,
      lastIndex: log.lastIndex,
      lastTerm: log.last.term,
      lastEntryAt: lastEntry?.timeMs,
      uncertainEntries: log.lastIndex - Math.max(state.commitIndex, state.snapshot.index),
      excluded: members.filter((member) => member !== self).map(labelOf),
      clusterId,
    };
  });
}

/** What `moveCluster` wrote to one directory. */
export interface Move {
  /** The name of the member whose directory this is. */
  readonly id: string;
  /** The cluster, which keeps its id. */
  readonly clusterId: string;
  /** The old and the new address of each member. */
  readonly members: readonly { readonly id: string; readonly from: string; readonly to: string }[];
}

/** Tells a stopped member's directory the new address of every member. */
export function moveDirectory(host: StorageHost, given: Readonly<Record<string, string>>): Promise<Move> {
  const addresses = new Map(Object.entries(checkMembers(given, MAX_MEMBERS)));
  return usingMember(host, false, async (directory, log, { clusterId }) => {
    const { name: id, relocations } = directory.identity;
    const started = everyone(log.memberships.latest.membership).filter((member) => hasJoined(member));
    const names = started.map(({ name }) => name);
    // Further names do no harm: this directory may not have heard of the newest members.
    if (!names.every((name) => addresses.has(name))) {
      const problem = `the members in ${host.disk.location} are ${names.join(", ")}`;
      throw new QuorateError("MEMBERS_MISMATCH", `${problem}: give an address for each of those`);
    }
    const byUid = new Map(started.map(({ uid, name }) => [uid, addresses.get(name)!]));
    await directory.updateIdentity({
      address: addresses.get(id) ?? "",
      relocations: relocationsTo(byUid, log.memberships, directory.log.state.commitIndex),
    });
    const members = relocate(started, relocations).map(({ uid, name, address }) => ({
      id: name,
      from: address,
      to: byUid.get(uid)!,
    }));
    return { id, clusterId, members };
  });
}

/** What a backup file holds. */
export interface BackupInfo {
  /** The last log entry that the backup includes. */
  readonly index: number;
  /** The term of that entry. */
  readonly term: number;
  /** The size of the file. */
  readonly bytes: number;
  /** The CRC-32 of the content, in hexadecimal. */
  readonly checksum: string;
  /** The cluster that it was taken from. The first release did not record that. */
  readonly clusterId: string | undefined;
  /** The `uid` of each member at the time. */
  readonly memberUids: readonly string[];
}

/** Reads a backup to its end, checking every chunk. With `replica`, it loads the state into that. */
export async function inspectBackup(
  host: Pick<StorageHost, "crc32">,
  backup: Pick<DiskFile, "read" | "size">,
  name: string,
  replica?: Replica,
): Promise<BackupInfo> {
  const reader = new SnapshotReader(backup, host.crc32, (problem) => new QuorateError("CORRUPT", `${name} ${problem}`));
  const { position, membership, clusterId } = await reader.readInfo();
  await replica?.restore(position, reader);
  await reader.verifyRest();
  const memberUids = everyone(membership.membership).map(({ uid }) => uid);
  return { ...position, bytes: reader.size, checksum: hex32(reader.checksum), clusterId, memberUids };
}

type Provenance = Pick<BackupInfo, "clusterId" | "memberUids">;

/** Whether two backups are of one cluster. Where an id is missing, a member in common shows that, as uids are random. */
export function isSameCluster(a: Provenance, b: Provenance): boolean {
  if (a.clusterId && b.clusterId) return a.clusterId === b.clusterId;
  return a.memberUids.some((uid) => b.memberUids.includes(uid));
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
  const { disk } = host;
  let info!: BackupInfo;
  await new SnapshotStore(host, []).save(index, pieces, async (file) => {
    info = await inspectBackup(host, file, `the copy in ${disk.location}`);
  });
  const { term, checksum } = info;
  const log = await WriteAheadLog.open(host, logOptions);
  try {
    const state = {
      term: firstTermAfter(term, host),
      votedFor: undefined,
      commitIndex: index,
      snapshot: { index, term },
    };
    await log.append({ state, resetsLog: true, firstIndex: index + 1, entries: [] });
  } finally {
    await log.close();
  }
  // Last, so that a restore cut short is refused as damaged and cannot pass for a whole one.
  await writeIdentity(host, { ...newIdentity(host, ""), origin: `${index}:${checksum}` });
  return info;
}
