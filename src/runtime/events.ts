import { messageOf } from "../base/errors.ts";
import type { Logger } from "../base/logger.ts";

/** Calls listeners so that nothing they throw reaches the member. */
export class Emitter<Events> {
  readonly #logger: Logger;
  readonly #listeners = new Map<keyof Events, readonly { listener(value: never): unknown }[]>();

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  has(event: keyof Events): boolean {
    return (this.#listeners.get(event)?.length ?? 0) > 0;
  }

  on<Event extends keyof Events>(event: Event, listener: (value: Events[Event]) => unknown): () => void {
    const subscription = { listener };
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), subscription]);
    return () =>
      void this.#listeners.set(
        event,
        this.#listeners.get(event)!.filter((other) => other !== subscription),
      );
  }

  emit<Event extends keyof Events>(event: Event, value: Events[Event]): void {
    for (const subscription of this.#listeners.get(event) ?? []) {
      try {
        const result = subscription.listener(value as never);
        if (result instanceof Promise) result.catch((error: unknown) => this.#report(event, error));
      } catch (error) {
        this.#report(event, error);
      }
    }
  }

  #report(event: keyof Events, error: unknown): void {
    this.#logger.error(
      { event: "listener.failed", error },
      `a listener for "${String(event)}" threw: ${messageOf(error)}`,
    );
  }
}
