import { KvMachine } from "../../kv/machine.ts";
import { Timeline } from "../checks/timeline.ts";
import type { Fail } from "../checks/violation.ts";
import { textOf } from "./kv/connection.ts";
import { KvMembers } from "./kv/members.ts";
import { SimulatedConnection } from "./kv/simulated-connection.ts";
import { Traffic } from "./kv/traffic.ts";
import type { Observatory, Workload } from "./workload.ts";

/** etcd's API on the server's own machine and member: keys, transactions, compaction, watches, leases and locks. */
export function kvWorkload(fail: Fail, observatory: Observatory): Workload<KvMachine> {
  const { count, fastestClockMs, haveFaultsEnded } = observatory;
  const members = new KvMembers();
  const timeline = new Timeline(fail);
  const traffic = new Traffic({ prefix: "/", timeline, fail, count, nowMs: fastestClockMs });
  let newest = { index: 0, machine: new KvMachine() };

  /** The first member to apply a command tells the timeline. The ledger sees to it that the others agree. */
  function extendTimeline({ store }: KvMachine): void {
    for (const version of store.events(timeline.revision + 1)) {
      const { key, value } = version.decode();
      const change = { revision: version.revision, key: textOf(key), value: version.isDeletion ? null : textOf(value) };
      timeline.append(change);
      traffic.tenants.notice(change);
    }
  }

  return {
    ...members.hooks,
    apply(machine, command, context) {
      const result = machine.apply(command, context);
      if (context.index > newest.index) {
        newest = { index: context.index, machine };
        extendTimeline(machine);
      }
      return result;
    },
    visit(client) {
      const connection = new SimulatedConnection(client, members);
      return haveFaultsEnded() ? traffic.readOrWrite(connection) : traffic.visit(connection);
    },
    unfinished() {
      const [lease] = newest.machine.state.leases.values();
      return lease ? `lease ${lease.id} has not expired` : traffic.watchers.laggard();
    },
    finish: () => traffic.check(),
  };
}
