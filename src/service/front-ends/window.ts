import type { Steps } from "./link.ts";
import { Step } from "./messages.ts";

/** So that empty messages count too. */
const BOOKKEEPING_BYTES = 128;
const WINDOW_BYTES = 64 * 1024;
/** Less than the window, or a sender could wait for a receipt that never comes. */
const RECEIPT_BYTES = WINDOW_BYTES / 4;

/**
 * Flow control for one stream, at either end of a link. The link itself is always read, so that a slow stream holds up
 * no other. Instead, a side that cannot take more of a stream stops sending receipts for it.
 */
export class Window {
  readonly #link: Steps;
  readonly #id: number;
  #sentBytes = 0;
  #receivedBytes = 0;
  #isHeld = false;

  constructor(link: Steps, id: number) {
    this.#link = link;
    this.#id = id;
  }

  /** Returns whether there is room for more. */
  sent(bytes: number): boolean {
    this.#sentBytes += bytes + BOOKKEEPING_BYTES;
    return this.#sentBytes < WINDOW_BYTES;
  }

  /** Takes a receipt. Returns whether the window was full, and now has room. */
  taken(bytes: number): boolean {
    const wasFull = this.#sentBytes >= WINDOW_BYTES;
    this.#sentBytes -= bytes;
    return wasFull && this.#sentBytes < WINDOW_BYTES;
  }

  received(bytes: number): void {
    this.#receivedBytes += bytes + BOOKKEEPING_BYTES;
    this.#acknowledge();
  }

  hold(): void {
    this.#isHeld = true;
  }

  release(): void {
    this.#isHeld = false;
    this.#acknowledge();
  }

  #acknowledge(): void {
    if (this.#isHeld || this.#receivedBytes < RECEIPT_BYTES) return;
    this.#link.step(Step.taken, this.#id).uint(this.#receivedBytes);
    this.#receivedBytes = 0;
  }
}
