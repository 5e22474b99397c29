import { call, isDenied } from "../api.ts";
import { type Bytes, rangeOfPrefix } from "./bytes.ts";
import { countRange, type Found, leaseName, readRange } from "./store.ts";

/** The rest of the browser's six connections are left to the cluster's health. */
const CALLS_AT_ONCE = 3;
const SHOWN_WAITERS = 20;
const SHOWN_LOCKS = 100;
const SEARCHED_LEASES = 100;
/** The member sorts a whole queue to answer, so a name that is really a large directory is not asked about. */
const MAX_QUEUE_KEYS = 10_000;

export interface Lease {
  readonly name: string;
  readonly leftSeconds: number;
  readonly grantedSeconds: number;
  readonly keys: readonly Bytes[];
}

/** The holder comes first. A queue that is too long has a count and no entries. */
export interface Lock extends Found {
  readonly name: Bytes;
}

export async function readLeases(start: number, limit: number): Promise<{ leases: Lease[]; total: number }> {
  const { leases: all = [] } = await call<{ leases?: { ID: string }[] }>("lease/leases", {});
  const leases = await inTurns(all.slice(start, start + limit), ({ ID }) => readLease(ID));
  return { leases: leases.filter(({ grantedSeconds }) => grantedSeconds > 0), total: all.length };
}

async function readLease(ID: string): Promise<Lease> {
  type Reply = { TTL?: string; grantedTTL?: string; keys?: string[] };
  // A lease that has ended, or gained a key that the user may not read, since it was listed has no time granted.
  const reply = await unlessDenied(call<Reply>("lease/timetolive", { ID, keys: true }));
  const { TTL = 0, grantedTTL = 0, keys = [] } = reply ?? {};
  return {
    name: leaseName(ID),
    leftSeconds: Math.max(0, Number(TTL)),
    grantedSeconds: Number(grantedTTL),
    keys: keys.map((key) => atob(key)).sort(),
  };
}

/** Nothing lists locks, but a contender's key is the lock's name, a slash, and the lease that the key is on. */
export async function findLocks(): Promise<{ locks: Lock[]; isPartial: boolean }> {
  const { leases, total } = await readLeases(0, SEARCHED_LEASES);
  const names = leases.flatMap(({ name, keys }) =>
    keys.filter((key) => key.endsWith(`/${name}`)).map((key) => key.slice(0, -name.length - 1)),
  );
  const distinct = [...new Set(names)].sort();
  const locks = await inTurns(distinct.slice(0, SHOWN_LOCKS), (name) => unlessDenied(readLock(name)));
  return {
    locks: locks.flatMap((lock) => (lock?.count ? lock : [])),
    isPartial: total > SEARCHED_LEASES || distinct.length > SHOWN_LOCKS,
  };
}

export async function readLock(name: Bytes): Promise<Lock> {
  const range = rangeOfPrefix(`${name}/`);
  const count = await countRange(range);
  if (count > MAX_QUEUE_KEYS) return { name, count, entries: [] };
  return {
    name,
    ...(await readRange(range, { sort_target: "CREATE", sort_order: "ASCEND", limit: 1 + SHOWN_WAITERS })),
  };
}

async function unlessDenied<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (isDenied(error)) return undefined;
    throw error;
  }
}

async function inTurns<Item, Result>(items: readonly Item[], ask: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let at = 0; at < items.length; at += CALLS_AT_ONCE) {
    results.push(...(await Promise.all(items.slice(at, at + CALLS_AT_ONCE).map(ask))));
  }
  return results;
}
