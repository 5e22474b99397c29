import { QuorateError } from "../base/errors.ts";
import { constant, list, oneOf, optional, record, text, uint } from "../base/layout.ts";
import type { Uid } from "../raft/entry.ts";
import { type LoggedMembership, loggedMembershipLayout } from "../raft/membership.ts";
import { corruption } from "./errors.ts";
import { readWhole, type StorageHost, writeAtomically } from "./files.ts";
import { FileHeader, STORAGE_FORMAT } from "./header.ts";

export const IDENTITY_FILE = "identity";

/** A data directory's place in a cluster. */
export interface Registration {
  readonly clusterId: string;
  /** The first membership. It overrules any logged at or before its index. */
  readonly founding: LoggedMembership;
  readonly uid: Uid;
  /** A committed membership from this index on that lacks `uid` means that the member was removed. */
  readonly admittedAt: number;
}

/** A change of address that the log does not have yet. */
export interface Relocation {
  readonly uid: Uid;
  readonly from: string;
  readonly to: string;
}

export interface Identity {
  /** The storage format that the file was read in. It is always written in the latest. */
  readonly format: number;
  readonly name: string;
  /** Random, so that a wiped directory can never pass for the one it replaced. */
  readonly directoryId: string;
  /** The backup that the directory was restored from, if any. Each recovery adds a space and the former cluster's id. */
  readonly origin: string;
  /**
   * A founder is "pledged" to one cluster, and "active" once all founders are. The others are final: the member was
   * removed, lost entries that it had acknowledged, holds committed entries that its leader lacks, or founded a cluster
   * although an earlier one still counts it as a member. One whose state "differs" from the others' may have saved it.
   */
  readonly joinState: "new" | "pledged" | "active" | "removed" | "lost" | "diverged" | "refounded" | "differs";
  readonly registration: Registration | undefined;
  /** Where a member that joined was admitted, for as long as its log does not say. Empty if unknown. */
  readonly address: string;
  readonly relocations: readonly Relocation[];
}

export const registrationLayout = record<Registration>({
  clusterId: text,
  founding: loggedMembershipLayout,
  uid: text,
  admittedAt: uint,
});

const header = new FileHeader("QRid", (format) =>
  record<Identity>({
    format: constant(format),
    name: text,
    directoryId: text,
    origin: text,
    joinState: oneOf(["new", "pledged", "active", "removed", "lost", "diverged", "refounded", "differs"]),
    registration: optional(registrationLayout),
    address: format > 1 ? text : constant(""),
    relocations: format > 1 ? list(record<Relocation>({ uid: text, from: text, to: text })) : constant([]),
  }),
);

/** The ids of the clusters that this directory was recovered from. */
export function formerClusters({ origin }: Identity): string[] {
  return origin.split(" ").slice(1);
}

export function refuseOtherName({ name: owner, registration }: Identity, name: string, location: string): void {
  if (!registration || owner === name) return;
  const message = `${location} belongs to member ${JSON.stringify(owner)}, not ${JSON.stringify(name)}`;
  throw new QuorateError("IDENTITY_MISMATCH", message);
}

/** The error for a tool that needs a member's directory, and was given another, such as its parent. */
export function noMemberIn(location: string): QuorateError {
  const advice = "give the directory of one member that has run, which is its `dir` or its --data-dir";
  return new QuorateError("INVALID_ARGUMENT", `${location} holds no member of a cluster; ${advice}`);
}

export async function readIdentity({ disk, crc32 }: Pick<StorageHost, "disk" | "crc32">): Promise<Identity> {
  const identity = header.decode(crc32, await readWhole(disk, IDENTITY_FILE), disk.location);
  if (!identity) throw corruption(disk, IDENTITY_FILE, "is damaged");
  return identity;
}

export function writeIdentity({ disk, crc32 }: StorageHost, identity: Identity): Promise<void> {
  return writeAtomically(disk, IDENTITY_FILE, (file) =>
    file.write(0, [header.encode(crc32, identity, STORAGE_FORMAT)]),
  );
}
