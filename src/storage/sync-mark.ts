import type { Cancel, DiskFile } from "../base/host.ts";
import { record, uint } from "../base/layout.ts";
import { readWhole, type StorageHost } from "./files.ts";
import { FileHeader } from "./header.ts";

export const MARK_FILE = "synced";
/** How long a synced record can go unmarked, besides the time that the mark's own write takes. */
const MARK_DELAY_MS = 50;

/** The log is known to have been synced up to here. */
export interface Mark {
  readonly segment: number;
  readonly offset: number;
}

export const markHeader = new FileHeader("QRsy", record<Mark>({ segment: uint, offset: uint }));

/** Undefined if the mark is missing or torn. It is overwritten in place, so a power cut can tear it. */
export async function readMark({ disk, crc32 }: StorageHost, names: readonly string[]): Promise<Mark | undefined> {
  return names.includes(MARK_FILE)
    ? markHeader.decode(crc32, await readWhole(disk, MARK_FILE), disk.location)
    : undefined;
}

/**
 * Keeps a second record of how far the log was synced. Without it, damage to the last record, or a lost end of
 * the log, would look like a write that a crash cut short.
 */
export class SyncMarker {
  readonly #host: StorageHost;
  readonly #file: DiskFile;
  readonly #onError: (error: unknown) => void;
  #unwritten: Mark | undefined;
  #cancelTimer: Cancel | undefined;
  #writing: Promise<void> | undefined;
  #closed = false;

  private constructor(host: StorageHost, file: DiskFile, onError: (error: unknown) => void) {
    this.#host = host;
    this.#file = file;
    this.#onError = onError;
  }

  static async open(host: StorageHost, exists: boolean, onError: (error: unknown) => void): Promise<SyncMarker> {
    return new SyncMarker(host, await (exists ? host.disk.open(MARK_FILE) : host.disk.create(MARK_FILE)), onError);
  }

  synced(mark: Mark): void {
    this.#unwritten = mark;
    if (this.#writing || this.#cancelTimer || this.#closed) return;
    this.#cancelTimer = this.#host.clock.after(MARK_DELAY_MS, () => {
      this.#cancelTimer = undefined;
      this.#writing = this.#write().then(() => {
        this.#writing = undefined;
        if (this.#unwritten) this.synced(this.#unwritten);
      });
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#cancelTimer?.();
    await this.#writing;
    await this.#write();
    await this.#file.close();
  }

  async #write(): Promise<void> {
    const mark = this.#unwritten;
    if (!mark) return;
    this.#unwritten = undefined;
    try {
      await this.#file.write(0, [markHeader.encode(this.#host.crc32, mark)]);
      await this.#file.sync();
    } catch (error) {
      this.#onError(error);
    }
  }
}
