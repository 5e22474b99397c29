import type { Socket } from "node:net";
import type { Logger } from "../base/logger.ts";
import { maxResponseKeys } from "./limits.ts";
import { addressOf } from "./net/urls.ts";

/** What an open stream or HTTP request costs before it carries anything. */
export const STREAM_BYTES = 6 * 1024;
const SWEEP_MS = 2000;

export type Remote = Pick<Socket, "remoteAddress" | "remotePort">;

/** A socket, or an HTTP/2 session. */
export interface Closable {
  once(event: "close", listener: () => void): unknown;
  destroy(): unknown;
}

/** What a transport needs of `ClientMemory`. */
export type Accounts = Pick<ClientMemory, "accountOf" | "admits" | "isShort">;

/**
 * Counts the memory that clients make this member hold: open streams, unfinished requests, calls that wait for an
 * answer and responses that have not been read. Past the limit, new work is refused. That alone would let one stuck
 * client lock the others out, so connections whose streams hold much and stand still are then closed.
 *
 * Memory is counted in one of three ways. What closing a connection would free is in that connection's `Account`. A
 * request that is being worked on outlives its connection, and is counted by `chargeRequest`. A response that is still
 * being built is reserved by `take`.
 */
export class ClientMemory {
  readonly maxBytes: number;
  readonly maxKeys = maxResponseKeys();
  refusedCalls = 0;
  closedConnections = 0;
  /** Called when the accounts start a round, at whose end those that stood still may be closed. */
  readonly onRound = new Set<() => void>();
  readonly #logger: Logger;
  readonly #accounts = new Map<Closable, Account>();
  /** The sum of the open accounts. */
  #accountBytes = 0;
  /** Requests that are in no account. */
  #requestBytes = 0;
  /** Responses that are being made, or that their transports have yet to count. */
  #takenBytes = 0;
  #isSweepDue = false;

  constructor(maxBytes: number, logger: Logger) {
    this.maxBytes = maxBytes;
    this.#logger = logger;
  }

  get bytes(): number {
    return this.#accountBytes + this.#requestBytes;
  }

  get isFull(): boolean {
    return this.bytes >= this.maxBytes;
  }

  get isShort(): boolean {
    return this.bytes >= this.maxBytes / 2;
  }

  /** Whether there is room for more work. The caller must refuse it if not. */
  admits(): boolean {
    return !this.isFull || this.refuse();
  }

  /** Counts a request towards the limit until `refundRequest`. No connection is closed because of it. */
  chargeRequest(bytes: number): void {
    this.#requestBytes += bytes;
  }

  refundRequest(bytes: number): void {
    this.#requestBytes -= bytes;
  }

  /** Reserves room for a response until `release`. False if there is none. */
  take(bytes: number): boolean {
    if (this.bytes + this.#takenBytes >= this.maxBytes) return this.refuse();
    this.#takenBytes += bytes;
    return true;
  }

  /** A response reaches its transport by the end of the turn. */
  release(bytes: number): void {
    setImmediate(() => (this.#takenBytes -= bytes));
  }

  accountOf(connection: Closable, remote?: Partial<Remote>): Account {
    let account = this.#accounts.get(connection);
    if (!account) {
      this.#accounts.set(connection, (account = new Account(this, this.#accountChanged, remote)));
      connection.once("close", () => this.#forget(connection));
    }
    return account;
  }

  /** Refusals do not stop everything: a refused stream may be left open, and old ones are still sent events. */
  readonly #accountChanged = (bytes: number): void => {
    this.#accountBytes += bytes;
    if (bytes > 0 && this.bytes > 2 * this.maxBytes) this.#closeHeaviest("bytes", this.maxBytes);
  };

  /** Counts a refusal, and soon closes the connections that stand in the way. */
  refuse(): false {
    this.refusedCalls++;
    if (this.#isSweepDue) return false;
    this.#isSweepDue = true;
    const fields = { event: "clients.overloaded", bytes: this.bytes, maxBytes: this.maxBytes };
    this.#logger.warn(fields, `refusing calls: clients hold their limit of ${this.maxBytes} bytes`);
    for (const account of this.#accounts.values()) account.startRound();
    for (const listener of this.onRound) listener();
    setTimeout(() => {
      this.#isSweepDue = false;
      this.#closeHeaviest("stillBytes", this.maxBytes * 0.75);
    }, SWEEP_MS).unref();
    return false;
  }

  #closeHeaviest(measure: "bytes" | "stillBytes", targetBytes: number): void {
    const accounts = [...this.#accounts].sort(([, a], [, b]) => b[measure] - a[measure]);
    let excess = accounts.reduce((sum, [, account]) => sum + account[measure], 0) - targetBytes;
    let closed = 0;
    for (const [connection, account] of accounts) {
      if (excess <= 0) break;
      excess -= account[measure];
      closed++;
      this.#forget(connection);
      connection.destroy();
    }
    if (closed === 0) return;
    this.closedConnections += closed;
    const message = `closed ${closed} client connection(s) with the most open streams and unread or unfinished messages`;
    this.#logger.warn({ event: "clients.closed", connections: closed }, message);
  }

  #forget(connection: Closable): void {
    this.#accounts.get(connection)?.close();
    this.#accounts.delete(connection);
  }
}

/** What one connection holds. */
export class Account {
  readonly memory: Accounts;
  readonly remoteAddress: string | undefined;
  bytes = 0;
  round = 0;
  /** What is held by streams that have not changed in this round. */
  stillBytes = 0;
  readonly #changed: (bytes: number) => void;
  #isClosed = false;

  constructor(memory: Accounts, changed: (bytes: number) => void, { remoteAddress, remotePort }: Partial<Remote> = {}) {
    this.memory = memory;
    this.remoteAddress = remoteAddress && addressOf({ host: remoteAddress, port: remotePort! });
    this.#changed = changed;
  }

  add(bytes: number): void {
    if (this.#isClosed) return;
    this.bytes += bytes;
    this.#changed(bytes);
  }

  startRound(): void {
    this.round++;
    this.stillBytes = this.bytes;
  }

  close(): void {
    this.add(-this.bytes);
    this.#isClosed = true;
  }
}

/** What one stream or HTTP request holds, from its start until `release`. */
export class Hold {
  readonly remoteAddress: string | undefined;
  #account: Account | undefined;
  #round: number;
  #keptBytes = STREAM_BYTES;
  #inputBytes = 0;
  #outputBytes = 0;

  constructor(account: Account) {
    this.#account = account;
    this.remoteAddress = account.remoteAddress;
    this.#round = account.round;
    account.add(STREAM_BYTES);
  }

  /** The stream has closed, so nobody waits for an answer. */
  get isReleased(): boolean {
    return this.#account === undefined;
  }

  /** Whether streams that can wait should hold no more than they must. */
  get isMemoryShort(): boolean {
    return this.#account?.memory.isShort === true;
  }

  /** Adds what the handler keeps for as long as the stream lasts. */
  keep(bytes: number): void {
    const account = this.#moved();
    this.#keptBytes += bytes;
    account?.add(bytes);
  }

  /** Notes what has arrived and is not yet handled. False if that has grown and there is no room for it. */
  input(bytes: number): boolean {
    const account = this.#moved();
    const growth = bytes - this.#inputBytes;
    if (growth === 0 || !account) return true;
    this.#inputBytes = bytes;
    account.add(growth);
    // A small message can be cut in two by chance, and must not end a stream that was let in long ago.
    return growth < 0 || bytes <= STREAM_BYTES || account.memory.admits();
  }

  /** Notes what is written and not yet taken by the client. */
  output(bytes: number): void {
    const account = this.#moved();
    const growth = bytes - this.#outputBytes;
    this.#outputBytes = bytes;
    account?.add(growth);
  }

  release(): void {
    this.#moved()?.add(-this.#bytes);
    this.#account = undefined;
  }

  get #bytes(): number {
    return this.#keptBytes + this.#inputBytes + this.#outputBytes;
  }

  #moved(): Account | undefined {
    const account = this.#account;
    if (account && account.round !== this.#round) {
      this.#round = account.round;
      account.stillBytes -= this.#bytes;
    }
    return account;
  }
}
