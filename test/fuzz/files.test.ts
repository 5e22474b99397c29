import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { QuorateError, restoreBackup, verifyBackup } from "../../src/index.ts";
import { DataDirectory } from "../../src/storage/data-directory.ts";
import { createRig } from "../storage/rig.ts";
import { temporaryDirectory } from "../support/resources.ts";
import { fuzzer } from "./mutate.ts";

const fixtures = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));
const names = readdirSync(join(fixtures, "data")).sort();

async function contentsOf({ host, options }) {
  const directory = await DataDirectory.open(host, "a", options);
  try {
    const log = await directory.loadRaftLog(Infinity);
    const entries = log.slice(log.base.index + 1, log.lastIndex, Infinity);
    return { identity: directory.identity, state: directory.log.state, members: log.memberships.latest, entries };
  } finally {
    await directory.log.close();
  }
}

test.each(names)("damage to %s is called corruption and left as it is, or loses nothing", async (name) => {
  const { mutate } = fuzzer(names.indexOf(name));
  const rig = await createRig();
  cpSync(join(fixtures, "data"), rig.path, { recursive: true });
  const [expected, original] = [await contentsOf(rig), rig.read(name)];
  for (let round = 0; round < 80; round++) {
    const damaged = mutate(original);
    rig.edit(name, () => damaged);
    const result = await contentsOf(rig).catch((error) => error);
    if (result instanceof QuorateError)
      expect([result.code, rig.read(name).equals(damaged)]).toEqual(["CORRUPT", true]);
    else expect(result).toEqual(expected);
  }
});

test("a damaged backup is refused, and a restore from it writes nothing", async () => {
  const { mutate, bytes, below } = fuzzer(1);
  const original = readFileSync(join(fixtures, "backup"));
  const [file, dir] = [join(temporaryDirectory(), "backup"), temporaryDirectory()];
  for (let round = 0; round < 400; round++) {
    writeFileSync(file, round % 10 ? mutate(original) : bytes(below(40)));
    await expect(round % 7 ? verifyBackup(file) : restoreBackup({ file, dir })).rejects.toMatchObject({
      code: "CORRUPT",
    });
  }
  expect(readdirSync(dir).filter((name) => !name.startsWith("lock"))).toEqual([]);
});
