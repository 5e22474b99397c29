const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

/** A running hash of what a command writes. It is quick, and only has to tell honest differences apart. */
export class ChangeHash {
  value = 0;

  /** An object counts only for being one. A new one's content is added when it is adopted. */
  add(item: unknown): void {
    if (typeof item === "number") {
      float[0] = Number.isNaN(item) ? Number.NaN : item;
      this.value = mix(mix(this.value, halves[0]!), halves[1]!);
    } else if (typeof item === "string" || typeof item === "bigint") this.#addText(String(item));
    else {
      const kind = item === undefined ? -2 : item === null ? -3 : item === true ? -4 : item === false ? -5 : -6;
      this.value = mix(this.value, kind);
    }
  }

  addBytes(bytes: Uint8Array): void {
    let hash = this.value;
    for (let at = 0; at < bytes.length; at++) hash = mix(hash, bytes[at]!);
    this.value = hash;
  }

  /** Each step waits for the one before, so it takes two characters. */
  #addText(text: string): void {
    let hash = mix(this.value, ~text.length);
    let at = 0;
    for (; at + 1 < text.length; at += 2) hash = mix(hash, text.charCodeAt(at) | (text.charCodeAt(at + 1) << 16));
    this.value = at < text.length ? mix(hash, text.charCodeAt(at)) : hash;
  }
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x2c1b3c6d);
  return ((product ^ (product >>> 15)) + 1) | 0;
}
