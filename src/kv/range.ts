import { noBytes } from "../base/bytes.ts";
import { type KeyValue, maxEncodedLength, writeKeyValue } from "./key-value.ts";
import { compareBytes, toKey, toRange } from "./keys.ts";
import { bytesTag, pb, toNumber, varintTag } from "./messages.ts";
import type { Pace } from "./pace.ts";
import type { ResponseBudget } from "./response-budget.ts";
import type { Version } from "./slab.ts";
import type { Store } from "./store.ts";

const { SortOrder, SortTarget } = pb.RangeRequest;
const KVS = bytesTag(2);
const MORE = varintTag(3);
const COUNT = varintTag(4);
const PIECE_BYTES = 512 * 1024;

const comparators: Record<pb.RangeRequest.SortTarget, (a: KeyValue, b: KeyValue) => number> = {
  [SortTarget.KEY]: (a, b) => compareBytes(a.key, b.key),
  [SortTarget.VERSION]: (a, b) => a.version - b.version,
  [SortTarget.CREATE]: (a, b) => a.createRevision - b.createRevision,
  [SortTarget.MOD]: (a, b) => a.modRevision - b.modRevision,
  [SortTarget.VALUE]: (a, b) => compareBytes(a.value, b.value),
};

/** To be sorted, a key takes this many times the heap. */
const SORTING_COST = 8;

/** Room to encode a key of ordinary length without its value. */
const scratch = new Uint8Array(4096);

/** The body of a RangeResponse. The request's revision must be readable. */
export function answerRange(store: Store, request: pb.RangeRequest, budget: ResponseBudget): Uint8Array {
  if (budget.isSpent) return noBytes;
  const requested = toNumber(request.revision);
  const revision = requested > 0 ? requested : store.revision;
  const limit = limitOf(request);
  const { versions, count } = select(store, request, revision, limit, budget);
  const hasMore = versions.length > limit;
  if (hasMore) versions.length = limit;
  return encodeRange(versions, request, { hasMore, count }, budget);
}

/**
 * The same answer in pieces of bounded size, all from one revision. Only the last has `more` and `count`. The store may
 * change between pieces, so `currentStore` is asked for each; if compaction has passed the revision, that throws.
 */
export function* rangePieces(
  currentStore: () => Store,
  request: pb.RangeRequest,
  budget: ResponseBudget,
): Generator<Uint8Array, Uint8Array> {
  const revision = toNumber(request.revision) > 0 ? toNumber(request.revision) : currentStore().revision;
  currentStore().checkReadable(revision);
  let range = toRange(request.key, request.rangeEnd);
  const count = currentStore().count(range, revision);
  const total = request.countOnly ? 0 : Math.min(count, limitOf(request));
  for (let left = total; ; ) {
    const store = currentStore();
    store.checkReadable(revision);
    const versions: Version[] = [];
    let bytes = 0;
    if (left > 0) {
      store.scan(range, revision, (version) => {
        versions.push(version);
        bytes += version.slab.bytesOf(version.row);
        return --left > 0 && bytes < PIECE_BYTES;
      });
    }
    const summary = left > 0 ? { hasMore: false, count: 0 } : { hasMore: total > 0 && total < count, count };
    const piece = budget.settle(encodeRange(versions, request, summary, budget));
    if (left === 0) return piece;
    range = { start: `${toKey(versions.at(-1)!.decode().key)}\0`, end: range.end };
    yield piece;
  }
}

function limitOf({ limit }: pb.RangeRequest): number {
  return toNumber(limit) > 0 ? toNumber(limit) : Infinity;
}

function encodeRange(
  versions: readonly Version[],
  request: pb.RangeRequest,
  { hasMore, count }: { readonly hasMore: boolean; readonly count: number },
  budget: ResponseBudget,
): Uint8Array {
  const writer = budget.writerFor(versions, !request.keysOnly);
  if (!writer) return noBytes;
  for (const version of versions) {
    budget.pace();
    writer.byte(KVS).bytes(request.keysOnly ? withoutValue(version) : version.encoded);
  }
  if (hasMore) writer.byte(MORE).uint(1);
  if (count > 0) writer.byte(COUNT).uint(count);
  return writer.finish();
}

/** The versions to return, with at least one past the limit if there is one. The count ignores limit and filters. */
function select(
  store: Store,
  request: pb.RangeRequest,
  revision: number,
  limit: number,
  budget: ResponseBudget,
): { versions: Version[]; count: number } {
  const { key, rangeEnd, countOnly, sortOrder, sortTarget } = request;
  const filter = revisionFilter(request);
  if (rangeEnd.length === 0) {
    const version = store.get(toKey(key), revision);
    const isReturned = version && !countOnly && (!filter || filter(version));
    return { versions: isReturned ? [version] : [], count: version ? 1 : 0 };
  }
  const range = toRange(key, rangeEnd);
  if (countOnly) return { versions: [], count: store.count(range, revision) };

  const isInKeyOrder = sortTarget === SortTarget.KEY && sortOrder !== SortOrder.DESCEND;
  // Given a sort target with neither an order nor a filter, etcd sorts only the first keys.
  const wanted = isInKeyOrder || (sortOrder === SortOrder.NONE && !filter) ? limit + 1 : Infinity;
  const maxKeys = isInKeyOrder ? budget.maxKeys : Math.floor(budget.maxKeys / SORTING_COST);
  const versions: Version[] = [];
  let seen = 0;
  store.scan(range, revision, (version) => {
    seen++;
    if (!filter || filter(version)) versions.push(version);
    return versions.length < wanted && versions.length <= maxKeys;
  });
  if (versions.length > maxKeys) {
    budget.refuseKeys(maxKeys);
    return { versions: [], count: 0 };
  }
  const count = versions.length < wanted ? seen : store.count(range, revision);
  return { versions: isInKeyOrder ? versions : sorted(versions, request, budget.pace), count };
}

function revisionFilter(request: pb.RangeRequest): ((version: Version) => boolean) | undefined {
  const minMod = toNumber(request.minModRevision);
  const maxMod = toNumber(request.maxModRevision);
  const minCreate = toNumber(request.minCreateRevision);
  const maxCreate = toNumber(request.maxCreateRevision);
  if (!(minMod || maxMod || minCreate || maxCreate)) return undefined;
  return (version) => {
    const { modRevision, createRevision } = version.numbers();
    return isWithin(modRevision, minMod, maxMod) && isWithin(createRevision, minCreate, maxCreate);
  };
}

function isWithin(revision: number, min: number, max: number): boolean {
  return revision >= min && (max === 0 || revision <= max);
}

/** Ties stay in key order. */
function sorted(versions: readonly Version[], { sortOrder, sortTarget }: pb.RangeRequest, pace: Pace): Version[] {
  const compare = comparators[sortTarget];
  const direction = sortOrder === SortOrder.DESCEND ? -1 : 1;
  return versions
    .map((version) => {
      pace();
      return { version, kv: version.decode() };
    })
    .sort((a, b) => {
      pace();
      return direction * compare(a.kv, b.kv);
    })
    .map(({ version }) => version);
}

/** Valid until the next call. */
function withoutValue(version: Version): Uint8Array {
  const kv = version.decode();
  kv.value = noBytes;
  const length = maxEncodedLength(kv);
  const target = length <= scratch.length ? scratch : new Uint8Array(length);
  return target.subarray(0, writeKeyValue(target, 0, kv));
}
