import type { HardState, LogWrite } from "../raft/effects.ts";
import type { RecordCodec } from "./log-record.ts";

export interface Segment {
  readonly number: number;
  readonly codec: RecordCodec;
  size: number;
  /** Where the log ended after this segment's last record; undefined while it has none. */
  lastIndex: number | undefined;
  /** The time of the last entry that was written to this segment or, failing that, to an earlier one. */
  lastTimeMs: number;
}

/** Adjacent records that hold consecutive entries. Any past `lastIndex` were replaced by a later record. */
export interface Span {
  readonly segment: Segment;
  readonly offset: number;
  length: number;
  readonly firstIndex: number;
  lastIndex: number;
  /** The term of all its entries. Undefined if they have several, or if one changes the membership. */
  plainTerm: number | undefined;
}

/** Small records share a span, so that the index stays tiny beside the log. */
const SPAN_BYTES = 256 * 1024;

/** What the records so far add up to, and where each entry lies. */
export class LogIndex {
  readonly segments: Segment[] = [];
  state: HardState = { term: 0, votedFor: undefined, commitIndex: 0, snapshot: { index: 0, term: 0 } };
  #spans: Span[] = [];
  #lastIndex: number | undefined;

  get firstIndex(): number {
    return this.#spans[0]?.firstIndex ?? this.lastIndex + 1;
  }

  get lastIndex(): number {
    return this.#lastIndex ?? 0;
  }

  /** The first record kept may start anywhere, because older segments get deleted. */
  leavesGap({ firstIndex, resetsLog }: LogWrite): boolean {
    return this.#lastIndex !== undefined && !resetsLog && firstIndex > this.#lastIndex + 1;
  }

  startSegment(number: number, codec: RecordCodec, size: number): Segment {
    const segment = { number, codec, size, lastIndex: undefined, lastTimeMs: this.segments.at(-1)?.lastTimeMs ?? 0 };
    this.segments.push(segment);
    return segment;
  }

  /** Notes a record at the end of the last segment. */
  add({ state, resetsLog, firstIndex, entries }: LogWrite, length: number): void {
    const segment = this.segments.at(-1)!;
    const offset = segment.size;
    const lastIndex = firstIndex + entries.length - 1;
    const extendsLog = !resetsLog && firstIndex === this.lastIndex + 1;
    this.state = state;
    segment.size += length;
    segment.lastIndex = this.#lastIndex = lastIndex;
    segment.lastTimeMs = entries.at(-1)?.timeMs ?? segment.lastTimeMs;

    if (!extendsLog) this.#spans = resetsLog ? [] : this.#spans.filter((span) => span.firstIndex < firstIndex);
    const previous = this.#spans.at(-1);
    const isAdjacent = previous?.segment === segment && previous.offset + previous.length === offset;
    const isPlainIn = (term: number | undefined): boolean =>
      entries.every((entry) => entry.term === term && entry.kind !== "membership");
    if (extendsLog && isAdjacent && previous.length < SPAN_BYTES) {
      if (!isPlainIn(previous.plainTerm)) previous.plainTerm = undefined;
      previous.length += length;
      previous.lastIndex = lastIndex;
      return;
    }
    if (previous) previous.lastIndex = firstIndex - 1;
    if (entries.length === 0) return;
    const plainTerm = isPlainIn(entries[0]!.term) ? entries[0]!.term : undefined;
    this.#spans.push({ segment, offset, length, firstIndex, lastIndex, plainTerm });
  }

  /** Where the newest entries start that take about `bytes`. */
  startOfNewest(bytes: number): number {
    let sum = 0;
    return this.#spans.findLast(({ length }) => (sum += length) >= bytes)?.firstIndex ?? this.firstIndex;
  }

  spanHolding(index: number): Span | undefined {
    return this.#spans.find((span) => span.firstIndex <= index && index <= span.lastIndex);
  }

  /** The oldest segments that hold nothing after `index`, less the newest `keepBytes` of those. */
  segmentsThrough(index: number, keepBytes: number): Segment[] {
    // The segment with the last record stays: it holds the term and the vote.
    const newest = this.segments.findLastIndex((segment) => segment.lastIndex !== undefined);
    let count = 0;
    while (count < newest && (this.segments[count]!.lastIndex ?? 0) <= index) count++;
    for (let kept = 0; count > 0 && kept + this.segments[count - 1]!.size <= keepBytes; count--) {
      kept += this.segments[count - 1]!.size;
    }
    return this.segments.slice(0, count);
  }

  dropOldest(count: number): void {
    const dropped = new Set(this.segments.splice(0, count));
    this.#spans = this.#spans.filter((span) => !dropped.has(span.segment));
  }
}
