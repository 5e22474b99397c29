export { formatBytes } from "../base/format-bytes.ts";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rough = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function formatCount(count: number | bigint): string {
  return whole.format(count);
}

export function formatCompact(count: number): string {
  return compact.format(count);
}

export function formatMs(ms: number): string {
  if (!Number.isFinite(ms)) return "never";
  return ms >= 1000 ? `${rough.format(ms / 1000)} s` : `${rough.format(Math.round(ms * 100) / 100)} ms`;
}

export function formatPercent(share: number): string {
  return `${rough.format(100 * share)}%`;
}

/** In the largest unit that fits, rounded down. */
export function formatAge(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} days`;
}

export function formatClock(epochMs: number): string {
  return new Date(epochMs).toTimeString().slice(0, 8);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
