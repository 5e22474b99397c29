import { MalformedError } from "../../base/bytes.ts";
import type { DiskFile } from "../../base/host.ts";

// bbolt, which etcd stores its data in, is a file of pages that form B+trees. All numbers are little-endian.
//   page:   id u64, kind u16, count u16, pages that follow u32; then `count` elements, then their keys and values
//   branch: offset of the key u32, its length u32, child page u64
//   leaf:   flags u32, offset of the key u32, its length u32, the value's length u32
//   meta:   magic u32, format u32, page size u32, flags u32, root bucket, free list u64, page count u64,
//           transaction u64, checksum u64
//   bucket: root page u64, sequence u64; if the root page is 0, a leaf page follows
const HEADER_BYTES = 16;
const ELEMENT_BYTES = 16;
const BUCKET_BYTES = 16;
const META_BYTES = 64;
const BRANCH = 1;
const LEAF = 2;
const MAGIC = 0xed0cdaed;
const FORMAT = 2;
const META_PAGES = 2;

/** A leaf holds a few values at most once they are large, and etcd's values are a few megabytes at most. */
const MAX_PAGE_BYTES = 512 * 1024 * 1024;
const MAX_DEPTH = 32;

export type Source = Pick<DiskFile, "read" | "size">;

export interface Pair {
  readonly key: Buffer;
  readonly value: Buffer;
}

interface Meta {
  readonly pageBytes: number;
  readonly pageCount: number;
  readonly root: Buffer;
  readonly transaction: bigint;
}

export async function isBolt(file: Source): Promise<boolean> {
  const magic = await read(file, HEADER_BYTES, 4);
  return magic.length === 4 && magic.readUInt32LE() === MAGIC;
}

/** Reads a bbolt file a page at a time, trusting nothing in it. Throws MalformedError. */
export class BoltReader {
  readonly #file: Source;
  readonly #meta: Meta;
  /** No page belongs to two places, so the work is bounded by the file's size even if its pages form a loop. */
  readonly #isVisited: Uint8Array;
  readonly #isVerified: boolean;

  private constructor(file: Source, meta: Meta, isVerified: boolean) {
    this.#file = file;
    this.#isVerified = isVerified;
    this.#meta = meta;
    this.#isVisited = new Uint8Array(meta.pageCount).fill(1, 0, META_PAGES);
  }

  /** A file that has passed no checksum is also held to bbolt's habits, which shows up more damage. */
  static async open(file: Source, isVerified: boolean): Promise<BoltReader> {
    // bbolt would make do with one sound meta page, but that may be the older one and lack the last writes.
    const first = await readMeta(file, 0);
    const second = await readMeta(file, first.pageBytes);
    const meta = second.transaction > first.transaction ? second : first;
    const [size, needed] = [await file.size(), meta.pageCount * meta.pageBytes];
    if (size < needed) throw new MalformedError(`it is cut short, at ${size} of ${needed} bytes`);
    return new BoltReader(file, meta, isVerified);
  }

  /** The bucket whose values are the other buckets. */
  get root(): Buffer {
    return this.#meta.root;
  }

  /** Visits a bucket's pairs in key order. Each bucket can be read once. */
  async forEach(bucket: Buffer, visit: (pair: Pair) => void): Promise<void> {
    let lastKey: Buffer | undefined;
    const visitLeaf = (page: Buffer, where: string): void => {
      for (const pair of pairsOf(page, LEAF, where, this.#isVerified)) {
        if (lastKey && lastKey.compare(pair.key) >= 0) throw new MalformedError(`${where} has keys out of order`);
        lastKey = pair.key;
        visit(pair);
      }
    };
    const descend = async (id: number, depth: number): Promise<void> => {
      const where = `page ${id}`;
      if (depth > MAX_DEPTH) throw new MalformedError(`${where} lies too deep`);
      const page = await this.#readPage(id);
      if (page.readUInt16LE(8) !== BRANCH) return visitLeaf(page, where);
      const children = pairsOf(page, BRANCH, where, this.#isVerified).map(({ value }) => readNumber(value, 0));
      for (const child of children) await descend(child, depth + 1);
    };

    if (bucket.length < BUCKET_BYTES) throw new MalformedError("a bucket has no header");
    const rootId = readNumber(bucket, 0);
    if (rootId === 0) visitLeaf(bucket.subarray(BUCKET_BYTES), "a small bucket");
    else await descend(rootId, 0);
  }

  async #readPage(id: number): Promise<Buffer> {
    const { pageBytes, pageCount } = this.#meta;
    if (id >= pageCount) throw new MalformedError(`page ${id} lies outside the file`);
    const first = await read(this.#file, id * pageBytes, pageBytes);
    if (first.length < pageBytes || readNumber(first, 0) !== id) throw new MalformedError(`page ${id} is missing`);
    const span = 1 + first.readUInt32LE(12);
    if (id + span > pageCount || span * pageBytes > MAX_PAGE_BYTES) throw new MalformedError(`page ${id} is too long`);
    if (this.#isVisited.subarray(id, id + span).includes(1)) throw new MalformedError(`page ${id} is used twice`);
    this.#isVisited.fill(1, id, id + span);
    return span === 1 ? first : read(this.#file, id * pageBytes, span * pageBytes);
  }
}

/** The value of a branch's pair is the id of the child page. */
function pairsOf(page: Buffer, kind: typeof BRANCH | typeof LEAF, where: string, isVerified: boolean): Pair[] {
  if (page.length < HEADER_BYTES || page.readUInt16LE(8) !== kind) throw new MalformedError(`${where} holds no keys`);
  const count = page.readUInt16LE(10);
  const elementsEnd = HEADER_BYTES + count * ELEMENT_BYTES;
  if (elementsEnd > page.length || (count === 0 && kind === BRANCH)) {
    throw new MalformedError(`${where} has a wrong count of keys`);
  }
  const pairs: Pair[] = [];
  let next = elementsEnd;
  for (let at = HEADER_BYTES; at < elementsEnd; at += ELEMENT_BYTES) {
    const fields = kind === LEAF ? at + 4 : at;
    const keyStart = at + page.readUInt32LE(fields);
    const keyEnd = keyStart + page.readUInt32LE(fields + 4);
    const end = kind === LEAF ? keyEnd + page.readUInt32LE(fields + 8) : keyEnd;
    // bbolt leaves no gaps, so this also catches a damaged count or length that stays within the page.
    if (keyStart !== next || end > page.length) throw new MalformedError(`${where} has a key out of place`);
    next = end;
    const value = kind === LEAF ? page.subarray(keyEnd, end) : page.subarray(at + 8, at + ELEMENT_BYTES);
    pairs.push({ key: page.subarray(keyStart, keyEnd), value });
  }
  if (!isVerified && page.subarray(next).some(Boolean)) throw new MalformedError(`${where} goes on past its last key`);
  return pairs;
}

async function readMeta(file: Source, position: number): Promise<Meta> {
  const meta = await read(file, position + HEADER_BYTES, META_BYTES);
  if (meta.length < META_BYTES) throw new MalformedError("it is cut short within its header");
  if (meta.readUInt32LE(0) !== MAGIC || meta.readBigUInt64LE(56) !== fnv1a(meta.subarray(0, 56))) {
    throw new MalformedError(`the header at byte ${position} fails its checksum`);
  }
  const pageBytes = meta.readUInt32LE(8);
  if (meta.readUInt32LE(4) !== FORMAT || pageBytes < 1024 || pageBytes > 2 ** 20) {
    throw new MalformedError("its header is of an unknown format");
  }
  const root = meta.subarray(16, 16 + BUCKET_BYTES);
  return { pageBytes, root, pageCount: readNumber(meta, 40), transaction: meta.readBigUInt64LE(48) };
}

function fnv1a(bytes: Uint8Array): bigint {
  let hash = 0xcbf29ce484222325n;
  for (const byte of bytes) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash;
}

/** Inexact beyond 2^53, which is far outside any file. */
function readNumber(bytes: Buffer, at: number): number {
  return Number(bytes.readBigUInt64LE(at));
}

async function read(file: Source, position: number, length: number): Promise<Buffer> {
  const { buffer, byteOffset, byteLength } = await file.read(position, length);
  return Buffer.from(buffer, byteOffset, byteLength);
}
