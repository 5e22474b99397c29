import { readFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { messageOf } from "../base/errors.ts";
import { DEFAULT_CLIENT_URL, DEFAULT_PEER_URL, resolveFlags, type ServeFlags } from "../server/flags.ts";
import { jsonLogger, LOG_LEVELS, type LogLevel } from "../server/json-logger.ts";
import { stopRequested } from "./stop-request.ts";

interface ServeArguments extends ServeFlags {
  readonly secretFile?: string;
  readonly logLevel: LogLevel;
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run one member of an etcd-compatible cluster; with no flags, a cluster of one on loopback")
    .option("--name <name>", "this member's name", "default")
    .option("--data-dir <path>", "where it keeps its data (default: <name>.quorate)")
    .option("--listen-client-urls <urls>", `where it listens for clients (default: ${DEFAULT_CLIENT_URL})`)
    .option("--advertise-client-urls <urls>", "where clients reach it (default: where it listens)")
    .option("--listen-peer-urls <urls>", "where it listens for members (default: where they reach it)")
    .option(
      "--initial-advertise-peer-urls <url>",
      `where members reach it (default: its URL in --initial-cluster, where it listens, or ${DEFAULT_PEER_URL})`,
    )
    .option("--initial-cluster <name=url,...>", "the founding members, the same on all of them")
    .option("--initial-cluster-state <state>", '"existing" joins the others in --initial-cluster (default: "new")')
    .option("--join <urls>", "peer URLs of a running cluster to join")
    .option("--rejoin", "if this member's data is lost or damaged, copy the state from the others")
    .option("--secret-file <path>", "a secret that authenticates and encrypts peer traffic (or set QUORATE_SECRET)")
    .addOption(new Option("--log-level <level>", "the lowest level to log").choices(LOG_LEVELS).default("info"))
    .action(serve);
}

async function serve(flags: ServeArguments): Promise<void> {
  const stop = stopRequested();
  // A member must not die because whoever read its log has.
  process.stderr.on("error", () => {});
  const logger = jsonLogger(flags.logLevel, (line) => process.stderr.write(line));
  const options = resolveFlags({ ...flags, secret: await readSecret(flags.secretFile) }, logger);
  // Loaded here, so that the other commands start without it.
  const { startServer } = await import("../server/start-server.ts");
  const server = await startServer(options);
  void stop.then((reason) => {
    logger.info({ event: "server.stopping", reason }, `stopping: ${reason}`);
    return server.close();
  });
  const cause = await server.stopped;
  if (cause) throw cause;
  logger.info({ event: "server.stopped" }, "stopped");
}

async function readSecret(path: string | undefined): Promise<string | undefined> {
  if (path === undefined) return process.env.QUORATE_SECRET;
  try {
    return await readFile(path, "utf8");
  } catch (cause) {
    // Without the path, in case the secret itself was given in its place.
    throw new Error(`cannot read --secret-file: ${messageOf(cause).split(",")[0]}`);
  }
}
