import { createHash } from "node:crypto";
import type { DiskFile } from "../base/host.ts";

// etcd's tools accept a snapshot only if it is whole sectors followed by their SHA-256. So a backup that goes to them
// gets a trailer: zeros, the trailer's length, a mark and the digest.
const SECTOR_BYTES = 512;
export const DIGEST_BYTES = 32;
const MARK = "QRpd";
const FOOTER_BYTES = 4 + MARK.length;

/** Whether a file of this size is whole sectors and a digest. */
export function hasDigest(size: number): boolean {
  return size > SECTOR_BYTES && size % SECTOR_BYTES === DIGEST_BYTES;
}

export async function* withTrailer(backup: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  let size = 0;
  for await (const piece of backup) {
    hash.update(piece);
    size += piece.length;
    yield piece;
  }
  const padding = Buffer.alloc(Math.ceil((size + FOOTER_BYTES) / SECTOR_BYTES) * SECTOR_BYTES - size);
  padding.writeUInt32LE(padding.length + DIGEST_BYTES, padding.length - FOOTER_BYTES);
  padding.write(MARK, padding.length - MARK.length);
  yield padding;
  yield hash.update(padding).digest();
}

/** The backup within a file that may have a trailer. Its own checksums cover all that is left. */
export async function withoutTrailer(file: DiskFile): Promise<DiskFile> {
  const whole = await file.size();
  if (!hasDigest(whole)) return file;
  const footer = Buffer.from(await file.read(whole - DIGEST_BYTES - FOOTER_BYTES, FOOTER_BYTES));
  if (footer.toString("latin1", 4) !== MARK) return file;
  const size = Math.max(0, whole - footer.readUInt32LE(0));
  return {
    ...file,
    size: () => Promise.resolve(size),
    read: (position, length) => file.read(position, Math.max(0, Math.min(length, size - position))),
  };
}
