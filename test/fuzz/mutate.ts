import { seededRandom } from "../../src/base/random.ts";

const TELLING_BYTES = [0, 1, 0x7f, 0x80, 0xff];

export function fuzzer(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (choices) => choices[below(choices.length)];
  // Small values are likely to be tags and counts, and so to lead somewhere.
  const byte = () => (random() < 0.6 ? below(24) : random() < 0.5 ? pick(TELLING_BYTES) : below(256));
  const bytes = (length) => Buffer.from(Array.from({ length }, byte));

  /** A copy that differs: overwritten, cut short, or with bytes put in or taken out. */
  function mutate(original) {
    const at = below(original.length);
    const [head, length] = [original.subarray(0, at), 1 + below(8)];
    const changed = Buffer.concat(
      pick([
        [head, bytes(1), original.subarray(at + 1)],
        [head, bytes(length), original.subarray(at + length)],
        [head, Buffer.alloc(length, 0xff), original.subarray(at + length)],
        [head, bytes(length), original.subarray(at)],
        [head, original.subarray(at + length)],
        [head],
      ]),
    );
    return changed.equals(original) ? mutate(original) : changed;
  }
  return { random, below, pick, bytes, mutate };
}
