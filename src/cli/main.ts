#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { addDevCommand } from "./dev.ts";
import { addElectionCommand } from "./election.ts";
import { addRecoverCommand } from "./recover.ts";
import { addServeCommand } from "./serve.ts";
import { addSimCommand } from "./sim.ts";

const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

const program = new Command("quorate")
  .description("Raft consensus: an etcd-compatible server and its tools")
  .version(version)
  .showHelpAfterError("(add --help for usage)");

addServeCommand(program);
addDevCommand(program);
addRecoverCommand(program);
addSimCommand(program);
addElectionCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`quorate: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
