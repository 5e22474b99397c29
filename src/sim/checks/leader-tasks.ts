import type { Leadership } from "../../runtime/api.ts";
import type { Computer } from "../world/cluster.ts";
import type { SimProcess } from "../world/process.ts";
import type { Fail } from "./violation.ts";

/** Runs a `whileLeader` task on every member, and holds its tokens to what fencing needs. */
export class LeaderTaskCheck {
  readonly #fail: Fail;
  /** The latest task of each process that has been given one. */
  readonly #latest = new WeakMap<SimProcess, Leadership | undefined>();
  readonly #holders = new Map<number, string>();

  constructor(fail: Fail) {
    this.#fail = fail;
  }

  /** Called after every step of a member. */
  enlist({ name, running }: Computer): void {
    if (!running || this.#latest.has(running.process)) return;
    const { process, node } = running;
    this.#latest.set(process, undefined);
    node.whileLeader((leadership) => {
      const { token } = leadership;
      const holder = this.#holders.get(token);
      if (holder) this.#fail("leader-task", `tasks on ${holder} and ${name} both got the token ${token}`);
      if (this.isWorking(process)) this.#fail("leader-task", `${name} started its task while the last one still ran`);
      this.#holders.set(token, name);
      this.#latest.set(process, leadership);
    });
  }

  isWorking(process: SimProcess): boolean {
    return this.#latest.get(process)?.signal.aborted === false;
  }
}
