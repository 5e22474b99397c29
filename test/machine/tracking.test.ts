// The tracked state against ordinary objects: random programs, with throws, snapshots and restarts at random points.
import fc from "fast-check";
import { expect, test } from "vitest";
import { concat } from "../../src/base/bytes.ts";
import { copyValue, valueToBytes } from "../../src/machine/codec.ts";
import { TimerTable } from "../../src/runtime/commands/timer-table.ts";
import { PlainMachine } from "../../src/machine/plain-machine.ts";
import { Rejection } from "../../src/machine/rejection.ts";

const context = {
  index: 1,
  term: 1,
  now: 5,
  format: 2,
  random: () => 0.5,
  resultWanted: true,
  timers: new TimerTable(),
};
const first = () => ({ list: [1, 2, 3], map: new Map([["a", {}]]), set: new Set(), object: { a: 1, b: [] } });
const isObject = (value) => typeof value === "object" && value !== null;
const KEYS = ["a", "b", "c", "d", "0", "7", "10", "toString"];
const childrenOf = (value) =>
  value instanceof Map ? [...value].flat() : value instanceof Set ? [...value] : Object.values(value);

/** Runs one program. Each step walks to some object and does something to it; what it sees on the way is returned. */
function interpret(state, steps) {
  const held = [state];
  const seen = [];
  for (const [from, turns, action, a, b] of steps) {
    let it = held[from % held.length];
    for (const turn of turns) {
      const children = childrenOf(it).filter(isObject);
      if (children.length > 0) it = children[turn % children.length];
    }
    held.push(it);
    const value = (n) => {
      const made = [
        () => n,
        () => `text ${n}`,
        () => undefined,
        () => held[a % held.length],
        () => ({ n, inner: { it } }),
        () => [n, {}, n],
        () =>
          new Map([
            [n, []],
            [{}, n],
          ]),
        () => new Set([n, {}]),
        () => new Date(n),
        () => Uint8Array.of(n, n),
        () => Float64Array.of(n),
        () => Object.fromEntries(Array.from({ length: 31 + (a % 4) }, (_, at) => [at % 2 ? `k${at}` : 40 - at, at])),
        () => Object.freeze({ n }),
        () => Object.create(null),
      ][n % 14]();
      if (isObject(made)) held.push(made);
      return made;
    };
    if (action === 99) throw new Error("refused");
    const actions = actionsOn(it, a, b, value);
    const outcome = actions[action % actions.length]();
    seen.push(isObject(outcome) ? held.indexOf(outcome) : outcome);
  }
  return seen;
}

function actionsOn(it, a, b, value) {
  if (it instanceof Date) return [() => it.setTime(a), () => it.setUTCFullYear(2000 + a), () => it.getTime()];
  if (ArrayBuffer.isView(it)) return [() => (it[0] = a), () => it.fill(b), () => it[0]];
  if (Array.isArray(it)) {
    return [
      () => it.push(value(a), value(b)),
      () => it.unshift(value(b)),
      () => it.pop(),
      () => it.shift(),
      () => it.splice((a % 9) - 4, b % 3, value(b)).length,
      () => it.splice(a % 5).length,
      () => (it[a % 8] = value(b)),
      () => Reflect.deleteProperty(it, a % 5),
      () => (it.length = a % 6),
      () => it.reverse(),
      () => it.sort((x, y) => (typeof x).localeCompare(typeof y)),
      () => it.fill(value(b), a % 3),
      () => it.copyWithin(0, 1),
      () => it.forEach((_, at, whole) => at === a % 3 && (whole[at] = value(b))),
      () => Array.prototype.unshift.call(it, value(b)),
      () => it.indexOf(it.at(-1)),
      () => it.reduce((count) => count + 1, 0),
    ];
  }
  if (it instanceof Map || it instanceof Set) {
    const put = (key, item) => (it instanceof Map ? it.set(key, item) : it.add(key));
    const someKey = () => [...it.keys()][a % (it.size + 1)];
    return [
      () => put(KEYS[a % 8], value(b)),
      () => put(value(a), value(b)),
      () => put(someKey(), value(b)),
      () => it.delete(someKey()),
      () => [someKey()].map((key) => it.delete(key) && put(key, b) && it.has(key)).join(),
      () => it.clear(),
      () => (it instanceof Map ? it.get(someKey()) : it.size),
      () => {
        let visits = 0;
        for (const key of it.keys()) if (++visits % 2 && visits < 6 && it.delete(key)) put(visits + a, b);
        return visits;
      },
    ];
  }
  const key = [...KEYS, ...Object.keys(it)][a % (8 + Object.keys(it).length)];
  return [
    () => (it[key] = value(b)),
    () => Object.assign(it, { [key]: value(b), [`more${b}`]: b }),
    () => delete it[key],
    () => delete it[key] && (it[key] = b),
    () => Object.keys(it).join(),
    () => [key in it, Object.hasOwn(it, key), typeof it[key]].join(),
  ];
}

const small = fc.nat(98);
const step = fc.tuple(small, fc.array(small, { maxLength: 3 }), fc.nat(98), small, small);
const program = fc
  .tuple(fc.array(step, { maxLength: 10 }), fc.nat(3))
  .map(([steps, fate]) => (fate ? steps : [...steps, [0, [], 99, 0, 0]]));
const history = fc.array(fc.tuple(program, fc.constantFrom("", "", "", "capture", "finish", "restart")), {
  minLength: 10,
  maxLength: 30,
});

const start = () => new PlainMachine({ state: first, commands: { interpret } });
/** The order of keys, shared references and cycles all show in the bytes. */
const shape = (value) => Buffer.from(valueToBytes(value, "it")).toString("hex");
const shapeOf = (machine) => machine.query(shape);
const comparableOf = (machine) => {
  const captured = machine.comparable();
  const bytes = Buffer.from(concat([...captured.chunks()])).toString("hex");
  captured.release();
  return bytes;
};

/** A deep copy that keeps frozen objects frozen. */
function deepCopy(state) {
  const copy = copyValue(state, "it");
  const pairs = new Map([[state, copy]]);
  for (const [original, twin] of pairs) {
    const twins = childrenOf(twin);
    childrenOf(original).forEach((child, at) => isObject(child) && pairs.set(child, twins[at]));
    if (!Object.isExtensible(original)) Object.freeze(twin);
  }
  return copy;
}

test("handlers cannot tell the state from ordinary objects, a throw undoes all, and a snapshot holds its moment", async () => {
  const property = fc.asyncProperty(history, async (commands) => {
    let [model, machine, pending] = [first(), start(), undefined];
    const steady = start();
    for (const [steps, after] of commands) {
      const [outcome, other] = [machine, steady].map((each) =>
        each.apply(each.encodeCommand("interpret", steps), context),
      );
      const draft = deepCopy(model);
      let expected = "threw";
      try {
        expected = interpret(draft, steps);
        model = draft;
      } catch {}
      expect([outcome instanceof Rejection ? "threw" : outcome, shapeOf(machine)]).toEqual([expected, shape(model)]);
      expect([machine.lastChange.hash, other instanceof Rejection]).toEqual([
        steady.lastChange.hash,
        expected === "threw",
      ]);

      if (after === "capture" || (after === "restart" && !pending))
        pending = { snapshot: machine.snapshot(), shape: shape(model) };
      if (!pending || after === "" || after === "capture") continue;
      const restored = start();
      await restored.restore(pending.snapshot.chunks());
      pending.snapshot.release();
      expect(shapeOf(restored)).toBe(pending.shape);
      if (after === "restart" && pending.shape === shape(model)) machine = restored;
      pending = undefined;
      expect(comparableOf(machine)).toBe(comparableOf(steady));
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 150) });
});

test("a snapshot that is read out between commands holds the moment of its capture", async () => {
  const record = (id) => ({ id, tags: [id], seen: new Date(id), bytes: Uint8Array.of(id), text: "x".repeat(100) });
  const ids = Array.from({ length: 3000 }, (_, id) => id);
  const state = () => ({
    byId: new Map(ids.map((id) => [id, record(id)])),
    byName: Object.fromEntries(ids.map((id) => [`n${id}`, record(id)])),
  });
  const change = ({ byId, byName }, round) => {
    for (let id = round; id < 3000; id += 97) {
      for (const each of [byId.get(id), byName[`n${id}`]]) {
        each.tags.unshift(each.id++);
        each.bytes[0]++;
        each.seen.setTime(-1);
      }
    }
    byId.set(-round - 1, byName[`n${round}`]).delete(round);
    delete byName[`n${round}`];
  };
  const [machine, restored] = [0, 1].map(() => new PlainMachine({ state, commands: { change } }));
  let round = 0;
  const next = () => expect(machine.apply(machine.encodeCommand("change", round++), context)).toBeUndefined();
  next();
  const [expected, chunks] = [shapeOf(machine), []];
  for (const chunk of machine.snapshot().chunks()) {
    chunks.push(chunk);
    next();
  }
  await restored.restore(chunks);
  expect(chunks.length).toBeGreaterThan(10);
  expect(shapeOf(restored) === expected).toBe(true);
});

test.each([0, 3, 256, 259, 1024, 1027])("a change is seen wherever it lies in %i bytes, and only then", (length) => {
  const machine = new PlainMachine({
    state: () => ({ bytes: new Uint8Array(length) }),
    commands: { flip: (state, places) => places.forEach((at) => (state.bytes[at] ^= 1)) },
  });
  const hashOf = (...places) => {
    const hashes = [0, 1].map(
      () => (machine.apply(machine.encodeCommand("flip", places), context), machine.lastChange.hash),
    );
    return hashes[0];
  };
  expect(hashOf(0, 0)).toBe(0);
  const places = Array.from({ length }, (_, at) => at);
  const hashes = [...places.map((at) => hashOf(at)), ...places.slice(1).map((at) => hashOf(0, at))];
  expect(new Set([0, ...hashes]).size).toBe(1 + hashes.length);
});
