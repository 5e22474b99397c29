import { record, uint } from "../../base/layout.ts";

/** Time as the entries' stamps tell it, and so equal on every member. */
export interface LogTime {
  /** The latest entry's stamp. */
  readonly stampMs: number;
  /** The highest stamp so far. */
  readonly nowMs: number;
  /** Time that passed on one leader's clock. Leaders' clocks may disagree, so the step between two counts for nothing. */
  readonly elapsedMs: number;
}

export const logTimeLayout = record<LogTime>({ stampMs: uint, nowMs: uint, elapsedMs: uint });

export const START_OF_TIME: LogTime = { stampMs: 0, nowMs: 0, elapsedMs: 0 };

export function advanceTime(time: LogTime, stampMs: number, isSameLeader: boolean): LogTime {
  const passedMs = isSameLeader ? Math.max(0, stampMs - time.stampMs) : 0;
  return { stampMs, nowMs: Math.max(time.nowMs, stampMs), elapsedMs: time.elapsedMs + passedMs };
}
