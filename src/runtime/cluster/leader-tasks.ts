import { messageOf, QuorateError } from "../../base/errors.ts";
import type { Cancel, Clock } from "../../base/host.ts";
import type { Logger } from "../../base/logger.ts";
import type { Leadership } from "../api.ts";

const RESTART_DELAY_MS = 1000;

type Task = (leadership: Leadership) => unknown;

/** Runs tasks for as long as this member leads. */
export class LeaderTasks {
  readonly #clock: Clock;
  readonly #logger: Logger;
  readonly #tasks = new Set<{ readonly task: Task; stop: Cancel | undefined }>();
  #term: number | undefined;

  constructor(clock: Clock, logger: Logger) {
    this.#clock = clock;
    this.#logger = logger;
  }

  add(task: Task): Cancel {
    const entry = { task, stop: this.#start(task) };
    this.#tasks.add(entry);
    return () => {
      if (this.#tasks.delete(entry)) entry.stop?.();
    };
  }

  /** The term in which this member leads, or undefined. */
  update(term: number | undefined): void {
    if (term === this.#term) return;
    this.#term = term;
    for (const entry of Array.from(this.#tasks)) {
      entry.stop?.();
      entry.stop = this.#tasks.has(entry) ? this.#start(entry.task) : undefined;
    }
  }

  #start(task: Task): Cancel | undefined {
    const token = this.#term;
    if (token === undefined) return undefined;
    let attempt = new AbortController();
    let cancelRestart: Cancel | undefined;
    const run = async (): Promise<void> => {
      const { signal } = attempt;
      try {
        // Not in the middle of the member's turn.
        await Promise.resolve();
        if (!signal.aborted) await task({ signal, token });
      } catch (error) {
        if (signal.aborted) return;
        // Nobody else will run it while this member leads.
        this.#logger.error(
          { event: "task.failed", error },
          `a leader's task failed and will restart: ${messageOf(error)}`,
        );
        cancelRestart = this.#clock.after(RESTART_DELAY_MS, () => void run());
        const failed = attempt;
        attempt = new AbortController();
        failed.abort(error);
      }
    };
    void run();
    return () => {
      cancelRestart?.();
      attempt.abort(new QuorateError("ABORTED", "this member no longer leads, or the task was ended"));
    };
  }
}
