import { performance } from "node:perf_hooks";
import type { Logger } from "../../base/logger.ts";

const WINDOW_MS = 60_000;
const LINES_PER_WINDOW = 10;
const MAX_NAME_LENGTH = 128;

/** Logs failed logins, but only so many, since anyone can cause them. */
export class FailedLogins {
  readonly #logger: Logger;
  #windowEndsAtMs = 0;
  #linesLeft = 0;
  #unlogged = 0;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** `name` is left out unless it is a user's, since people type passwords in its place. */
  note(name: string | undefined): void {
    const nowMs = performance.now();
    if (nowMs >= this.#windowEndsAtMs) [this.#windowEndsAtMs, this.#linesLeft] = [nowMs + WINDOW_MS, LINES_PER_WINDOW];
    if (this.#linesLeft === 0) {
      this.#unlogged++;
      return;
    }
    this.#linesLeft--;
    // The name may hold any text, so it stays out of the message, which a logger may print as it is.
    const fields = { event: "auth.failed", user: name?.slice(0, MAX_NAME_LENGTH), unlogged: this.#unlogged };
    this.#unlogged = 0;
    this.#logger.warn(fields, "a login failed");
  }
}
