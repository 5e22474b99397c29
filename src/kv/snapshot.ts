import { ByteReader, ByteWriter, MalformedError } from "../base/bytes.ts";
import { QuorateError } from "../base/errors.ts";
import { readKeyValue } from "./key-value.ts";
import type { Version } from "./slab.ts";
import { Store } from "./store.ts";

// The first chunk is the format's version. Each later one is a section's tag and then some of that section, so a new
// kind of state needs only a new tag. A reader refuses a tag that it does not know, rather than lose state.
const FORMAT_VERSION = 1;
const Section = { revisions: 1, versions: 2 } as const;

/** Restoring a chunk of tiny keys must not hold up the event loop for long. */
const CHUNK_BYTES = 256 * 1024;

/** Captures the store at once, and encodes a chunk whenever one is asked for. */
export function captureSnapshot(store: Store): Iterable<Uint8Array> {
  const writer = new ByteWriter(Math.min(store.bytes, 8 * CHUNK_BYTES));
  return encodeChunks(writer, store.revision, store.compactRevision, store.capture());
}

function* encodeChunks(
  writer: ByteWriter,
  revision: number,
  compactRevision: number,
  versions: Iterable<Version>,
): Generator<Uint8Array> {
  yield writer.uint(FORMAT_VERSION).finish();
  // The revision cannot be derived: the newest version may be a deletion that compaction has removed.
  yield writer
    .byte(Section.revisions)
    .uint(revision)
    .uint(compactRevision + 1)
    .finish();
  for (const { encoded } of versions) {
    if (writer.length === 0) writer.byte(Section.versions);
    if (writer.bytes(encoded).length >= CHUNK_BYTES) yield writer.finish();
  }
  if (writer.length > 0) yield writer.finish();
}

export async function restoreSnapshot(chunks: AsyncIterable<Uint8Array>): Promise<Store> {
  let store: Store | undefined;
  for await (const chunk of chunks) {
    const reader = new ByteReader(chunk);
    if (store) readSection(store, reader);
    else {
      const format = reader.uint();
      if (format !== FORMAT_VERSION) throw tooNew(`format ${format}`);
      store = new Store();
    }
    reader.expectEnd();
  }
  if (!store) throw new MalformedError("the snapshot is empty");
  return store;
}

function readSection(store: Store, reader: ByteReader): void {
  const tag = reader.byte();
  if (tag === Section.revisions) {
    store.revision = reader.uint();
    store.compactRevision = reader.uint() - 1;
  } else if (tag === Section.versions) {
    while (reader.remaining > 0) store.record(readKeyValue(reader.bytes()));
  } else throw tooNew(`section ${tag}`);
}

function tooNew(what: string): QuorateError {
  return new QuorateError("UNSUPPORTED_FORMAT", `the snapshot has ${what}, which needs a newer version of Quorate`);
}
