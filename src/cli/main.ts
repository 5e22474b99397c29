#!/usr/bin/env node
// cli/ is the `quorate` command. Each command parses its flags, calls the layers below and prints the result. run/
// starts members or the simulator, data/ is a client, cluster/ manages a running cluster, admin/ works on certificates
// and stopped members, history/ reads a member's log, and shared/ holds what several commands use.
//
// - Nothing outside cli/ imports from it.
// - A command fails by throwing. This file prints the message and sets the exit code to 1.

import { Command } from "commander";
import { quorateVersion } from "../service/version.ts";
import { mendEndpointLists } from "./shared/split-lists.ts";

const commands: Record<string, () => Promise<(program: Command) => void>> = {
  serve: async () => (await import("./run/serve.ts")).addServeCommand,
  dev: async () => (await import("./run/dev.ts")).addDevCommand,
  status: async () => (await import("./status/command.ts")).addStatusCommand,
  member: async () => (await import("./cluster/member.ts")).addMemberCommand,
  leader: async () => (await import("./cluster/member.ts")).addLeaderCommand,
  get: async () => (await import("./data/keys.ts")).addGetCommand,
  put: async () => (await import("./data/keys.ts")).addPutCommand,
  del: async () => (await import("./data/keys.ts")).addDelCommand,
  watch: async () => (await import("./data/keys.ts")).addWatchCommand,
  lock: async () => (await import("./data/lock.ts")).addLockCommand,
  lease: async () => (await import("./cluster/store.ts")).addLeaseCommand,
  compact: async () => (await import("./cluster/store.ts")).addCompactCommand,
  alarm: async () => (await import("./cluster/store.ts")).addAlarmCommand,
  user: async () => (await import("./cluster/auth.ts")).addUserCommand,
  role: async () => (await import("./cluster/auth.ts")).addRoleCommand,
  auth: async () => (await import("./cluster/auth.ts")).addAuthCommand,
  bench: async () => (await import("./data/bench.ts")).addBenchCommand,
  playground: async () => (await import("./run/playground.ts")).addPlaygroundCommand,
  certs: async () => (await import("./admin/certs.ts")).addCertsCommand,
  snapshot: async () => (await import("./snapshot/snapshot.ts")).addSnapshotCommand,
  recover: async () => (await import("./admin/recover.ts")).addRecoverCommand,
  move: async () => (await import("./admin/move.ts")).addMoveCommand,
  log: async () => (await import("./history/commands.ts")).addLogCommand,
  replay: async () => (await import("./history/commands.ts")).addReplayCommand,
  sim: async () => (await import("./run/sim.ts")).addSimCommand,
  election: async () => (await import("./election/election.ts")).addElectionCommand,
};

const program = new Command("quorate")
  .description("Raft consensus: an etcd-compatible server and its tools")
  .version(quorateVersion())
  .showHelpAfterError("(add --help for usage)");

// Only the command that was asked for is loaded, so that a member restarts quickly. Help needs them all.
const asked = process.argv[2] ?? "";
for (const load of Object.hasOwn(commands, asked) ? [commands[asked]!] : Object.values(commands))
  (await load())(program);

// Otherwise `quorate lock job node --version` would print our version and succeed. `serve --version` is etcd's.
if (asked !== "serve") program.enablePositionalOptions();
// etcdctl also takes its flags first.
if (asked.startsWith("-")) program.showHelpAfterError("(put flags after the command, as in `quorate get KEY --json`)");

try {
  await program.parseAsync(mendEndpointLists(process.argv));
} catch (error) {
  console.error(`quorate: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
