import { constants } from "node:fs";
import { type FileHandle, mkdir, open, readdir, rename, rm, statfs, unlink } from "node:fs/promises";
import { dirname, join, resolve, toNamespacedPath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { concat, totalLength } from "../base/bytes.ts";
import { hasCode } from "../base/errors.ts";
import type { Disk, DiskFile } from "../base/host.ts";

const OWNER_ONLY_FILE = 0o600;
const OWNER_ONLY_DIRECTORY = 0o700;
/** About five seconds in all. */
const IN_USE_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560];

export async function syncDirectory(path: string): Promise<void> {
  // Windows cannot open a directory for syncing.
  if (process.platform === "win32") return;
  const directory = await open(path, "r");
  try {
    await directory.sync();
  } finally {
    await directory.close();
  }
}

/** Windows refuses to rename, replace or delete a file that a reader, such as a virus scanner, has open for a moment. */
async function whenNotInUse(change: () => Promise<void>): Promise<void> {
  for (const delayMs of process.platform === "win32" ? IN_USE_DELAYS_MS : []) {
    try {
      return await change();
    } catch (error) {
      if (!["EPERM", "EACCES", "EBUSY"].some((code) => hasCode(error, code))) throw error;
    }
    await sleep(delayMs);
  }
  return change();
}

/** Replaces `to`, if it exists, in one step. */
export function renameFile(from: string, to: string): Promise<void> {
  return whenNotInUse(() => rename(from, to));
}

/** Creates the directory if need be, durably. */
export async function openDisk(path: string): Promise<Disk> {
  const location = resolve(path);
  const firstCreated = await mkdir(location, { recursive: true, mode: OWNER_ONLY_DIRECTORY });
  if (firstCreated !== undefined) {
    // On Windows, mkdir may answer with a path in the form that starts with \\?\.
    const top = toNamespacedPath(firstCreated);
    for (let child = toNamespacedPath(location); child.startsWith(top); child = dirname(child)) {
      await syncDirectory(dirname(child));
    }
  }
  return {
    location,
    list: () => readdir(location),
    async freeBytes() {
      const { blocks, bavail, bsize } = await statfs(location);
      // A file system without a size reports zeros.
      return blocks === 0 ? Infinity : bavail * bsize;
    },
    async open(name, hint) {
      // On macOS, O_DSYNC leaves the data in the drive's cache, where Node's own sync does not.
      if (hint === "sync-each-write" && process.platform === "linux") return openWriteThrough(join(location, name));
      return wrapFile(await open(join(location, name), "r+"));
    },
    create: async (name) => wrapFile(await open(join(location, name), "w+", OWNER_ONLY_FILE)),
    async makeFolder(name) {
      await mkdir(join(location, name), { recursive: true, mode: OWNER_ONLY_DIRECTORY });
      return join(location, name);
    },
    removeFolder: (name) => whenNotInUse(() => rm(join(location, name), { recursive: true, force: true })),
    rename: (from, to) => renameFile(join(location, from), join(location, to)),
    remove: (name) => whenNotInUse(() => unlink(join(location, name))),
    syncDirectory: () => syncDirectory(location),
  };
}

/**
 * With O_DSYNC, Linux does for each write what fdatasync would do after it. That makes one trip through the thread pool
 * out of two. A sync is then needed only for the rest: what was in the file before, a truncation, or a write that failed.
 */
async function openWriteThrough(path: string): Promise<DiskFile> {
  const file = wrapFile(await open(path, constants.O_RDWR | constants.O_DSYNC));
  let needsSync = true;
  return {
    ...file,
    write: (position, pieces) =>
      file.write(position, pieces).catch((error: unknown) => {
        needsSync = true;
        throw error;
      }),
    truncate: (size) => file.truncate(size).finally(() => (needsSync = true)),
    async sync() {
      if (!needsSync) return;
      await file.sync();
      needsSync = false;
    },
  };
}

export function wrapFile(handle: FileHandle): DiskFile {
  return {
    size: async () => (await handle.stat()).size,
    async read(position, length) {
      const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
      for (let filled = 0; filled < length; ) {
        const { bytesRead } = await handle.read(bytes, filled, length - filled, position + filled);
        if (bytesRead === 0) return bytes.subarray(0, filled);
        filled += bytesRead;
      }
      return bytes;
    },
    async write(position, pieces) {
      // A nearly full disk takes part of a write; the attempt at the rest then brings out the error.
      for (let rest = pieces, at = position; totalLength(rest) > 0; ) {
        const { bytesWritten } = await handle.writev(rest as Uint8Array[], at);
        at += bytesWritten;
        rest = bytesWritten < totalLength(rest) ? [concat(rest).subarray(bytesWritten)] : [];
      }
    },
    truncate: (size) => handle.truncate(size),
    sync: () => handle.datasync(),
    close: () => handle.close(),
  };
}
