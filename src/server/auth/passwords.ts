import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { authErrors } from "../../kv/auth/errors.ts";
import { etcdErrors } from "../../kv/errors.ts";
import { BoundedMap } from "./bounded-map.ts";

/** bcrypt reads no more of a password. */
const MAX_PASSWORD_BYTES = 72;
export const MAX_WAITING_PASSWORDS = 256;
const MAX_REMEMBERED = 10_000;

const WORKER_SOURCE = `
  const { parentPort, workerData } = require("node:worker_threads");
  const { compareSync, hashSync } = require(workerData);
  parentPort.on("message", ([password, against]) =>
    parentPort.postMessage(typeof against === "number" ? hashSync(password, against) : compareSync(password, against)),
  );`;

export function isBcryptHash(text: string): boolean {
  return /^\$2[aby]\$(0[4-9]|[12]\d|3[01])\$[./A-Za-z\d]{53}$/.test(text);
}

/** bcrypt, on one thread of its own and one password at a time, so that logins can take one core at most. */
export class Passwords {
  readonly #cost: number;
  /** By hash, a keyed digest of the password that matched it. Clients that reconnect together cost one bcrypt. */
  readonly #matched = new BoundedMap<string, string>(MAX_REMEMBERED);
  readonly #digestKey = randomBytes(32);
  readonly #running = new AbortController();
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(cost: number) {
    this.#cost = cost;
  }

  /** `signal` gives up the place in the queue. */
  hash(password: string, signal: AbortSignal): Promise<string> {
    if (Buffer.byteLength(password) > MAX_PASSWORD_BYTES) throw authErrors.passwordTooLong;
    return this.#inTurn(signal, () => this.#ask<string>(password, this.#cost));
  }

  /** Where there is no hash it takes as long, so that the time does not tell which users exist. */
  async matches(password: string, hash: string, signal: AbortSignal): Promise<boolean> {
    const digest = createHmac("sha256", this.#digestKey).update(hash).update(password).digest("base64");
    const isKnown = (): boolean => this.#matched.get(hash) === digest;
    const compare = async (): Promise<boolean> => {
      if (!isBcryptHash(hash)) return this.#ask(password, this.#cost).then(() => false);
      const isRight = isKnown() || (await this.#ask<boolean>(password, hash));
      if (isRight) this.#matched.set(hash, digest);
      return isRight;
    };
    return isKnown() || this.#inTurn(signal, compare);
  }

  async stop(): Promise<void> {
    this.#running.abort();
    await this.#worker?.terminate();
  }

  #inTurn<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    if (this.#waiting >= MAX_WAITING_PASSWORDS) throw etcdErrors.tooManyRequests;
    this.#waiting++;
    const result = this.#last.then(() => (signal.throwIfAborted(), work())).finally(() => this.#waiting--);
    this.#last = result.catch(() => {});
    return result;
  }

  async #ask<Answer>(password: string, hashOrCost: string | number): Promise<Answer> {
    const { signal } = this.#running;
    if (signal.aborted) throw etcdErrors.stopped;
    const workerData = createRequire(import.meta.url).resolve("bcryptjs");
    this.#worker ??= new Worker(WORKER_SOURCE, { eval: true, execArgv: [], workerData }).on("error", () => {
      this.#worker = undefined;
    });
    this.#worker.postMessage([password, hashOrCost]);
    return (await once(this.#worker, "message", { signal }))[0] as Answer;
  }
}
