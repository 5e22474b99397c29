/** Items by the time they are due, to the nearest slot after it. */
export class TimerWheel<Item extends { slot: number }> {
  readonly #slotMs: number;
  readonly #slots = new Map<number, Set<Item>>();
  /** Earlier slots are empty. */
  #first: number;

  constructor(slotMs: number, nowMs: number) {
    this.#slotMs = slotMs;
    this.#first = Math.floor(nowMs / slotMs);
  }

  schedule(item: Item, dueMs: number): void {
    this.cancel(item);
    item.slot = Math.max(this.#first, Math.ceil(dueMs / this.#slotMs));
    const slot = this.#slots.get(item.slot);
    if (slot) slot.add(item);
    else this.#slots.set(item.slot, new Set([item]));
  }

  cancel(item: Item): void {
    const slot = this.#slots.get(item.slot);
    if (slot?.delete(item) && slot.size === 0) this.#slots.delete(item.slot);
  }

  /** The items that are due, earliest first. Each stays until it is cancelled or scheduled anew. */
  *due(nowMs: number): Generator<Item, void> {
    for (const last = Math.floor(nowMs / this.#slotMs); ; this.#first++) {
      yield* this.#slots.get(this.#first) ?? [];
      if (this.#first >= last) return;
    }
  }
}
