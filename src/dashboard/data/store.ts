import { call, Refusal } from "../api.ts";
import type { Bytes, Range } from "./bytes.ts";

/** A key and its value as the gateway writes them: base64, numbers in quotes, and defaults left out. */
export interface WireEntry {
  readonly key: string;
  readonly value?: string;
  readonly create_revision?: string;
  readonly mod_revision: string;
  readonly version?: string;
  readonly lease?: string;
}

interface RangeReply {
  readonly kvs?: readonly WireEntry[];
  readonly count?: string;
}

export interface Entry {
  readonly key: Bytes;
  readonly value: Bytes;
  readonly createRevision: number;
  readonly revision: number;
  readonly version: number;
  /** In hex, as in a lock's key. */
  readonly lease: string | undefined;
}

export interface Found {
  readonly entries: readonly Entry[];
  /** Of the whole range, whatever the limit. */
  readonly count: number;
}

/** Someone else wrote the key first. `theirs` is undefined if they deleted it. */
export interface Conflict {
  readonly theirs: Entry | undefined;
}

export function leaseName(id: string): string {
  return BigInt(id).toString(16);
}

export function entryOf(wire: WireEntry): Entry {
  return {
    key: atob(wire.key),
    value: atob(wire.value ?? ""),
    createRevision: Number(wire.create_revision ?? 0),
    revision: Number(wire.mod_revision),
    version: Number(wire.version ?? 0),
    lease: wire.lease && leaseName(wire.lease),
  };
}

export function wireRange({ from, to }: Range): object {
  return { key: btoa(from), range_end: btoa(to) };
}

/** From the member's own copy, so that it works without a quorum. */
export async function readRange(range: Range, options: object): Promise<Found> {
  const reply = await call<RangeReply>("kv/range", { ...wireRange(range), serializable: true, ...options });
  return { entries: (reply.kvs ?? []).map(entryOf), count: Number(reply.count ?? 0) };
}

export async function countRange(range: Range): Promise<number> {
  return (await readRange(range, { count_only: true })).count;
}

export async function readKey(key: Bytes, options: object = {}): Promise<Entry | undefined> {
  return (await readRange({ from: key, to: "" }, options)).entries[0];
}

/** Fetches the value only if it is no longer the one that is `known`. */
export async function refreshKey(key: Bytes, known: Entry | undefined): Promise<Entry | undefined> {
  const isSame = known && (await readKey(key, { keys_only: true }))?.revision === known.revision;
  return isSame ? known : readKey(key);
}

/** The version before, or why there is none. */
export async function readEarlier({ key, revision, version }: Entry): Promise<Entry | "created" | "compacted"> {
  if (version === 1) return "created";
  try {
    return (await readKey(key, { revision: revision - 1 })) ?? "created";
  } catch (error) {
    if (error instanceof Refusal && error.message.includes("compacted")) return "compacted";
    throw error;
  }
}

/** Only if the key is still as `seen`, which is undefined for a key that must be new. */
export function saveKey(key: Bytes, value: Bytes, seen: Entry | undefined): Promise<Conflict | undefined> {
  const put = { key: btoa(key), value: btoa(value), ignore_lease: seen !== undefined };
  return ifUnchanged(key, seen, { request_put: put });
}

export function deleteKey(seen: Entry): Promise<Conflict | undefined> {
  return ifUnchanged(seen.key, seen, { request_delete_range: { key: btoa(seen.key) } });
}

async function ifUnchanged(key: Bytes, seen: Entry | undefined, operation: object): Promise<Conflict | undefined> {
  const reply = await call<{ succeeded?: boolean; responses: { response_range?: RangeReply }[] }>("kv/txn", {
    compare: [{ key: btoa(key), target: "MOD", result: "EQUAL", mod_revision: seen?.revision ?? 0 }],
    success: [operation],
    failure: [{ request_range: { key: btoa(key) } }],
  });
  if (reply.succeeded) return undefined;
  const theirs = reply.responses[0]?.response_range?.kvs?.[0];
  return { theirs: theirs && entryOf(theirs) };
}
