import { type Logger, silentLogger } from "../../base/logger.ts";
import { MIN_BACKUP_INTERVAL_MS } from "../../node/backup-schedule.ts";
import { invalid, windowFault } from "../../runtime/settings.ts";
import { defaultTuning } from "../../runtime/tuning.ts";
import { readWindow } from "../../timing/read-time.ts";
import { refuseEtcdDirectory } from "./etcd-directory.ts";
import { maxQuotaBytes } from "../limits.ts";
import type { AuthSettings, ServerOptions } from "../options.ts";
import type { ServiceSettings } from "../services/index.ts";
import { refuseUnfinishedRestore } from "../snapshots/unfinished.ts";
import { parseUrl, urlOf } from "../../service/net/urls.ts";
import type { FrontEndOptions } from "../../service/ports.ts";
import { defaultDirectory, resolveAddresses } from "./addresses.ts";
import type { SettingName } from "./catalog.ts";
import { followClientTls } from "./credentials.ts";
import { isInCluster, refuseOverlookedDirectory, storedIdentity } from "./data-dir.ts";
import type { Given } from "./given.ts";
import { resolveLogger } from "./logging.ts";
import { withRestoredFounders } from "./restored-founders.ts";
import { clientSecurity, defaultScheme, peerSecurity } from "./security.ts";
import { type Environment, readSources } from "./sources.ts";

const MiB = 1024 * 1024;
/** A timer set for longer would fire at once. */
const MAX_INTERVAL_MS = 24 * 24 * 3_600_000;

const MAX_FRONT_ENDS = 64;

export interface Configuration extends ServerOptions {
  readonly logger: Logger;
  readonly frontEnds: Omit<FrontEndOptions, "script">;
}

/** Turns etcd's flags, variables and file into the server's options. */
export async function configure(args: readonly string[], environment: Environment): Promise<Configuration> {
  const sources = await readSources(args, environment);
  const { given } = sources;
  const logger = resolveLogger(given);
  sources.report(logger);

  const schemes = { client: defaultScheme(given, "client"), peer: defaultScheme(given, "peer") };
  const dir = given.text("data-dir") ?? defaultDirectory(resolveAddresses(given, schemes).name);
  refuseUnfinishedRestore(dir);
  const identity = await storedIdentity(dir);
  const hasCluster = isInCluster(identity);
  const restored = withRestoredFounders(given, dir, hasCluster ? silentLogger : logger);
  const addresses = resolveAddresses(restored, schemes, hasCluster ? identity?.name : undefined);
  const isNamedByAddress = given.text("data-dir") === undefined && given.text("name") === undefined;
  if (isNamedByAddress && !hasCluster) await refuseOverlookedDirectory(addresses);
  const { name, cluster } = addresses;
  // Before a self-signed certificate is written there. With no --data-dir, etcd would have used the second.
  refuseEtcdDirectory(dir);
  if (given.text("data-dir") === undefined) refuseEtcdDirectory(`${name}.etcd`);
  if (given.switch("learner") && !given.text("join")) invalid(`${given.label("learner")} needs --join`);
  if (given.text("retain-log-bytes") && !given.text("retain-log")) {
    invalid(`${given.label("retain-log-bytes")} needs --retain-log`);
  }

  const services = resolveServices(given);
  const context = { given, addresses, dir, logger };
  const maxCount = given.integer("front-ends", 0, MAX_FRONT_ENDS);
  const tlsFiles = await clientSecurity(context);
  const client = tlsFiles && (await followClientTls(tlsFiles, logger));
  return {
    id: name,
    dir,
    ...cluster,
    // A restore's list has done its work by then, and nobody can keep it in line with the cluster.
    ...(hasCluster && restored !== given && { members: undefined }),
    learner: given.switch("learner"),
    rejoin: given.switch("rejoin"),
    priority: given.integer("priority", 0),
    retainLogMs: given.durationMs("retain-log", ""),
    retainLogBytes: given.integer("retain-log-bytes", 1),
    electionTimeoutMs: resolveElectionTimeout(given),
    tuning: { maxCommandBytes: Math.max(defaultTuning.maxCommandBytes, (services.maxRequestBytes ?? 0) + MiB) },
    listenClientUrls: addresses.clients.map(urlOf),
    advertiseClientUrls: given.list("advertise-client-urls", parseUrl)?.map(urlOf),
    listenMetricsUrls: addresses.metrics.map(urlOf),
    peerScheme: addresses.peers[0].scheme,
    cors: given.list("cors", parseOrigin),
    hostWhitelist: given.list("host-whitelist"),
    gateway: given.switch("enable-grpc-gateway"),
    services,
    backups: resolveBackups(given),
    auth: resolveAuth(given),
    logger,
    frontEnds: { maxCount, tlsFiles: client?.filesInForce },
    clientTls: client?.tls,
    ...(await peerSecurity(context, environment)),
  };
}

function resolveElectionTimeout(given: Given): [number, number] | undefined {
  const text = given.text("election-timeout");
  if (text === undefined) return undefined;
  const window =
    readWindow(text) ?? given.reject("election-timeout", "milliseconds such as 1000, or a range such as 150-300");
  const fault = windowFault(...window);
  return fault ? invalid(`${given.label("election-timeout")} ${fault.replace("[min, max]", "MIN-MAX")}`) : window;
}

function resolveServices(given: Given): ServiceSettings {
  const intervalMs = (name: SettingName): number | undefined => {
    const ms = given.durationMs(name);
    return (ms ?? 0) > MAX_INTERVAL_MS ? given.reject(name, "24 days at most") : ms;
  };
  // To etcd, a quota or a progress interval of 0 means the default.
  return {
    quotaBytes: resolveQuota(given),
    autoCompaction: resolveCompaction(given),
    watchProgressIntervalMs: intervalMs("watch-progress-notify-interval") || undefined,
    maxRequestBytes: given.integer("max-request-bytes", 1, 60 * MiB),
    maxTxnOps: given.integer("max-txn-ops", 1),
    slowRequestMs: intervalMs("warning-unary-request-duration") || undefined,
    corruptCheckIntervalMs: intervalMs("corrupt-check-time"),
  };
}

function resolveBackups(given: Given): ServerOptions["backups"] {
  const [dir, everyMs, keep] = [
    given.text("backup-dir"),
    given.durationMs("backup-interval"),
    given.integer("backup-keep", 1),
  ];
  if (everyMs !== undefined && (everyMs < MIN_BACKUP_INTERVAL_MS || everyMs > MAX_INTERVAL_MS))
    given.reject("backup-interval", "from a second to 24 days");
  if (dir !== undefined) return { dir, everyMs, keep };
  const stray = (["backup-interval", "backup-keep"] as const).find((name) => given.text(name) !== undefined);
  return stray && invalid(`${given.label(stray)} needs --backup-dir`);
}

/** To etcd, a negative quota means none. A store that lives in memory still has to fit there. */
function resolveQuota(given: Given): number | undefined {
  const bytes = given.integer("quota-backend-bytes", -Infinity) || undefined;
  return bytes !== undefined && bytes < 0 ? maxQuotaBytes() : bytes;
}

function resolveCompaction(given: Given): ServiceSettings["autoCompaction"] {
  if (given.choice("auto-compaction-mode", ["periodic", "revision"]) === "revision") {
    const revisions = given.integer("auto-compaction-retention", 0);
    return revisions ? { mode: "revision", revisions } : undefined;
  }
  const retentionMs = given.durationMs("auto-compaction-retention", "h");
  return retentionMs ? { mode: "periodic", retentionMs } : undefined;
}

function resolveAuth(given: Given): AuthSettings {
  const [type, ...pairs] = given.list("auth-token") ?? [];
  const options = pairs.map((pair) => /^([\w-]+)\s*=\s*(.+)$/.exec(pair)?.slice(1) as [string, string] | undefined);
  const isKnown = type === "simple" || type === "jwt";
  if ((type !== undefined && !isKnown) || options.includes(undefined)) {
    invalid(
      `${given.label("auth-token")} must be simple, or jwt with options such as jwt,priv-key=FILE,sign-method=RS256`,
    );
  }
  const ttlSeconds = given.integer("auth-token-ttl", 0, 1e9);
  return {
    token: isKnown ? { type, options: Object.fromEntries(options as [string, string][]) } : undefined,
    tokenTtlMs: ttlSeconds ? 1000 * ttlSeconds : undefined,
    bcryptCost: given.integer("bcrypt-cost", 4, 31),
  };
}

function parseOrigin(text: string): string {
  if (text === "*" || (/^https?:\/\/[^/*]+\/?$/i.test(text) && URL.canParse(text))) return text;
  return invalid(`${JSON.stringify(text)} is not an origin such as https://app.example.com`);
}
