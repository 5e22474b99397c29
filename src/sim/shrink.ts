import type { Fault, Plan } from "./faults/plan.ts";
import type { RunResult } from "./run.ts";

const MAX_ATTEMPTS = 150;
const TRACE_LINES = 40;

/** Leaves out as many faults as it can while the same check still fails. Returns that smaller run. */
export async function shrink(
  plan: Plan,
  failed: RunResult,
  run: (plan: Plan) => Promise<RunResult>,
): Promise<RunResult> {
  let smallest = failed;
  let faults: readonly Fault[] = plan.faults.filter(({ atMs }) => atMs <= failed.violation!.atMs);
  let attempts = 0;
  for (let span = faults.length; span > 0; ) {
    const before = faults.length;
    for (let at = 0; at < faults.length && attempts++ < MAX_ATTEMPTS; ) {
      const fewer = faults.toSpliced(at, span);
      const result = await run({ ...plan, faults: fewer });
      if (result.violation?.check === failed.violation!.check) [smallest, faults] = [result, fewer];
      else at += span;
    }
    // Dropping one fault can make an earlier one needless, so single faults are tried until none goes.
    if (span > 1 || faults.length === before) span >>= 1;
  }
  return smallest;
}

/** The faults of a failed run, the last things that its members did, and the violation. */
export function describeTrace({ trace, violation, size }: RunResult): string {
  const events = trace.filter(({ source }) => source !== "fault");
  const recent = new Set(events.slice(-TRACE_LINES));
  const lines = [
    ...trace.filter((line) => line.source === "fault" || recent.has(line)),
    { atMs: violation!.atMs, source: "FAILED", text: `${violation!.check}: ${violation!.message}` },
  ].map(({ atMs, source, text }) => `${atMs.toFixed(1).padStart(9)} ms  ${source.padEnd(6)} ${text}`);
  const omitted = events.length > recent.size ? ` (${events.length - recent.size} earlier events left out)` : "";
  return [`A cluster of ${size}, with only the faults that the failure needs${omitted}:`, ...lines].join("\n");
}
