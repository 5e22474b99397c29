import { expect, test } from "vitest";
import { seededRandom } from "../../src/base/random.ts";
import { KvMachine } from "../../src/kv/machine.ts";
import { FEW_KEYS, kvCalls } from "../support/kv-calls.ts";
import { bytesOf, call, plain, restored } from "./driver.ts";

const withoutDefaults = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value)));
const order = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/** The rules at their plainest: a full copy of the keys for every revision. */
class Model {
  states = [new Map(), new Map()];
  events = [];
  compacted = -1;
  draft;

  get revision() {
    return this.states.length - 1;
  }

  find({ key, rangeEnd, revision }) {
    const state = revision > 0 ? this.states[revision] : this.states.at(-1);
    const matches = (each) => (rangeEnd ? each >= key && (rangeEnd === "\0" || each < rangeEnd) : each === key);
    return [...state.values()].filter((kv) => matches(kv.key)).sort((a, b) => order(a.key, b.key));
  }

  write(key, make) {
    if (!this.draft) this.states.push((this.draft = new Map(this.states.at(-1))));
    const kv = withoutDefaults({ key, modRevision: this.revision, ...make(this.draft.get(key)) });
    if (kv.version) this.draft.set(key, kv);
    else this.draft.delete(key);
    this.events.push({ kv, before: this.states.at(-2).get(key) });
  }

  Range(request) {
    const all = this.find(request);
    const { minModRevision, maxModRevision, minCreateRevision, maxCreateRevision, sortOrder, sortTarget } = request;
    const within = (value, min, max) => value >= (min || 0) && value <= (max || Infinity);
    const limit = request.limit > 0 ? request.limit : Infinity;
    const readsAll = sortOrder || minModRevision || maxModRevision || minCreateRevision || maxCreateRevision;
    const field = ["key", "version", "createRevision", "modRevision", "value"][sortTarget ?? 0];
    const kvs = all
      .slice(0, request.countOnly ? 0 : readsAll ? Infinity : limit + 1)
      .filter((kv) => within(kv.modRevision, minModRevision, maxModRevision))
      .filter((kv) => within(kv.createRevision, minCreateRevision, maxCreateRevision))
      .sort((a, b) => (sortOrder === 2 ? -1 : 1) * order(a[field] ?? "", b[field] ?? ""))
      .map((kv) => (request.keysOnly ? withoutDefaults({ ...kv, value: "" }) : kv));
    return { kvs: kvs.slice(0, limit), more: kvs.length > limit, count: all.length };
  }

  Put({ key, value, prevKv, ignoreValue }) {
    const [previous] = this.find({ key });
    this.write(key, (old) => ({
      createRevision: old?.createRevision ?? this.revision,
      version: (old?.version ?? 0) + 1,
      value: ignoreValue ? old?.value : value,
    }));
    return { prevKv: prevKv && previous };
  }

  DeleteRange(request) {
    const kvs = this.find(request);
    for (const { key } of kvs) this.write(key, () => ({}));
    return { deleted: kvs.length, prevKvs: request.prevKv && kvs };
  }

  holds(compare, revision) {
    const field = ["version", "createRevision", "modRevision", "value", "lease"][compare.target];
    const read = (source) => (field === "value" ? (source.value ?? "") : Number(source[field] ?? 0));
    const kvs = this.find({ ...compare, revision });
    if (kvs.length === 0 && field === "value") return false;
    return (kvs.length > 0 ? kvs : [{}]).every((kv) => {
      const sign = order(read(kv), read(compare));
      return [sign === 0, sign > 0, sign < 0, sign !== 0][compare.result];
    });
  }

  Txn({ compare, success, failure }, before = this.revision) {
    const succeeded = compare.every((each) => this.holds(each, before));
    const responses = (succeeded ? success : failure).map((op) => {
      const [[name, request]] = Object.entries(op);
      const kind = name.replace("request", "");
      const body = withoutDefaults(this[kind](request, before));
      return { [`response${kind}`]: { header: kind === "Txn" ? {} : { revision: this.revision }, ...body } };
    });
    return { succeeded, responses };
  }

  Compact({ revision }) {
    this.compacted = revision;
    return {};
  }

  call(method, request) {
    this.draft = undefined;
    const body = withoutDefaults(this[method.replace("KV/", "")](request));
    return { revision: this.revision, ...body };
  }
}

const manyKeys = Array.from({ length: 300 }, (_, i) => `k${(i * 7919) % 1000}`);

// Which requests are refused is checked case by case in machine.test.ts, and against etcd itself in test/compat.
test.each([
  [1, FEW_KEYS],
  [2, FEW_KEYS],
  [3, manyKeys],
  [4, manyKeys],
])("random calls, snapshots and compactions agree with a plain model (seed %i)", async (seed, keys) => {
  const random = seededRandom(seed);
  const model = new Model();
  const next = kvCalls(random, { keys, revision: () => model.revision });
  const slices = [];
  const options = { defer: (slice) => slices.push(slice) };
  let machine = new KvMachine(options);
  // It builds no results, frees memory at once and is never restored, and must still hold the same.
  const follower = new KvMachine();
  let pending;
  let refused = 0;

  for (let step = 0; step < 2000; step++) {
    const [method, request] = next();
    const actual = call(machine, method, request);
    expect(call(follower, method, request, false).error).toBe(actual.error);
    if (actual.error) refused++;
    else expect(actual, `step ${step}: ${JSON.stringify(request)}`).toEqual(model.call(method, request));
    expect(machine.store.revision).toBe(model.revision);

    if (random() < 0.1) slices.shift()?.();
    if (random() < 0.02) {
      if (pending) expect(bytesOf(pending.snapshot).equals(pending.bytes)).toBe(true);
      pending = { snapshot: machine.snapshot(), bytes: bytesOf(follower.snapshot()) };
    }
    if (random() < 0.005) machine = await restored(machine.snapshot().chunks(), options);
    if (random() < 0.02) {
      const { store } = machine;
      const events = [...store.events(model.compacted)].map((event) => {
        const before = store.before(event);
        return { kv: plain(event), before: before && plain(before) };
      });
      const expected = model.events
        .filter(({ kv }) => kv.modRevision >= model.compacted)
        .map(({ kv, before }) => ({ kv, before: kv.modRevision > model.compacted ? before : undefined }));
      expect(events).toEqual(expected);
    }
  }
  expect(refused).toBeGreaterThan(50);
  expect(refused).toBeLessThan(600);
});
