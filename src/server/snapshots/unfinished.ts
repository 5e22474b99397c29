import { existsSync } from "node:fs";
import { join } from "node:path";
import { QuorateError } from "../../base/errors.ts";
import type { Disk } from "../../base/host.ts";
import { writeAtomically } from "../../storage/files.ts";

const MARK = "restoring";

/** Keeps a mark in the directory until `fill` has succeeded. */
export async function markedUntilDone(disk: Disk, fill: () => Promise<unknown>): Promise<void> {
  await writeAtomically(disk, MARK, () => Promise.resolve());
  await fill();
  await disk.remove(MARK);
  await disk.syncDirectory();
}

/** Such a directory could pass for a new one, and the member would serve an empty store. */
export function refuseUnfinishedRestore(dir: string): void {
  if (!existsSync(join(dir, MARK))) return;
  const advice = "if it has stopped, run it again into an empty directory";
  throw new QuorateError("CORRUPT", `a restore into ${dir} has not finished; ${advice}`);
}
