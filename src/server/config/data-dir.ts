import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { parseAddress } from "../../base/address.ts";
import { openDisk } from "../../node/disk.ts";
import { invalid } from "../../runtime/settings.ts";
import { IDENTITY_FILE, type Identity, readIdentity } from "../../storage/identity.ts";
import { type Addresses, defaultDirectory, nameAt } from "./addresses.ts";

/** Undefined if there is none. One that cannot be read is left for the start itself to report. */
export async function storedIdentity(dir: string): Promise<Identity | undefined> {
  if (!existsSync(join(dir, IDENTITY_FILE))) return undefined;
  return readIdentity({ disk: await openDisk(dir), crc32 }).catch(() => undefined);
}

/** Whether the member is past founding or joining, so that its stored membership counts. */
export function isInCluster(identity: Identity | undefined): boolean {
  return identity?.registration !== undefined && identity.joinState !== "pledged";
}

/**
 * For a member whose directory is named after its address. After a change of that address it would find no directory,
 * and found an empty cluster beside the one that holds its data.
 */
export async function refuseOverlookedDirectory({ cluster: { address, join: listed = [] } }: Addresses): Promise<void> {
  const founders = [listed].flat();
  if (!founders.includes(address!)) return;
  const expected = founders.map((each) => defaultDirectory(nameAt(parseAddress(each))));
  for (const dir of readdirSync(".").filter(
    (each) => each.endsWith(defaultDirectory("")) && !expected.includes(each),
  )) {
    const { name, registration } = (await storedIdentity(dir)) ?? {};
    if (!registration) continue;
    invalid(
      `${dir} holds the member ${name}, and this start could found a new cluster beside it. If that is this member ` +
        `at a new address, give --data-dir ${dir}. If it is another member, or to found a new cluster, give a new --data-dir.`,
    );
  }
}
