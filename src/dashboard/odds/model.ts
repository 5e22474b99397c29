import { type Estimate, estimateShare } from "../../election/estimate.ts";
import { type Odds, odds, slotsIn } from "../../election/odds.ts";
import { type Measurement, simulate } from "../../election/simulate.ts";
import { bestWindow, share, waitInSlots, widening } from "../../timing/clean-round.ts";

export interface Inputs {
  readonly nodes: number;
  readonly minTimeoutMs: number;
  /** Timeouts are drawn from this far above the minimum. */
  readonly widthMs: number;
  readonly roundTripMs: number;
}

export const USUAL_INPUTS: Inputs = { nodes: 5, minTimeoutMs: 150, widthMs: 150, roundTripMs: 15 };
export const RANGES: Record<keyof Inputs, readonly [min: number, max: number]> = {
  nodes: [3, 9],
  minTimeoutMs: [50, 5000],
  widthMs: [0, 5000],
  roundTripMs: [1, 200],
};

const RUNS_PER_BATCH = 30;
const BATCHES = 10;
const MEASURED_WIDTHS = 8;
const CURVE_POINTS = 150;

export interface Prediction {
  readonly here: Odds;
  readonly best: { readonly widthMs: number; readonly waitMs: number };
  readonly curve: readonly { readonly widthMs: number; readonly waitMs: number; readonly splitChance: number }[];
  readonly maxWidthMs: number;
}

/** What is missing or not a number takes its usual value, and the rest is brought into range. */
export function readInputs(given: (name: keyof Inputs) => string | number | null): Inputs {
  const read = (name: keyof Inputs): number => {
    const value = Math.round(Number.parseFloat(String(given(name))));
    const [min, max] = RANGES[name];
    return Number.isNaN(value) ? USUAL_INPUTS[name] : Math.min(max, Math.max(min, value));
  };
  return {
    nodes: read("nodes"),
    minTimeoutMs: read("minTimeoutMs"),
    widthMs: read("widthMs"),
    roundTripMs: read("roundTripMs"),
  };
}

export function oddsOf({ nodes, minTimeoutMs, widthMs, roundTripMs }: Inputs): Odds {
  return odds({ nodes, windowMs: [minTimeoutMs, minTimeoutMs + widthMs], roundTripMs });
}

export function predict(inputs: Inputs): Prediction {
  const { nodes, minTimeoutMs, roundTripMs } = inputs;
  const minSlots = minTimeoutMs / roundTripMs;
  const here = oddsOf(inputs);
  const best = bestWindow(nodes - 1, minSlots);
  const maxSlots = Math.max(20, 3 * best.slots, Math.ceil(1.2 * here.slots));
  const stride = Math.ceil(maxSlots / CURVE_POINTS);
  const curve = [];
  for (const draws of widening(nodes - 1)) {
    if (draws.slots > maxSlots) break;
    // The curve bends most at its start.
    if (draws.slots > CURVE_POINTS && draws.slots % stride !== 0) continue;
    const waitMs = roundTripMs * waitInSlots(draws, minSlots);
    curve.push({ widthMs: draws.slots * roundTripMs, waitMs, splitChance: 1 - share(draws.clean, draws.all) });
  }
  return {
    here,
    best: { widthMs: best.slots * roundTripMs, waitMs: roundTripMs * waitInSlots(best, minSlots) },
    curve,
    maxWidthMs: maxSlots * roundTripMs,
  };
}

export interface MeasuredPoint {
  readonly widthMs: number;
  readonly members: Measurement["members"];
  readonly runs: number;
  readonly splitVotes: Estimate;
}

/** Runs real elections a few at a time, so that the page stays responsive. Each yield refines the one before. */
export function* measure(
  { nodes, minTimeoutMs, roundTripMs }: Omit<Inputs, "widthMs">,
  maxWidthMs: number,
): Generator<MeasuredPoint[]> {
  const maxSlots = slotsIn([0, maxWidthMs], roundTripMs);
  // Closer together at the narrow end, where the curve is steep.
  const slotsAt = (step: number): number => Math.round(2 + (0.95 * maxSlots - 2) * (step / (MEASURED_WIDTHS - 1)) ** 2);
  const widths = new Set(Array.from({ length: MEASURED_WIDTHS }, (_, step) => roundTripMs * slotsAt(step)));
  const points = new Map<string, MeasuredPoint>();
  for (let batch = 0; batch < BATCHES; batch++) {
    for (const widthMs of widths) {
      const windowMs = [minTimeoutMs, minTimeoutMs + widthMs] as const;
      const seed = widthMs * BATCHES + batch;
      const { measurements } = simulate({
        nodes,
        windowMs,
        roundTripMs,
        seed,
        runs: RUNS_PER_BATCH,
        scenarios: ["model"],
      });
      for (const measured of measurements) {
        const { members } = measured;
        const before = points.get(`${members} ${widthMs}`);
        const runs = measured.runs + (before?.runs ?? 0);
        const splitVotes = estimateShare(splitsIn(measured) + (before ? splitsIn(before) : 0), runs);
        points.set(`${members} ${widthMs}`, { widthMs, members, runs, splitVotes });
      }
      yield [...points.values()];
    }
  }
}

function splitsIn({ runs, splitVotes }: Pick<MeasuredPoint, "runs" | "splitVotes">): number {
  return Math.round(runs * splitVotes.value);
}
