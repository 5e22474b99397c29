/** A clock that moves only when told to. */
export function manualClock() {
  const timers = new Set();
  let now = 0;
  const after = (delayMs, callback) => {
    const timer = { at: now + delayMs, callback };
    timers.add(timer);
    return () => timers.delete(timer);
  };
  return {
    timers,
    after,
    monotonicMs: () => now,
    wallMs: () => now,
    defer: (callback) => after(0, callback),
    advance(durationMs) {
      const end = now + durationMs;
      for (let next; (next = [...timers].sort((a, b) => a.at - b.at)[0])?.at <= end; ) {
        timers.delete(next);
        now = Math.max(now, next.at);
        next.callback();
      }
      now = end;
    },
  };
}

/** A promise's value, or its error's code and outcome. */
export const settled = (promise) => promise.catch(({ code, outcome }) => `${code} ${outcome}`);
