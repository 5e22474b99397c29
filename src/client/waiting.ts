import { performance } from "node:perf_hooks";
import { QuorateError } from "../base/errors.ts";
import type { Cancel } from "../base/host.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Calls back once `performance.now()` has reached `atMs`, however far off that is. */
export function at(atMs: number, callback: () => void): Cancel {
  const arm = (): NodeJS.Timeout =>
    setTimeout(
      () => (performance.now() >= atMs ? callback() : (timer = arm())),
      Math.min(Math.max(Math.ceil(atMs - performance.now()), 1), LONGEST_TIMER_MS),
    );
  let timer = arm();
  return () => clearTimeout(timer);
}

const listeners = new WeakMap<AbortSignal, Set<() => void>>();

/** Calls back at once if `signal` has aborted. Any number of calls share one listener, since Node warns past ten. */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): Cancel {
  if (signal?.aborted) callback();
  if (!signal || signal.aborted) return () => {};
  const callbacks = listeners.get(signal) ?? new Set();
  if (!listeners.has(signal)) {
    listeners.set(signal, callbacks);
    signal.addEventListener("abort", () => callbacks.forEach((each) => each()), { once: true });
  }
  callbacks.add(callback);
  return () => void callbacks.delete(callback);
}

/** Resolves at `atMs`, or sooner if `signal` aborts. */
export function sleepUntil(atMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const cancelTimer = at(atMs, () => (stopListening(), resolve()));
    const stopListening = onAbort(signal, () => (cancelTimer(), resolve()));
  });
}

export function aborted(signal: AbortSignal): QuorateError {
  return new QuorateError("ABORTED", "the call was aborted", { cause: signal.reason });
}
