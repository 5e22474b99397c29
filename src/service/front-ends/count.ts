import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parseAddress } from "../../base/address.ts";
import type { NodeStatus } from "../../runtime/api.ts";
import { memoryBytes } from "../limits.ts";
import { isLoopback } from "../net/urls.ts";

/** More would only wait for the member's own thread. */
const MAX_BY_DEFAULT = 6;
/** Several times what a front end takes, so that the store keeps nearly all of a small container. */
const MEMORY_FOR_EACH = 1024 ** 3;
const CPU_QUOTA_FILE = "/sys/fs/cgroup/cpu.max";

export interface Resources {
  readonly cores: number;
  readonly memoryBytes: number;
}

/** What this process may use. Node 20 does not know of a container's limit on CPU time. */
export function ownResources(): Resources {
  const [quota, period] = existsSync(CPU_QUOTA_FILE) ? readFileSync(CPU_QUOTA_FILE, "latin1").split(" ") : [];
  const allowed = Number(quota) / Number(period) || Infinity;
  return { cores: Math.min(availableParallelism(), allowed), memoryBytes: memoryBytes() };
}

/** One front end for each core beyond the member's own. Members on one machine share its cores and its memory. */
export function frontEndsThatPay({ id, members }: Pick<NodeStatus, "id" | "members">, resources: Resources): number {
  const own = members.find((member) => member.id === id);
  if (!own) return 0;
  const neighbours = members.filter(({ address }) => machineOf(address) === machineOf(own.address)).length;
  const affordable = Math.min(resources.cores / neighbours - 1, resources.memoryBytes / neighbours / MEMORY_FOR_EACH);
  return Math.max(0, Math.min(MAX_BY_DEFAULT, Math.floor(affordable)));
}

function machineOf(address: string): string {
  const endpoint = parseAddress(address);
  return isLoopback(endpoint) ? "localhost" : endpoint.host;
}
