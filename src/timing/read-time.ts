const DURATION = String.raw`(\d+(?:\.\d*)?|\.\d+)\s*(us|µs|ms|s)?`;
const POWER_OF_TEN: Readonly<Record<string, number>> = { us: -3, µs: -3, ms: 0, s: 3 };

/** Reads a time such as `15`, `15ms` or `0.3s`. */
export function readMs(text: string): number | undefined {
  const match = whole(DURATION, text);
  return match ? toMs(match[1]!, match[2]) : undefined;
}

/** A single time T means T to 2T. In `1-2s` the unit holds for both ends, but not in `150-0.3s`. */
export function readWindow(text: string): [min: number, max: number] | undefined {
  const match = whole(String.raw`\[?\s*${DURATION}(?:\s*(?:-|–|\.\.|,|to)\s*${DURATION})?\s*\]?`, text);
  if (!match) return undefined;
  const [, min, minUnit, max, maxUnit] = match;
  if (max === undefined) return [toMs(min!, minUnit), 2 * toMs(min!, minUnit)];
  const sharedUnit = Number(min) <= Number(max) ? maxUnit : undefined;
  return [toMs(min!, minUnit ?? sharedUnit), toMs(max, maxUnit)];
}

function whole(pattern: string, text: string): RegExpExecArray | null {
  return new RegExp(`^(?:${pattern})$`).exec(text.trim().toLowerCase());
}

/** Shifting the point in the text keeps 1.1s from becoming 1100.0000000000002. */
function toMs(amount: string, unit = "ms"): number {
  return Number(`${amount}e${POWER_OF_TEN[unit]}`);
}
