import type { Change } from "./timeline.ts";
import type { Fail } from "./violation.ts";

/** A client's turn with the lock. No two have the same key. */
export interface Hold {
  readonly key: string;
  /** The one at which the client was told that it held the lock. */
  readonly revision: number;
  readonly grantedAtMs: number;
  /** When its lease might have ended, or it began to let go. */
  certainUntilMs: number;
}

/** One lock has one holder at a time, and each has a higher fencing token (its key's create revision) than the last. */
export class LockCheck {
  readonly #fail: Fail;
  readonly #holds: Hold[] = [];

  constructor(fail: Fail) {
    this.#fail = fail;
  }

  granted(hold: Hold): void {
    this.#holds.push(hold);
  }

  /** `changes` are all those to the keys in the lock's queue. */
  check(changes: readonly Change[]): void {
    /** The tokens by key, oldest first. */
    const queue = new Map<string, number>();
    let replayed = 0;
    let previous: (Hold & { readonly token: number }) | undefined;
    for (const hold of this.#holds.toSorted((a, b) => a.revision - b.revision)) {
      const { key, revision, grantedAtMs } = hold;
      for (let change; (change = changes[replayed]) && change.revision <= revision; replayed++) {
        if (change.value === null) queue.delete(change.key);
        else if (!queue.has(change.key)) queue.set(change.key, change.revision);
      }
      const [first = "nobody", token = 0] = queue.entries().next().value ?? [];
      if (first !== key) return this.#fail("lock", `${key} got the lock at revision ${revision}, when ${first} had it`);
      if (previous && token <= previous.token) {
        return this.#fail("lock", `${key} got the lock with token ${token}, after token ${previous.token}`);
      }
      if (previous && grantedAtMs < previous.certainUntilMs) {
        return this.#fail("lock", `${key} got the lock while ${previous.key} had every right to think it held it`);
      }
      previous = { ...hold, token };
    }
  }

  toJSON(): unknown {
    return this.#holds;
  }
}
