/** Waits at least `ms`, and then for as long as the tab is hidden. Ends at once on `signal`. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const over = new AbortController();
    const finish = (): void => {
      clearTimeout(timer);
      over.abort();
      resolve();
    };
    const timer = setTimeout(() => {
      if (document.hidden) document.addEventListener("visibilitychange", finish, { signal: over.signal });
      else finish();
    }, ms);
    signal.addEventListener("abort", finish, { signal: over.signal });
  });
}
