import { invalid } from "../runtime/settings.ts";

const MAX_DURATION_MS = 3_600_000;
const MIN_ROUND_TRIP_MS = 0.001;

/** The range that election timeouts are drawn from, in milliseconds. */
export type Window = readonly [min: number, max: number];

/** Give one of the two. */
export interface Size {
  /** How many members stand. */
  readonly candidates?: number | undefined;
  /** The voters of a cluster that has lost its leader, which leaves one candidate fewer. */
  readonly nodes?: number | undefined;
}

/** The largest inputs that the election tools take. Anything larger is refused at once. */
export const LIMITS = {
  candidates: 1000,
  slots: 100_000,
  /** The exact terms take digits in proportion to this. */
  candidatesTimesSlots: 1_000_000,
  quorumMembers: 100_000,
  logEntries: 10_000,
  runs: 10_000,
} as const;

export function checkCount(value: unknown, subject: string, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  return invalid(`${subject} must be a whole number from ${least} to ${most}, not ${shown(value)}`);
}

export function checkMs(value: unknown, subject: string, least = 0): number {
  if (typeof value === "number" && value >= least && value <= MAX_DURATION_MS) return value;
  return invalid(`${subject} must be from ${least} ms to an hour, not ${shown(value)}`);
}

export function checkRoundTrip(value: unknown): number {
  return checkMs(value, "the round trip", MIN_ROUND_TRIP_MS);
}

export function checkWindow(window: Window): Window {
  if (!Array.isArray(window) || window.length !== 2) invalid("the window must be [min, max], in milliseconds");
  const [min, max] = [checkMs(window[0], "the window's minimum"), checkMs(window[1], "the window's maximum")];
  if (max < min) invalid(`the window ${min}-${max} ms ends before it starts`);
  return [min, max];
}

export function candidatesOf({ candidates, nodes }: Size): number {
  if ((candidates === undefined) === (nodes === undefined)) invalid("give either candidates or nodes, and not both");
  if (nodes === undefined) return checkCount(candidates, "candidates", 1, LIMITS.candidates);
  if (nodes === 1) invalid("a cluster of one has no candidates left once its leader is lost");
  return checkCount(nodes, "nodes", 2, LIMITS.candidates + 1) - 1;
}

export function mostSlotsFor(candidates: number): number {
  return Math.min(LIMITS.slots, Math.floor(LIMITS.candidatesTimesSlots / candidates));
}

export function checkDistinct(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) invalid(`${JSON.stringify(name)} is listed twice`);
    seen.add(name);
  }
}

export function checkKnown(names: readonly string[], members: readonly string[]): void {
  const known = new Set(members);
  for (const name of names) if (!known.has(name)) invalid(`${JSON.stringify(name)} is not among the members`);
}

function shown(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
