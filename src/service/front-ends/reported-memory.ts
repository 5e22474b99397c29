import { Account, type Accounts, type Closable, type Remote } from "../client-memory.ts";
import type { AccountReport, FromFrontEnd } from "./messages.ts";

/** A larger change of the total does not wait for the next regular report. */
const MAX_UNREPORTED_BYTES = 1024 * 1024;

interface Entry {
  readonly id: number;
  readonly account: Account;
  reported: AccountReport | undefined;
}

/**
 * A front end's side of `ClientMemory`. It counts what its connections hold and reports that to the member, which has
 * the one limit, and chooses the connections to close among those of all processes.
 */
export class ReportedMemory implements Accounts {
  /** As the member last said. */
  isFull = false;
  /** What waits on the link for the member to read it. */
  queuedBytes = 0;
  readonly #maxBytes: number;
  readonly #notify: (notice: FromFrontEnd) => void;
  readonly #entries = new Map<Closable, Entry>();
  #closed: AccountReport[] = [];
  #lastId = 0;
  #bytes = 0;
  #reportedBytes = 0;

  constructor(maxBytes: number, notify: (notice: FromFrontEnd) => void) {
    this.#maxBytes = maxBytes;
    this.#notify = notify;
  }

  /** Only handlers ask, and they run in the member. */
  readonly isShort = false;

  /** The member is too busy to refuse calls itself. */
  get isBackedUp(): boolean {
    return this.queuedBytes >= this.#maxBytes;
  }

  admits(): boolean {
    if (!this.isFull && this.#bytes + this.queuedBytes < this.#maxBytes) return true;
    this.report();
    this.#notify({ type: "refused" });
    return false;
  }

  accountOf(connection: Closable, remote?: Partial<Remote>): Account {
    let entry = this.#entries.get(connection);
    if (!entry) {
      const id = ++this.#lastId;
      entry = { id, account: new Account(this, this.#changed, remote), reported: [id, 0, 0] };
      this.#entries.set(connection, entry);
      connection.once("close", () => this.#forget(connection));
    }
    return entry.account;
  }

  startRound(): void {
    for (const entry of this.#entries.values()) {
      entry.account.startRound();
      // The member has started the round on its copy too, so what it was last told no longer holds.
      entry.reported = undefined;
    }
  }

  cut(accountId: number): void {
    for (const [connection, { id }] of this.#entries) {
      if (id !== accountId) continue;
      this.#forget(connection);
      connection.destroy();
    }
  }

  /** Tells the member of the accounts that have changed. */
  report(): void {
    const accounts = this.#closed;
    for (const entry of this.#entries.values()) {
      const { bytes, stillBytes } = entry.account;
      if (bytes !== entry.reported?.[1] || stillBytes !== entry.reported[2])
        accounts.push((entry.reported = [entry.id, bytes, stillBytes]));
    }
    this.#closed = [];
    this.#reportedBytes = this.#bytes;
    if (accounts.length > 0) this.#notify({ type: "accounts", accounts });
  }

  readonly #changed = (bytes: number): void => {
    this.#bytes += bytes;
    if (Math.abs(this.#bytes - this.#reportedBytes) > MAX_UNREPORTED_BYTES) this.report();
  };

  #forget(connection: Closable): void {
    const entry = this.#entries.get(connection);
    if (!entry) return;
    this.#entries.delete(connection);
    this.#closed.push([entry.id, undefined, 0]);
    entry.account.close();
  }
}
