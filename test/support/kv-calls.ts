/** Twelve at most: etcd's sort keeps ties in key order only up to that many. */
export const FEW_KEYS = ["\0", "a", "a\0", "a/1", "a/2", "ab", "b", "b/1", "c", "\x80", "\xff", "\xff\xff"];

/** Makes random KV calls as [method, request], a few of them invalid. `revision` tells it where the store is. */
export function kvCalls(
  random,
  { keys = FEW_KEYS, revision, lease = () => "9223372036854775807", leaseChance = 0.02 },
) {
  const below = (count) => Math.floor(random() * count);
  const pick = (choices) => choices[below(choices.length)];
  const maybe = (chance, make) => (random() < chance ? make() : {});
  const flag = (name, chance) => maybe(chance, () => ({ [name]: true }));
  const some = (most, make) => Array.from({ length: below(most + 1) }, make);

  const key = () => (random() < 0.005 ? "" : pick(keys));
  const value = () => pick(["", "x", "y", "xy", "\xff\0", "v".repeat(below(400))]);
  const nearRevision = () => (random() < 0.05 ? pick([-1, 0, 1, 2 ** 40]) : revision() + 1 - below(pick([4, 30])));
  const span = (chance) => ({ key: key(), ...maybe(chance, () => ({ rangeEnd: random() < 0.3 ? "\0" : pick(keys) })) });
  const bounds = ["minModRevision", "maxModRevision", "minCreateRevision", "maxCreateRevision"];

  const range = () => ({
    ...span(0.75),
    ...maybe(0.5, () => ({ limit: below(6) - 1 })),
    ...maybe(0.3, () => ({ revision: nearRevision() })),
    ...maybe(0.4, () => ({ sortOrder: below(3), sortTarget: below(5) })),
    ...maybe(0.2, () => ({ [pick(bounds)]: nearRevision(), [pick(bounds)]: nearRevision() })),
    ...flag("keysOnly", 0.15),
    ...flag("countOnly", 0.1),
    ...flag("serializable", 0.3),
  });
  const put = () => ({
    key: key(),
    value: value(),
    ...flag("prevKv", 0.4),
    ...maybe(leaseChance, () => ({ lease: lease() })),
    ...maybe(0.05, () => ({ ignoreValue: true, ...maybe(0.8, () => ({ value: "" })) })),
    ...flag("ignoreLease", 0.05),
  });
  const remove = () => ({ ...span(0.15), ...flag("prevKv", 0.5) });
  const operands = [
    () => ({ version: below(4) }),
    () => ({ createRevision: pick([0, nearRevision()]) }),
    () => ({ modRevision: pick([0, nearRevision()]) }),
    () => ({ value: value() }),
    () => ({ lease: pick([0, -1, lease()]) }),
  ];
  const compare = () => {
    const target = below(operands.length);
    return { ...span(0.2), result: below(4), target, ...(random() < 0.9 ? operands[target] : pick(operands))() };
  };
  const op = (depth) => {
    const draw = random();
    if (draw < 0.003) return {};
    if (draw < 0.35) return { requestRange: range() };
    if (draw < 0.7) return { requestPut: put() };
    return draw < 0.85 || depth === 2 ? { requestDeleteRange: remove() } : { requestTxn: txn(depth + 1) };
  };
  const txn = (depth) => ({
    compare: some(2, compare),
    success: some(3, () => op(depth)),
    failure: some(2, () => op(depth)),
  });

  return () => {
    const draw = random();
    if (draw < 0.3) return ["KV/Put", put()];
    if (draw < 0.6) return ["KV/Range", range()];
    if (draw < 0.67) return ["KV/DeleteRange", remove()];
    if (draw < 0.98) return ["KV/Txn", txn(0)];
    return ["KV/Compact", { revision: nearRevision(), ...flag("physical", 0.5) }];
  };
}
