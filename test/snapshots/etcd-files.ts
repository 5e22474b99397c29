import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readSnapshot } from "../../src/server/snapshots/load.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/etcd-3.4/${name}`, import.meta.url));

/** Made by a real etcd. It has branch pages, a value that spans pages, and pages that are out of use. */
export const realSnapshot = gunzipSync(fixture("snapshot.db.gz"));
/** What that etcd said of every key, as `grpcClient` would give it. */
export const realKeys = JSON.parse(
  fixture("expected.json")
    .toString()
    .replace(/"lease": (\d+)/, '"lease":"$1"'),
).kvs.map(({ key, value, create_revision: createRevision, mod_revision: modRevision, ...rest }) => ({
  key: atob(key),
  value: atob(value),
  createRevision,
  modRevision,
  ...rest,
}));

export const inMemory = (bytes) => ({
  size: async () => bytes.length,
  read: async (at, length) => bytes.subarray(at, at + length),
});

export const readBytes = (bytes, options = {}) => readSnapshot(inMemory(bytes), "the file", options);

export const withDigest = (bytes) => Buffer.concat([bytes, createHash("sha256").update(bytes).digest()]);

export function revisionKey(revision, suffix = "") {
  const key = Buffer.alloc(17);
  key.writeBigUInt64BE(BigInt(revision));
  key.write("_", 8);
  return Buffer.concat([key, Buffer.from(suffix)]);
}

function leaf(id, pairs) {
  const head = Buffer.alloc(16 + 16 * pairs.length);
  head.writeUInt32LE(id, 0);
  head.writeUInt16LE(2, 8);
  head.writeUInt16LE(pairs.length, 10);
  let end = head.length;
  for (const [i, [key, value]] of pairs.entries()) {
    const at = 16 + 16 * i;
    for (const [field, number] of [end - at, key.length, value.length].entries()) {
      head.writeUInt32LE(number, at + 4 + 4 * field);
    }
    end += key.length + value.length;
  }
  return Buffer.concat([head, ...pairs.flat().map((part) => Buffer.from(part))]);
}

/** A snapshot of three pages with these buckets, each a list of [key, value] in order, and etcd's others empty. */
export function builtSnapshot(buckets, pageBytes = 4096) {
  const all = { alarm: [], auth: [], authRoles: [], authUsers: [], key: [], lease: [], meta: [], ...buckets };
  const file = Buffer.alloc(3 * pageBytes);
  for (const page of [0, 1]) {
    const meta = file.subarray(page * pageBytes + 16);
    const fields = { 0: 0xed0cdaed, 4: 2, 8: pageBytes, 16: 2, 40: 3, 48: page };
    for (const [at, number] of Object.entries(fields)) meta.writeUInt32LE(number, Number(at));
    const fnv = (hash, byte) => ((hash ^ BigInt(byte)) * 0x100000001b3n) % 2n ** 64n;
    meta.writeBigUInt64LE(meta.subarray(0, 56).reduce(fnv, 0xcbf29ce484222325n), 56);
  }
  const names = Object.keys(all).sort();
  const root = names.map((name) => [name, Buffer.concat([Buffer.alloc(16), leaf(0, all[name])])]);
  leaf(2, root).copy(file, 2 * pageBytes);
  return withDigest(file);
}
