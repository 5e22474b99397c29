/** Checks one of our own invariants. Stays on in production: stopping is safer than going on with a wrong state. */
export function assert(condition: unknown, invariant: string): asserts condition {
  if (!condition) throw new Error(`broken invariant: ${invariant}`);
}
