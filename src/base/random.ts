/** A repeatable stream, uniform in [0, 1), from any integers below 2^53. Not for secrets. */
export function seededRandom(...seeds: readonly number[]): () => number {
  // A small chaotic generator with a counter (the SFC32 construction).
  let [a, b, c, counter] = [0x243f6a88, 0x85a308d3, 0x13198a2e, 1];
  const next = (): number => {
    const sum = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
  for (const seed of seeds) {
    b ^= seed;
    c ^= seed / 2 ** 32;
    for (let round = 0; round < 12; round++) next();
  }
  return next;
}

/** Sixteen hex digits. */
export function randomId(random: () => number): string {
  return hex32(random() * 2 ** 32) + hex32(random() * 2 ** 32);
}

export function hex32(value: number): string {
  return (value >>> 0).toString(16).padStart(8, "0");
}
