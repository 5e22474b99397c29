/** A list that is cheap to shorten at the front; `Array.shift` is not, once the array is long. */
export class Queue<Item> {
  #items: (Item | undefined)[] = [];
  #head = 0;

  get length(): number {
    return this.#items.length - this.#head;
  }

  at(position: number): Item | undefined {
    return this.#items[this.#head + position];
  }

  push(item: Item): void {
    this.#items.push(item);
  }

  pop(): Item | undefined {
    return this.length > 0 ? this.#items.pop() : undefined;
  }

  shift(): Item | undefined {
    if (this.length === 0) return undefined;
    const item = this.#items[this.#head];
    this.#items[this.#head++] = undefined;
    if (this.#head >= 32 && this.#head * 2 >= this.#items.length) {
      this.#items = this.#items.slice(this.#head);
      this.#head = 0;
    }
    return item;
  }

  toArray(): Item[] {
    return this.#items.slice(this.#head) as Item[];
  }

  /** Empties the queue and returns what it held. */
  drain(): Item[] {
    const items = this.toArray();
    this.#items = [];
    this.#head = 0;
    return items;
  }
}
