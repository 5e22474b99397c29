/** Thrown inside background work that notices that the member has stopped. */
export class Stopped extends Error {}

/** A member's background work, which must be over before its files are closed. */
export class Tasks {
  readonly #running = new Set<Promise<void>>();
  readonly #onDone: () => void;
  readonly #onError: (error: unknown) => void;
  #isStopped = false;

  constructor(onDone: () => void, onError: (error: unknown) => void) {
    this.#onDone = onDone;
    this.#onError = onError;
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  /** A rejection stops the member. */
  run(work: Promise<unknown>): void {
    const finish = (): void => {
      this.#running.delete(task);
      this.#onDone();
    };
    const task = work.then(finish, (error: unknown) => {
      if (!(error instanceof Stopped)) this.#onError(error);
      finish();
    });
    this.#running.add(task);
  }

  /** Long work calls this between its steps. */
  throwIfStopped(): void {
    if (this.#isStopped) throw new Stopped();
  }

  stop(): void {
    this.#isStopped = true;
  }

  async finished(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}
