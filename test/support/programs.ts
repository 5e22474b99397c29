import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { eventually, freePort, temporaryDirectory } from "./resources.ts";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

/** A user's project, in which "quorate" is this checkout. */
export function linkedProject() {
  const dir = temporaryDirectory();
  mkdirSync(join(dir, "node_modules"));
  symlinkSync(projectRoot, join(dir, "node_modules", "quorate"));
  return dir;
}

/** Writes a program as it stands, except that the docs' ports 7001 to 7009 become free ones. */
export async function writeProgram(dir, name, source: string) {
  let text = source;
  for (const port of new Set(source.match(/(?<=127\.0\.0\.1:)700\d/g))) {
    text = text.replaceAll(`127.0.0.1:${port}"`, `127.0.0.1:${await freePort()}"`);
  }
  writeFileSync(join(dir, name), text);
}

/** Runs `node ...args` until the test ends. */
export const runNode = (cwd, ...args) => runProgram(process.execPath, args, { cwd });

/** Runs a program until the test ends. */
export function runProgram(command, args, options = {}) {
  const child = spawn(command, args, options);
  const exited = once(child, "close");
  const program = {
    child,
    exited,
    stdout: "",
    stderr: "",
    get lines() {
      return program.stdout.split("\n").slice(0, -1);
    },
    prints: (pattern) =>
      eventually(() => program.stdout.match(pattern), String(pattern)).catch((error) => {
        throw new Error(`${error.message}\n${program.stdout}${program.stderr}`);
      }),
    async kill(signal = "SIGKILL") {
      child.kill(signal);
      await exited;
    },
  };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (data) => (program[stream] += data));
  onTestFinished(() => program.kill());
  return program;
}
