// Each of n candidates draws one of T equally likely slots, and the round is clean if exactly one holds the earliest.
// Draws are counted in integers, so every answer is exact and the same on every machine.

/** Of all the ways to draw among this many slots, how many are clean. */
export interface Draws {
  readonly slots: number;
  readonly clean: bigint;
  readonly all: bigint;
}

/** The draws in which any one candidate holds a given slot, and the rest hold the `laterSlots` after it. */
export function cleanDrawsAt(candidates: number, laterSlots: number): bigint {
  return BigInt(candidates) * BigInt(laterSlots) ** BigInt(candidates - 1);
}

/** The count for 1, 2, 3... slots. One more slot, put in front, adds one term and leaves the others as they were. */
export function* widening(candidates: number): Generator<Draws, never> {
  for (let slots = 1, clean = 0n; ; slots++) {
    clean += cleanDrawsAt(candidates, slots - 1);
    yield { slots, clean, all: BigInt(slots) ** BigInt(candidates) };
  }
}

/** The narrowest window that satisfies `isEnough`, which some window must. */
export function widenUntil(candidates: number, isEnough: (draws: Draws) => boolean): Draws {
  for (const counts = widening(candidates); ; ) {
    const draws = counts.next().value;
    if (isEnough(draws)) return draws;
  }
}

/** `part / whole`, even if both are beyond the range of a number. */
export function share(part: bigint, whole: bigint): number {
  const excessBits = BigInt(Math.max(0, 4 * whole.toString(16).length - 1020));
  return Number(part >> excessBits) / Number(whole >> excessBits);
}

/** Infinity if no round is ever clean. */
export function expectedRounds({ clean, all }: Draws): number {
  return 1 / share(clean, all);
}

/** The expected rounds times the longest round, in slots. Each round also sits out the shortest timeout. */
export function waitInSlots(draws: Draws, minTimeoutSlots: number): number {
  return expectedRounds(draws) * (minTimeoutSlots + draws.slots);
}

/** The window with the least wait: a wider one has fewer rounds, but longer ones. */
export function bestWindow(candidates: number, minTimeoutSlots: number): Draws {
  let best!: Draws;
  let leastWait = Infinity;
  for (const draws of widening(candidates)) {
    // Even a single round of this window, or of any wider one, takes longer.
    if (minTimeoutSlots + draws.slots >= leastWait) break;
    const wait = waitInSlots(draws, minTimeoutSlots);
    if (wait < leastWait) [best, leastWait] = [draws, wait];
  }
  return best;
}
