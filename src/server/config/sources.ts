import type { Logger } from "../../base/logger.ts";
import { invalid } from "../../runtime/settings.ts";
import { canonical, IGNORED, KNOWN, nearest, OWN_SETTINGS, SWITCHES, UNSUPPORTED } from "./catalog.ts";
import { type Entry, FALSE, Given, TRUE } from "./given.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Left empty by an unset shell variable, each of these would quietly start something else than was meant. */
const NEVER_EMPTY = ["name", "data-dir", "config-file", "address", "secret-file", "join", "initial-cluster"];

export interface Sources {
  readonly given: Given;
  /** Logs what had no effect. It is separate because the settings say where the log goes. */
  report(logger: Logger): void;
}

/** Gathers the settings. A flag wins over the file, and the file over a variable. */
export async function readSources(args: readonly string[], environment: Environment): Promise<Sources> {
  const flags = fromArguments(args);
  const { variables, strangers } = fromEnvironment(environment);
  const path = [...variables, ...flags].findLast(({ name }) => name === "config-file")?.text;
  const file = path === undefined ? [] : (await import("./config-file.ts")).readConfigFile(path);

  const entries = new Map<string, Entry>();
  const overridden: string[] = [];
  for (const entry of [...variables, ...file, ...flags]) {
    const earlier = entries.get(entry.name);
    if (earlier && earlier.text !== entry.text) overridden.push(`${entry.label} overrides ${earlier.label}`);
    entries.set(entry.name, entry);
  }
  for (const { name, text, label } of entries.values()) {
    if (UNSUPPORTED.has(name) && !FALSE.test(text)) invalid(`${label} is not supported: ${UNSUPPORTED.get(name)}`);
  }
  const ignored = [...entries.values()].filter(({ name }) => IGNORED.has(name)).map(({ label }) => label);
  return {
    given: new Given(entries),
    // Never with values, which may be passwords.
    report(logger) {
      const say = (level: "info" | "warn", event: string, lead: string, settings: string[]): void => {
        if (settings.length > 0) logger[level]({ event, settings }, `${lead}: ${settings.join(", ")}`);
      };
      say("info", "config.ignored", "these settings of etcd's have no effect here", ignored);
      say("warn", "config.unknown", "these variables are not settings", strangers);
      say("warn", "config.overridden", "some settings are given twice", overridden);
    },
  };
}

function fromArguments(args: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  for (let at = 0; at < args.length; at++) {
    const [, written, attached] = /^--?([\w-]+)(?:=(.*))?$/s.exec(args[at]!.trim()) ?? [];
    if (written === undefined) {
      const place = at === 0 ? "the first argument" : `the argument after ${entries.at(-1)?.label ?? "an empty flag"}`;
      invalid(`${place} is not a flag; write --flag=value, and quote a value that holds spaces`);
    }
    const [name, label] = [canonical(written), `--${written}`];
    if (!KNOWN.has(name)) {
      const guess = nearest(name);
      invalid(`${label} is not a flag; ${guess ? `did you mean --${guess}?` : "see --help"}`);
    }
    let text = attached;
    const next = args[at + 1] ?? "--";
    if (text === undefined && SWITCHES.has(name)) text = TRUE.test(next) || FALSE.test(next) ? args[++at]! : "true";
    text ??= /^-(-|[a-z])/i.test(next) ? invalid(`${label} needs a value`) : args[++at]!;
    // The shell cuts `a, b` in two.
    while (text.endsWith(",") && args[at + 1]?.startsWith("-") === false) text += args[++at]!;
    if (text.trim() !== "") entries.push({ name, text: text.trim(), label });
    else if (NEVER_EMPTY.includes(name) || SWITCHES.has(name)) invalid(`${label} is empty`);
  }
  return entries;
}

/** Charts and Kubernetes itself set `ETCD_*` variables of their own, so an unknown one is no error. */
function fromEnvironment(environment: Environment): { variables: Entry[]; strangers: string[] } {
  const variables: Entry[] = [];
  const strangers: string[] = [];
  for (const label of Object.keys(environment).sort()) {
    const [, prefix, written] = /^(ETCD|QUORATE)_(.+)$/.exec(label) ?? [];
    const text = environment[label]?.trim();
    if (!written || !text || label === "QUORATE_SECRET") continue;
    const name = canonical(written);
    if (KNOWN.has(name) && (prefix === "QUORATE" || !OWN_SETTINGS.includes(name)))
      variables.push({ name, text, label });
    else strangers.push(label + suggestVariable(name, prefix!));
  }
  return { variables, strangers };
}

function suggestVariable(name: string, prefix: string): string {
  const guess = nearest(name);
  if (!guess) return "";
  return ` (did you mean ${OWN_SETTINGS.includes(guess) ? "QUORATE" : prefix}_${guess.toUpperCase().replaceAll("-", "_")}?)`;
}
