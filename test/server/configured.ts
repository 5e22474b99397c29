import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configure } from "../../src/server/config/configure.ts";
import { temporaryDirectory } from "../support/resources.ts";

/** The options that these flags make, and a way to read what has been logged. */
export async function configured(flags: string | string[], variables = {}) {
  const log = join(temporaryDirectory(), "log");
  const args = typeof flags === "string" ? flags.split(/\s+/).filter(Boolean) : flags;
  const { frontEnds, ...options } = await configure([`--log-outputs=${log}`, ...args], variables);
  const logged = () =>
    readFileSync(log, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { options, frontEnds, logged };
}

export function fileWith(content) {
  const path = join(temporaryDirectory(), "file");
  writeFileSync(path, content);
  return path;
}
