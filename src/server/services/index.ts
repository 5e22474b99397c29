import type { Backend } from "../backend.ts";
import type { Methods } from "../call.ts";
import { clusterService } from "./cluster.ts";
import { kvService } from "./kv.ts";
import { maintenanceService } from "./maintenance.ts";

export function startServices(backend: Backend): { readonly methods: Methods } {
  return { methods: { ...kvService(backend), ...clusterService(backend), ...maintenanceService(backend) } };
}
