/**
 * Whether a follower still answers. Silence is counted in heartbeats sent, not read off the clock, so that a
 * leader does not blame its own pause on its followers.
 */
export class Contact {
  /** The latest heartbeat round that the follower answered. */
  round = 0;
  #silentMs = 0;
  #excusedMs = 0;
  #heard = false;

  /** Answered in this term, and lately. */
  isLive(limitMs: number): boolean {
    return this.#heard && !this.isOverdue(limitMs);
  }

  isOverdue(limitMs: number): boolean {
    return this.#silentMs > limitMs + this.#excusedMs;
  }

  heartbeatSent(intervalMs: number): void {
    this.#silentMs += intervalMs;
  }

  heard(): void {
    this.#heard = true;
    this.#silentMs = 0;
  }

  answered(round: number): void {
    this.round = Math.max(this.round, round);
    this.#excusedMs = 0;
  }

  excuse(forMs: number): void {
    this.#excusedMs = forMs;
  }

  disconnected(): void {
    this.#heard = false;
    this.#excusedMs = 0;
  }
}
