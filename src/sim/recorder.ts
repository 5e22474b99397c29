import type { Fail, Violation } from "./checks/violation.ts";
import type { Scheduler } from "./world/scheduler.ts";

export interface TraceLine {
  readonly atMs: number;
  /** A member's name, or `"fault"`. */
  readonly source: string;
  readonly text: string;
}

/** What one run leaves behind: a trace, counts of what happened, and its first violation. */
export class Recorder {
  readonly trace: TraceLine[] = [];
  readonly counters = new Map<string, number>();
  violation: Violation | undefined;
  readonly #scheduler: Scheduler;

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  readonly fail: Fail = (check, message) => {
    this.violation ??= { check, message, atMs: this.#scheduler.nowMs };
  };

  count(name: string): void {
    this.counters.set(name, (this.counters.get(name) ?? 0) + 1);
  }

  note(source: string, text: string): void {
    if (!this.violation) this.trace.push({ atMs: this.#scheduler.nowMs, source, text });
  }
}
