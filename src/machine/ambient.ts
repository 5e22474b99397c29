// Inside a handler, the global sources of time and chance give the command's own values, which every member shares.
import { copyValue } from "./codec.ts";
import type { CommandContext } from "./state-machine.ts";

interface Globals {
  readonly Date: DateConstructor;
  readonly random: () => number;
  readonly structuredClone: typeof structuredClone;
}

/** The globals as they were before the running handler, which may be a test's fakes. */
let real: Globals = { Date, random: Math.random, structuredClone };
let context: CommandContext | undefined;

// Code may keep one of these beyond the handler, so each falls back on the real one.
const now = (): number => context?.now ?? real.Date.now();
const random = (): number => (context ? context.random() : real.random());

let commandDate = dateFor(Date);
/** Kept, because asking the proxy for it is slow. */
let datePrototype = Date.prototype;

function dateFor(RealDate: DateConstructor): DateConstructor {
  return new Proxy(RealDate, {
    get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
    apply: (Target) => new Target(now()).toString(),
    construct: (Target, parameters, subclass) =>
      Reflect.construct(
        Target,
        parameters.length === 0 ? [now()] : parameters,
        subclass === commandDate ? Target : subclass,
      ) as Date,
  });
}

/** The engine's own cannot see through the state's proxies. */
function clone<Value>(value: Value, options?: unknown): Value {
  let plain = value;
  try {
    plain = copyValue(value, "it");
  } catch {
    // It holds something else that the engine may know, such as a RegExp.
  }
  return real.structuredClone(plain, options as undefined);
}

/** Runs synchronous code with those globals in place. A read has no `given` context, and keeps the real clock. */
export function withAmbient<Result>(given: CommandContext | undefined, run: () => Result): Result {
  if (globalThis.structuredClone === clone) return run();
  if (Date !== real.Date) [commandDate, datePrototype] = [dateFor(Date), Date.prototype];
  if (Date !== real.Date || Math.random !== real.random || structuredClone !== real.structuredClone) {
    real = { Date, random: Math.random, structuredClone };
  }
  context = given;
  install(given ? commandDate : real.Date, given ? random : real.random, clone);
  try {
    return run();
  } finally {
    context = undefined;
    install(real.Date, real.random, real.structuredClone);
  }
}

function install(date: DateConstructor, chance: () => number, copy: typeof structuredClone): void {
  // Libraries compare a date's constructor with the global.
  globalThis.Date = datePrototype.constructor = date;
  Math.random = chance;
  globalThis.structuredClone = copy;
}
