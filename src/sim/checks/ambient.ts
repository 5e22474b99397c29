/** Hears of a use of something that differs between members, with what to use instead and the place in the code. */
export type OnAmbient = (used: string, instead: string, place: string) => void;

const NOW = "context.now";

/** Runs synchronous code while the global sources of time and chance report to `onUse`. They still work. */
export function watchingAmbient<Result>(onUse: OnAmbient, run: () => Result): Result {
  const { random } = Math;
  const RealDate = Date;
  const report = (used: string, instead: string): void => {
    // Below this function and the trap that called it.
    const frames = new Error().stack?.split("\n").filter((line) => /:\d+:\d+/.test(line));
    onUse(used, instead, frames?.[2]?.trim() ?? "");
  };
  const now = (): number => {
    report("Date.now()", NOW);
    return RealDate.now();
  };
  Math.random = () => {
    report("Math.random()", "context.random()");
    return random();
  };
  globalThis.Date = new Proxy(RealDate, {
    get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
    construct(target, parameters) {
      if (parameters.length === 0) report("new Date()", `new Date(${NOW})`);
      return Reflect.construct(target, parameters) as Date;
    },
  });
  try {
    return run();
  } finally {
    Math.random = random;
    globalThis.Date = RealDate;
  }
}
