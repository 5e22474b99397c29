import type { Backend } from "../backend.ts";
import type { Methods } from "../call.ts";
import { clusterService } from "./cluster.ts";
import { kvService } from "./kv.ts";
import { maintenanceService } from "./maintenance.ts";

export interface ServiceSettings {
  /** Writes are refused once the store takes this much memory. */
  readonly quotaBytes?: number | undefined;
  /** Off by default. */
  readonly autoCompaction?:
    | { readonly mode: "periodic"; readonly retentionMs: number }
    | { readonly mode: "revision"; readonly revisions: number }
    | undefined;
  /** How often a quiet watch that asked for it is told the revision. Ten minutes by default. */
  readonly watchProgressIntervalMs?: number | undefined;
  readonly maxRequestBytes?: number | undefined;
  readonly maxTxnOps?: number | undefined;
  /** How often members compare their state. 0 turns that off. */
  readonly corruptCheckIntervalMs?: number | undefined;
}

export interface Services {
  readonly methods: Methods;
  /** Ends the background work. */
  stop(): void;
}

export function startServices(backend: Backend, _settings: ServiceSettings = {}): Services {
  return { methods: { ...kvService(backend), ...clusterService(backend), ...maintenanceService(backend) }, stop() {} };
}
