import { Alarms } from "./alarms.ts";
import { LeaseTable } from "./lease/lease-table.ts";
import { Store } from "./store.ts";

/** Everything that the log determines. */
export class KvState {
  readonly store = new Store();
  readonly leases = new LeaseTable();
  readonly alarms = new Alarms();
}
