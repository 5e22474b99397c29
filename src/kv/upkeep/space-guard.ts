import { type Alarm, alarmRequest } from "../alarms.ts";
import { CommandTag } from "../commands.ts";
import { etcdErrors } from "../errors.ts";
import { pause, submit, type Surroundings } from "../surroundings.ts";

/** The alarm clears below this share of the quota, so that it does not come and go with each write. */
const CLEAR_BELOW = 0.9;
const RECHECK_MS = 1000;

export interface Quota {
  readonly bytes: number;
  /** For the part that is on the JS heap, which many tiny keys or leases fill first. */
  readonly heapBytes: number;
}

/**
 * Raises the NOSPACE alarm while this member is over its quota. Memory use differs between members, so it must not
 * decide what a command does; the alarm, being replicated, can.
 */
export class SpaceGuard {
  readonly quota: Quota;
  readonly #around: Surroundings;
  #reservedBytes = 0;
  #isProposing = false;

  constructor(around: Surroundings, quota: Quota) {
    this.#around = around;
    this.quota = quota;
  }

  get usedBytes(): number {
    const { store, leases } = this.#around.machine.state;
    return store.chargedBytes + leases.heapBytes;
  }

  /** Comes before proposing anything that takes space. If that raises the alarm, the log then refuses the proposal. */
  admit(): void {
    if (this.fullness < 1) return;
    this.#around.machine.state.alarms.checkMayGrow();
    this.check();
  }

  /** For a write that takes far more space than its request does, so that many at once cannot overrun the quota. */
  reserving<Result>(bytes: number, write: () => Promise<Result>): Promise<Result> {
    if (this.#reservedBytes > 0 && this.usedBytes + this.#reservedBytes >= this.quota.bytes) throw etcdErrors.noSpace;
    const writing = write();
    this.#reservedBytes += bytes;
    return writing.finally(() => (this.#reservedBytes -= bytes));
  }

  check(): void {
    if (this.#isProposing) return;
    const fullness = this.fullness;
    if (fullness >= 1) this.#raise();
    else if (fullness < CLEAR_BELOW && this.#around.machine.alarms.length > 0) this.#clear();
  }

  /** A member that goes away changes nothing in the state, yet may leave an alarm behind. */
  async run(signal: AbortSignal): Promise<void> {
    for (; !signal.aborted; await pause(this.#around.clock, RECHECK_MS, signal)) this.check();
  }

  /** Writes are refused from 1. */
  get fullness(): number {
    const { store, leases } = this.#around.machine.state;
    return Math.max(
      this.usedBytes / this.quota.bytes,
      (store.chargedHeapBytes + leases.heapBytes) / this.quota.heapBytes,
    );
  }

  #raise(): void {
    const { node, machine, logger } = this.#around;
    const { uid } = node.status();
    if (uid === undefined || machine.alarms.some(({ type, member }) => type === "NOSPACE" && member === uid)) return;
    const { usedBytes, quota } = this;
    const remedy =
      usedBytes >= quota.bytes
        ? `the store takes ${usedBytes} bytes of a quota of ${quota.bytes}; delete keys and compact, or raise the quota`
        : "the keys and leases would soon fill the JS heap; delete some and compact, or raise --max-old-space-size";
    logger.warn({ event: "space.exceeded", usedBytes, quotaBytes: quota.bytes }, `refusing writes: ${remedy}`);
    this.#propose("ACTIVATE", uid);
  }

  /** Each member clears its own alarm, and the leader those of members that cannot. */
  #clear(): void {
    const { node, machine, logger } = this.#around;
    const { uid, role, members } = node.status();
    const isAway = (member: string): boolean => !members.some((each) => each.uid === member && each.connected);
    const isOurs = ({ member }: Alarm): boolean => member === uid || (role === "leader" && isAway(member));
    const alarm = machine.alarms.find((each) => each.type === "NOSPACE" && each.isAutomatic && isOurs(each));
    if (!alarm) return;
    logger.info({ event: "space.recovered", usedBytes: this.usedBytes }, "there is space again; clearing the alarm");
    this.#propose("DEACTIVATE", alarm.member);
  }

  #propose(action: "ACTIVATE" | "DEACTIVATE", member: string): void {
    this.#isProposing = true;
    void submit(this.#around, CommandTag.automaticAlarm, alarmRequest(action, member, "NOSPACE")).then((isDone) => {
      this.#isProposing = false;
      if (isDone) this.check();
    });
  }
}
