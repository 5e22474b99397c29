import { oneOf, optional, record, text, uint } from "../base/layout.ts";
import type { Uid } from "../raft/entry.ts";
import { type LoggedMembership, loggedMembershipLayout } from "../raft/membership.ts";
import { corruption } from "./errors.ts";
import { readWhole, type StorageHost, writeAtomically } from "./files.ts";
import { FileHeader } from "./header.ts";

export const IDENTITY_FILE = "identity";

/** A data directory's place in a cluster. */
export interface Seat {
  readonly clusterId: string;
  /** The first membership. It overrules any logged at or before its index. */
  readonly founding: LoggedMembership;
  readonly uid: Uid;
  /** A committed membership from this index on that lacks `uid` means that the member was removed. */
  readonly admittedAt: number;
}

export interface Identity {
  readonly name: string;
  /** Random, so that a wiped directory can never pass for the one it replaced. */
  readonly directory: string;
  /** Identifies the backup that the directory was restored from; empty if none. */
  readonly origin: string;
  /** A founder is "pledged" to one cluster, and "active" once all founders are. */
  readonly standing: "new" | "pledged" | "active" | "removed" | "lost";
  readonly seat: Seat | undefined;
}

export const seatLayout = record<Seat>({
  clusterId: text,
  founding: loggedMembershipLayout,
  uid: text,
  admittedAt: uint,
});

const header = new FileHeader(
  "QRid",
  record<Identity>({
    name: text,
    directory: text,
    origin: text,
    standing: oneOf(["new", "pledged", "active", "removed", "lost"]),
    seat: optional(seatLayout),
  }),
);

export async function readIdentity({ disk, crc32 }: StorageHost): Promise<Identity> {
  const identity = header.decode(crc32, await readWhole(disk, IDENTITY_FILE), disk.location);
  if (!identity) throw corruption(disk, IDENTITY_FILE, "is damaged");
  return identity;
}

export function writeIdentity({ disk, crc32 }: StorageHost, identity: Identity): Promise<void> {
  return writeAtomically(disk, IDENTITY_FILE, (file) => file.write(0, [header.encode(crc32, identity)]));
}
