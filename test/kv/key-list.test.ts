import fc from "fast-check";
import { expect, test } from "vitest";
import { KeyList } from "../../src/kv/mvcc/key-list.ts";
import { AFTER_ALL_KEYS } from "../../src/kv/mvcc/keys.ts";

test("a list agrees with a sorted array while its shared prefix grows and shrinks", () => {
  const long = "p".repeat(120);
  const key = fc
    .tuple(
      fc.constantFrom("", "a", "a\xff", long, long, long, long + long),
      fc.string({ unit: fc.constantFrom("\0", "a", "p", "\xff"), maxLength: 3 }),
    )
    .map((parts) => parts.join(""));
  const step = fc.record({ key, cuts: fc.option(fc.tuple(fc.nat(), fc.nat()), { freq: 2 }) });
  const property = fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
    let list = new KeyList();
    let model = [];
    for (const { key, cuts } of steps) {
      for (const probe of [key, key + AFTER_ALL_KEYS]) {
        const below = model.filter((each) => each < probe).length;
        if (list.search(probe) !== (model[below] === probe ? below : ~below)) expect.fail("the wrong position");
      }
      const found = list.search(key);
      if (found >= 0) list.remove(found);
      else list.insert(~found, key);
      model = found >= 0 ? model.toSpliced(found, 1) : model.toSpliced(~found, 0, key);
      if (cuts) {
        const from = Math.min(cuts[0] % 2, model.length);
        const to = Math.max(from, model.length - (cuts[1] % 2));
        [list, model] = [list.slice(from, to), model.slice(from, to)];
      }
    }
    expect(Array.from({ length: list.length }, (_, at) => list.at(at))).toEqual(model);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
