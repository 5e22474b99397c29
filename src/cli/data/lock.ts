import type { Command } from "commander";
import { messageOf } from "../../base/errors.ts";
import type { Lock } from "../../client/index.ts";
import { onAbort } from "../../client/waiting.ts";
import { type ClientFlags, clientCommand, print, seconds, wholeNumber, withClient } from "./client-command.ts";
import { Job, STOP_SIGNALS } from "./job.ts";
import { stopRequested } from "../shared/stop-request.ts";

/** A lock's signal leaves a fifth of the TTL. The command gets half of that to stop by itself. */
const KILL_AFTER_SHARE = 0.1;

interface Flags extends ClientFlags {
  readonly ttl: number;
  readonly wait?: number;
}

export function addLockCommand(program: Command): void {
  clientCommand(program, "lock <name> [command...]", "hold a lock, or run a command under one")
    .description(
      "Waits for the lock, runs the command (put -- before it) and exits as that does. The command finds the fencing " +
        "token in QUORATE_LOCK_TOKEN, and gets SIGTERM and then SIGKILL if the lock is lost. With no command, it " +
        "prints the token and holds the lock until interrupted.",
    )
    .option(
      "--ttl <seconds>",
      "how long the lock outlives this process, should it be killed",
      wholeNumber(2, 86_400),
      10,
    )
    .option("--wait <seconds>", "give up after this long (default: never)", seconds)
    .showHelpAfterError("(put -- before a command that has flags of its own, or add --help for usage)")
    .action((name: string, command: string[], flags: Flags) =>
      withClient(flags, async (kv) => {
        if (command.length > 0 && process.platform === "win32") {
          throw new Error("Windows has no process groups, so a command could not be stopped if its lock were lost");
        }
        const stopping = new AbortController();
        void stopRequested().then((reason) => stopping.abort(reason));
        const { signal } = stopping;
        const lock = await kv.lock(name, { ttlSeconds: flags.ttl, timeoutMs: flags.wait && flags.wait * 1000, signal });
        const { key, token } = lock;
        if (flags.json) await print(`${JSON.stringify({ key, token })}\n`);
        else if (command.length === 0) await print(`${token}\n`);
        const isOver = signal.aborted || lock.signal.aborted;
        if (command.length > 0) process.exitCode = isOver ? 1 : await run(command, lock, flags.ttl);
        else await new Promise<void>((resolve) => [signal, lock.signal].forEach((each) => onAbort(each, resolve)));
        if (lock.signal.aborted) throw new Error(`the lock was lost: ${messageOf(lock.signal.reason)}`);
      }),
    );
}

async function run(command: string[], lock: Lock, ttlSeconds: number): Promise<number> {
  const env = { ...process.env, QUORATE_LOCK_KEY: lock.key, QUORATE_LOCK_TOKEN: String(lock.token) };
  const job = new Job(command, env, ttlSeconds * 1000 * KILL_AFTER_SHARE);
  // The terminal's signals do not reach the job's process group by themselves.
  for (const name of STOP_SIGNALS) process.on(name, () => job.askToStop(name));
  // Ctrl-Z would end the renewals, and not the work.
  process.on("SIGTSTP", () => {});
  const stopListening = onAbort(lock.signal, () => job.stop());
  return job.finish().finally(stopListening);
}
