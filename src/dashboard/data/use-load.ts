import { useEffect, useState } from "preact/hooks";
import { isDenied, login, needsLogin } from "../api.ts";
import { pause } from "./pause.ts";

const RETRY_MS = 2000;
/** A slow answer is asked for less often, so that the page never keeps a member busy. */
const REST_FACTOR = 4;

export interface Loaded<Value> {
  /** The last that was loaded. It stays through a failure, and while its successor loads. */
  readonly value?: Value;
  readonly error?: unknown;
  /** Whether nothing has come back yet for the present inputs. */
  readonly isLoading: boolean;
}

/** Loads when `inputs` change and, given `everyMs`, again and again. */
export function useLoad<Value>(
  load: (signal: AbortSignal, last: Value | undefined) => Promise<Value>,
  inputs: readonly unknown[],
  everyMs?: number,
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; error?: unknown; subject?: string }>({});
  const subject = JSON.stringify(inputs);
  const isLocked = needsLogin.value;

  async function run(signal: AbortSignal): Promise<void> {
    let last: Value | undefined;
    while (!signal.aborted) {
      const startMs = performance.now();
      try {
        last = await load(signal, last);
        if (signal.aborted) return;
        setState({ value: last, subject });
        if (everyMs === undefined) return;
        await pause(Math.max(everyMs, REST_FACTOR * (performance.now() - startMs)), signal);
      } catch (error) {
        if (signal.aborted || needsLogin.peek()) return;
        setState((before) => ({ ...(isDenied(error) ? {} : before), error, subject }));
        await pause(RETRY_MS, signal);
      }
    }
  }

  useEffect(() => {
    const stop = new AbortController();
    if (!isLocked) void run(stop.signal);
    return () => stop.abort();
  }, [subject, isLocked, login.value]);
  return { ...state, isLoading: state.subject !== subject };
}
