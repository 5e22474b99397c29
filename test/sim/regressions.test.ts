// What the random search has found, as scenarios, because a seed's run changes whenever the code does.
import { expect, test } from "vitest";
import { scenario } from "./scenario.ts";

test("a first start that was killed while writing its identity can be repeated", async () => {
  const { computers, members, exits, pass, add } = scenario(["a"]);
  const [a] = computers;
  a.start({ members });
  await pass(100, () => a.disk.files.has("identity.partial"));
  a.kill();
  a.start({ members });
  await pass(1000);
  expect(exits).toEqual([]);
  expect(await add(a, 1)).toBe(1);
});

test.each([true, false])("a wiped founder rejoins while another waits with `join` (others up: %s)", async (areUp) => {
  const { cluster, computers, members, exits, pass, found, add } = scenario(["a", "b", "c", "d", "e"]);
  const [a, b, ...sound] = computers;
  await found();
  for (const computer of areUp ? [a, b] : computers) computer.kill();
  for (const { disk } of [a, b]) disk.wipe();
  for (const { name } of sound) cluster.network.block("b", name);
  b.start({ join: sound[0].address, address: b.address, rejoin: true });
  await pass(100);
  a.start({ members, rejoin: true });
  await pass(100);
  for (const computer of sound) computer.start({ members });
  await pass(5000);
  expect(exits).toEqual([]);
  expect(await add(a, 1)).toBe(1);
});
