import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { messageOf } from "../../base/errors.ts";
import type { Logger } from "../../base/logger.ts";
import { settingsHelp } from "../../server/config/catalog.ts";
import { inFlagTerms } from "../../server/config/flag-terms.ts";
import { stopRequested } from "../shared/stop-request.ts";
import { awaitOwnNames } from "./own-names.ts";
import { notifyingSystemd } from "./systemd.ts";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run one member of an etcd-compatible cluster; with no flags, a cluster of one on loopback")
    // They follow etcd's rules, not commander's.
    .argument("[flags...]")
    .usage("[flags]")
    .allowUnknownOption()
    .addHelpText("after", settingsHelp)
    .action((args: string[]) =>
      serve(args).catch((cause: unknown) => {
        throw new Error(inFlagTerms(messageOf(cause)), { cause });
      }),
    );
}

async function serve(args: readonly string[]): Promise<void> {
  const stop = stopRequested();
  // Loaded here, so that --help needs neither.
  const [{ configure }, { startWithFrontEnds }] = await Promise.all([
    import("../../server/config/configure.ts"),
    import("../../server/start-server.ts"),
  ]);
  const { frontEnds, ...options } = await configure(args, process.env);
  const script = fileURLToPath(new URL("front-end.js", import.meta.url));
  const { logger } = options;
  warnOfOldNode(logger);
  const starting = new AbortController();
  const stopping = stop.then((reason) => {
    logger.info({ event: "server.stopping", reason }, `stopping: ${reason}`);
    starting.abort();
  });
  const server = await notifyingSystemd(process.env.NOTIFY_SOCKET, logger, async () => {
    await awaitOwnNames(options, logger, starting.signal);
    if (starting.signal.aborted) return undefined;
    return startWithFrontEnds(options, process.platform === "linux" ? { ...frontEnds, script } : undefined);
  });
  void stopping.then(() => server?.close());
  const cause = await server?.stopped;
  if (cause) throw cause;
  logger.info({ event: "server.stopped" }, "stopped");
}

/** Before 22.10, the limit on cancelled streams cannot be raised. */
function warnOfOldNode(logger: Logger): void {
  const version = process.versions.node;
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 10)) return;
  logger.warn(
    { event: "node.old", version },
    `use Node 22.10 or later in production: Node ${version} closes a client's connection, with all its watches and ` +
      "calls, once it has cancelled about 1,000 calls in quick succession",
  );
}
