import { randomBytes } from "node:crypto";
import { access, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import type { DiskFile } from "../base/host.ts";
import type { BaseNode, CallOptions } from "../runtime/api.ts";
import {
  type BackupInfo,
  inspectBackup,
  type Recovery,
  recoverDirectory,
  restoreDirectory,
} from "../runtime/offline.ts";
import { diskFailure } from "../storage/errors.ts";
import { type StorageHost, usingFile } from "../storage/files.ts";
import { FileAppender } from "../storage/snapshot-file.ts";
import { withoutTrailer } from "./backup-trailer.ts";
import { syncDirectory, wrapFile } from "./disk.ts";
import { claimDirectory } from "./storage-host.ts";

/** Writes a backup of a running member. `file` is replaced only by a whole, checked and durable one. */
export function saveBackup(
  node: Pick<BaseNode<never>, "backup">,
  file: string,
  options?: CallOptions,
): Promise<BackupInfo> {
  return saveChecked(file, node.backup(options), (output) => inspectBackup({ crc32 }, output, file));
}

/** Writes `pieces` beside `file`, and gives them that name once they are durable and have passed `check`. */
export function saveChecked<Result>(
  file: string,
  pieces: AsyncIterable<Uint8Array>,
  check: (output: DiskFile) => Promise<Result>,
): Promise<Result> {
  const partial = `${file}.${randomBytes(4).toString("hex")}.partial`;
  return naming(file, async () => {
    try {
      const info = await usingFile(open(partial, "wx+", 0o600).then(wrapFile), async (output) => {
        const appender = new FileAppender(output);
        for await (const piece of pieces) await appender.add(piece);
        await appender.flush();
        await output.sync();
        return check(output);
      });
      await rename(partial, file);
      await syncDirectory(dirname(file));
      return info;
    } finally {
      await rm(partial, { force: true });
    }
  });
}

/** Checks every byte of a backup. */
export function verifyBackup(file: string): Promise<BackupInfo> {
  return reading(file, (backup) => inspectBackup({ crc32 }, backup, file));
}

/** Fills an empty directory from a backup. Do so for each founder of the new cluster, then start them with `members`. */
export function restoreBackup({ file, dir }: { readonly file: string; readonly dir: string }): Promise<BackupInfo> {
  return reading(file, (backup) => holding(dir, (host) => restoreDirectory(host, backup, file)));
}

/**
 * For when a majority is gone for good: makes a stopped member the only one of a new cluster, which others then
 * join. Commands that the old cluster committed without this member are lost.
 */
export async function recoverCluster({
  dir,
  dryRun,
}: {
  readonly dir: string;
  readonly dryRun?: boolean;
}): Promise<Recovery> {
  await naming(dir, () => access(dir));
  return holding(dir, (host) => recoverDirectory(host, dryRun === true));
}

function reading<Result>(file: string, use: (backup: DiskFile) => Promise<Result>): Promise<Result> {
  return naming(file, () => usingFile(open(file, "r").then(wrapFile), (whole) => withoutTrailer(whole).then(use)));
}

/** Runs `use` with the directory created and locked. */
export async function holding<Result>(dir: string, use: (host: StorageHost) => Promise<Result>): Promise<Result> {
  const { host, unlock } = await claimDirectory(dir);
  return naming(dir, () => use(host)).finally(unlock);
}

/** Names `location` in any failure of the disk. */
export function naming<Result>(location: string, work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => Promise.reject(diskFailure({ location }, error)));
}
