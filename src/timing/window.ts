import { bestWindow, expectedRounds, widenUntil } from "./clean-round.ts";

const TIMER_RESOLUTION_MS = 1;
/** A timeout is set to outlast pauses, so draws closer than this part of it are not told apart. */
const MAX_SLOTS_PER_TIMEOUT = 50;
/** A window breaks ties if at least every second round is clean. */
const MAX_EXPECTED_ROUNDS = 2;

/** How far apart two timeouts must be for the first to win: a round trip, unless that is too short to rely on. */
export function slotMsFor(minTimeoutMs: number, roundTripMs: number): number {
  return Math.max(roundTripMs, minTimeoutMs / MAX_SLOTS_PER_TIMEOUT, TIMER_RESOLUTION_MS);
}

/** The width of the window with the least wait. */
export function bestWidthMs(candidates: number, minTimeoutMs: number, roundTripMs: number): number {
  const slotMs = slotMsFor(minTimeoutMs, roundTripMs);
  return slotMs * bestWindow(candidates, minTimeoutMs / slotMs).slots;
}

/** Anything narrower fails to break ties even on the fastest network. */
export function narrowestWidthMs(candidates: number, minTimeoutMs: number): number {
  const { slots } = widenUntil(candidates, (draws) => expectedRounds(draws) <= MAX_EXPECTED_ROUNDS);
  return Math.ceil(slots * slotMsFor(minTimeoutMs, 0));
}
