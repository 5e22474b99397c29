import { etcdErrors } from "../../kv/errors.ts";
import { idFromHex, pb } from "../../kv/messages.ts";
import type { Backend } from "../backend.ts";
import type { Call, Methods } from "../call.ts";

/** The etcd release whose API is served. Clients choose features by it, and some can parse only plain x.y.z. */
export const ETCD_VERSION = "3.6.0";

export function maintenanceService(backend: Backend): Methods {
  function status(_: Uint8Array, call: Call): void {
    const { leader, members, term, commitIndex, appliedIndex, role } = backend.node.status();
    const { revision, bytes } = backend.machine.store;
    const body = pb.StatusResponse.encode({
      version: ETCD_VERSION,
      storageVersion: ETCD_VERSION,
      dbSize: bytes,
      dbSizeInUse: bytes,
      leader: idFromHex(members.find(({ id }) => id === leader)?.uid),
      raftTerm: term,
      raftIndex: commitIndex,
      raftAppliedIndex: appliedIndex,
      errors: leader === undefined ? [etcdErrors.noLeader.message] : [],
      isLearner: role === "learner",
    }).finish();
    backend.respond(call, { revision, body });
  }

  return { "/etcdserverpb.Maintenance/Status": { unary: status } };
}
