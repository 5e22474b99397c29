import { assert } from "../base/assert.ts";
import { totalLength } from "../base/bytes.ts";
import type { DiskFile } from "../base/host.ts";
import type { Logger } from "../base/logger.ts";
import type { Meter } from "../base/meter.ts";
import { PieceWriter } from "../base/piece-writer.ts";
import type { HardState, LogWrite } from "../raft/effects.ts";
import { type Entry, entrySize } from "../raft/entry.ts";
import type { RaftLog } from "../raft/log.ts";
import { corruption } from "./errors.ts";
import { type StorageHost, usingFile, writeAtomically } from "./files.ts";
import type { LogIndex, Segment, Span } from "./log-index.ts";
import { RecordCodec } from "./log-record.ts";
import { type ScannedLog, scanLog, segmentFiles, segmentHeader } from "./log-recovery.ts";
import { MARK_FILE, SyncMarker } from "./sync-mark.ts";

export interface LogOptions {
  readonly segmentBytes: number;
  readonly logger: Logger;
  readonly meter?: Meter | undefined;
  /** Hears of a failure that no call is waiting for. */
  readonly onError: (error: unknown) => void;
}

/** Written ahead of small records, since a sync that changes no size spares the file system a commit of its journal. */
const zeros = new Uint8Array(128 * 1024);
/** Larger records would use up the zeros too soon to repay writing them. */
const MAX_PADDED_RECORD_BYTES = zeros.length / 16;

/** Records are only ever appended. A truncation is a record whose entries start before the end of the log. */
export class WriteAheadLog {
  readonly #host: StorageHost;
  readonly #index: LogIndex;
  readonly #segmentBytes: number;
  readonly #meter: Meter | undefined;
  readonly #writer = new PieceWriter(64 * 1024);
  readonly #reads = new Set<Promise<unknown>>();
  #file: DiskFile | undefined;
  /** Where the zeros that follow the last record end, if there are any. */
  #paddedSize = 0;
  #marker: SyncMarker | undefined;
  /** Stays set after a failure: a sync that is retried can succeed with nothing written. */
  #appending = false;

  private constructor(host: StorageHost, index: LogIndex, { segmentBytes, meter }: LogOptions) {
    this.#host = host;
    this.#index = index;
    this.#segmentBytes = segmentBytes;
    this.#meter = meter;
  }

  static async open(host: StorageHost, options: LogOptions): Promise<WriteAheadLog> {
    const names = await host.disk.list();
    const scanned = await scanLog(host, names);
    const { index } = scanned;
    const log = new WriteAheadLog(host, index, options);
    try {
      const last = index.segments.at(-1);
      if (last) await log.#resume(last, scanned, options.logger);
      else await log.#startSegment();
      log.#marker = await SyncMarker.open(host, names.includes(MARK_FILE), options.onError);
      await host.disk.syncDirectory();
      log.#markSynced();
      return log;
    } catch (error) {
      await log.close();
      throw error;
    }
  }

  get state(): HardState {
    return this.#index.state;
  }

  get firstIndex(): number {
    return this.#index.firstIndex;
  }

  get lastIndex(): number {
    return this.#index.lastIndex;
  }

  get bytes(): number {
    return this.#index.segments.reduce((sum, segment) => sum + segment.size, 0);
  }

  /** Resolves when the record is durable. */
  async append(write: LogWrite): Promise<void> {
    assert(!this.#appending && !this.#index.leavesGap(write), "writes go one at a time and in order");
    this.#appending = true;
    const current = this.#index.segments.at(-1)!;
    if (current.size >= this.#segmentBytes && current.lastIndex !== undefined) await this.#startSegment();
    const { codec, size } = this.#index.segments.at(-1)!;
    const file = this.#file!;
    const record = codec.encode(this.#writer, write, size);
    const length = totalLength(record);
    if (length <= MAX_PADDED_RECORD_BYTES && size + length > this.#paddedSize)
      record.push(this.#padFrom(size + length));
    try {
      const startedAt = this.#meter ? this.#host.clock.monotonicMs() : 0;
      await file.write(size, record);
      await file.sync();
      this.#meter?.logSynced(this.#host.clock.monotonicMs() - startedAt);
    } catch (error) {
      // The kernel may now count these pages as clean, and the next start would take them for durable.
      await file.truncate(size).catch(() => {});
      throw error;
    }
    this.#index.add(write, length);
    this.#markSynced();
    this.#appending = false;
  }

  /** At least one entry from `fromIndex` on, or none if that one has been dropped. */
  async read(fromIndex: number, throughIndex: number, maxBytes: number): Promise<Entry[]> {
    const span = this.#index.spanHolding(fromIndex);
    if (!span) return [];
    const reading = this.#readSpan({ ...span }, fromIndex, Math.min(throughIndex, span.lastIndex), maxBytes);
    this.#reads.add(reading);
    try {
      return await reading;
    } finally {
      this.#reads.delete(reading);
    }
  }

  /** Fills the protocol's view of the log, with up to `cacheBytes` of the newest entries in memory. */
  async loadInto(log: RaftLog, cacheBytes: number): Promise<void> {
    const cachedFrom = this.#index.startOfNewest(cacheBytes);
    while (log.lastIndex < this.lastIndex) {
      const span = this.#index.spanHolding(log.lastIndex + 1);
      assert(span, "the log reaches back to the snapshot");
      // Of the older entries, the protocol needs only the changes of term and of membership.
      if (span.lastIndex < cachedFrom && span.plainTerm === log.last.term) log.loadUncached(span.lastIndex);
      else for (const entry of await this.read(log.lastIndex + 1, Infinity, Infinity)) log.load(entry);
      assert(log.lastIndex === span.lastIndex, "a span holds the entries that it claims");
      log.evict(cacheBytes);
    }
  }

  /** The segments that hold nothing after `index`, less the newest `keepBytes` of those. */
  segmentsThrough(index: number, keepBytes: number): readonly Readonly<Segment>[] {
    assert(index <= this.state.snapshot.index, "only what a durable snapshot covers is dropped");
    return this.#index.segmentsThrough(index, keepBytes);
  }

  /** Deletes what `segmentsThrough` has just returned, or has `dispose` take the files away. */
  async drop(
    segments: readonly Readonly<Segment>[],
    dispose = ({ number }: Readonly<Segment>) => this.#host.disk.remove(segmentFiles.name(number)),
  ): Promise<void> {
    this.#index.dropOldest(segments.length);
    await Promise.allSettled(this.#reads);
    for (const segment of segments) {
      await dispose(segment);
      // One by one, or a crash could leave a hole that looks like a lost segment.
      await this.#host.disk.syncDirectory();
    }
  }

  /** No append may be in flight. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#reads);
    await this.#marker?.close();
    await this.#file?.close();
  }

  /** Never past the size at which a segment is finished, so a finished one has no padding. */
  #padFrom(end: number): Uint8Array {
    const padding = zeros.subarray(0, Math.max(0, this.#segmentBytes - end));
    this.#paddedSize = end + padding.length;
    return padding;
  }

  async #resume(last: Segment, { hasTail, tornBytes, doubtfulRecord }: ScannedLog, logger: Logger): Promise<void> {
    const name = segmentFiles.name(last.number);
    this.#file = await this.#host.disk.open(name, "sync-each-write");
    if (hasTail) await this.#file.truncate(last.size);
    if (tornBytes > 0) {
      logger.warn({ event: "log.torn", file: name, bytes: tornBytes }, "dropped a write that a crash had cut short");
    }
    // After a kill, the last record may be in the page cache only, and we are about to vouch for it. If a
    // sync of it has failed, its pages count as clean, and only writing them again gets them to the disk.
    if (doubtfulRecord) await this.#file.write(last.size - doubtfulRecord.length, [doubtfulRecord]);
    await this.#file.sync();
  }

  async #startSegment(): Promise<void> {
    const { disk, crc32, random } = this.#host;
    const previous = this.#index.segments.at(-1);
    const number = (previous?.number ?? 0) + 1;
    const salt = 1 + Math.floor(random() * (2 ** 32 - 1));
    const header = segmentHeader.encode(crc32, { number, salt, previousSize: previous?.size ?? 0 });
    await writeAtomically(disk, segmentFiles.name(number), (file) => file.write(0, [header]));
    const finished = this.#file;
    this.#paddedSize = 0;
    this.#file = await disk.open(segmentFiles.name(number), "sync-each-write");
    this.#index.startSegment(number, new RecordCodec(crc32, salt), header.length);
    await finished?.close();
  }

  #markSynced(): void {
    const { number, size } = this.#index.segments.at(-1)!;
    this.#marker!.synced({ segment: number, offset: size });
  }

  async #readSpan(span: Span, fromIndex: number, throughIndex: number, maxBytes: number): Promise<Entry[]> {
    const { disk } = this.#host;
    const name = segmentFiles.name(span.segment.number);
    const bytes = await usingFile(disk.open(name), (file) => file.read(span.offset, span.length));
    const entries: Entry[] = [];
    let size = 0;
    for (let at = 0; at < span.length; ) {
      const found = span.segment.codec.decode(bytes.subarray(at), span.offset + at);
      if (!found) throw corruption(disk, name, `is damaged at byte ${span.offset + at}`);
      for (const [position, entry] of found.write.entries.entries()) {
        const index = found.write.firstIndex + position;
        if (index > throughIndex || size >= maxBytes) return entries;
        if (index < fromIndex) continue;
        entries.push(entry);
        size += entrySize(entry);
      }
      at += found.length;
    }
    return entries;
  }
}
