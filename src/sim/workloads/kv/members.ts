import { KvMachine } from "../../../kv/machine.ts";
import { KvMember } from "../../../kv/member.ts";
import { crc32 } from "../../world/crc32.ts";
import type { Workload } from "../workload.ts";

const SETTINGS = { quota: { bytes: 2 ** 31, heapBytes: 2 ** 30 }, corruptCheckIntervalMs: 2000 };

/** The server's machine on each simulated member, with the server's work around it. */
export class KvMembers {
  readonly #members = new WeakMap<KvMachine, KvMember>();

  readonly hooks: Pick<Workload<KvMachine>, "createMachine" | "started" | "stateOf" | "compareEvery"> = {
    createMachine: () => new KvMachine(),
    started: (premises) => void this.#members.set(premises.machine, new KvMember({ ...premises, crc32 }, SETTINGS)),
    stateOf: (machine) => ({ store: [...(machine.snapshot().chunks() as Iterable<Uint8Array>)] }),
    compareEvery: 16,
  };

  around(machine: KvMachine): KvMember {
    return this.#members.get(machine)!;
  }
}
