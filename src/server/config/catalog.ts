/** Each setting that does something: its value's name, or "" for a switch, and its line of help. */
export const SETTINGS = {
  "A member": {
    name: ["name", 'this member\'s name (default: from --address, or "default")'],
    "data-dir": ["path", "where it keeps its data (default: <name>.quorate)"],
    "config-file": ["path", "a YAML file of these settings, in etcd's form"],
    "log-level": ["level", "debug, info, warn or error (default: info)"],
    "log-outputs": ["list", "stderr, stdout or files (default: stderr)"],
    debug: ["", "the same as --log-level debug"],
    "retain-log": ["time", "keep this much log for `quorate log` and `quorate replay`, such as 7d (default: none)"],
    "retain-log-bytes": ["n", "the most that this may take (default: half of the disk's spare room)"],
  },
  "A cluster": {
    address: ["host[:port]", "where members reach this one (port 2380); clients use the port below"],
    "secret-file": ["path", "authenticates and encrypts traffic between members (or set QUORATE_SECRET)"],
    join: ["addresses", "members to join; if they include --address and are all new, they found a cluster"],
    learner: ["", "with --join: do not vote until promoted"],
    rejoin: ["", "for one start: distrust this member's data, and copy the state from the others"],
    priority: ["n", "the caught-up voter with the highest leads (default: 0)"],
    "election-timeout": ["ms", "T for T to 2T, or MIN-MAX (default: adapts, from 150 up)"],
    "front-ends": ["n", "the most extra processes that serve clients, on Linux (default: follows the cores)"],
  },
  "A cluster, in etcd's terms": {
    "listen-client-urls": ["urls", "where it listens for clients (default: http://127.0.0.1:2379)"],
    "listen-client-http-urls": ["urls", "more of the same"],
    "advertise-client-urls": ["urls", "where clients reach it (default: where it listens)"],
    "listen-metrics-urls": ["urls", "further places that serve only probes and metrics"],
    "listen-peer-urls": ["urls", "where it listens for members (default: where they reach it)"],
    "initial-advertise-peer-urls": ["url", "where members reach it (default: its URL in --initial-cluster)"],
    "initial-cluster": ["name=url,...", "the founding members, the same on all of them"],
    "initial-cluster-state": ["state", '"existing" joins the others in --initial-cluster (default: "new")'],
  },
  "The store": {
    "quota-backend-bytes": ["n", "writes are refused once the store is this large; -1 for half of the memory"],
    "auto-compaction-mode": ["mode", "periodic or revision (default: periodic)"],
    "auto-compaction-retention": ["amount", "history to keep: hours, a time such as 30m, or revisions (default: all)"],
    "max-request-bytes": ["n", "the largest write (default: 1572864)"],
    "max-txn-ops": ["n", "the most operations in a transaction (default: 128)"],
    "watch-progress-notify-interval": ["time", "how often a quiet watch hears the revision (default: 10m)"],
    "corrupt-check-time": ["time", "how often members compare their state; 0 for never"],
  },
  "Backups and slow requests": {
    "backup-dir": ["path", "save backups there on a schedule"],
    "backup-interval": ["time", "how often (default: 1h)"],
    "backup-keep": ["n", "how many of this member's backups are kept (default: 24)"],
    "warning-unary-request-duration": ["time", "a request that takes longer is logged (default: 300ms)"],
  },
  "TLS for clients": {
    "cert-file": ["path", "the server's certificate"],
    "key-file": ["path", "its key"],
    "trusted-ca-file": ["path", "clients must show a certificate from this authority"],
    "client-cert-auth": ["", "also take the certificate's common name for the user"],
    "client-cert-allowed-cn": ["names", "and it must have one of these common names"],
    "client-cert-allowed-hostname": ["hosts", "or be valid for one of these hosts"],
    "client-crl-file": ["path", "and must not be in this revocation list"],
    "auto-tls": ["", "use a self-signed certificate"],
    "self-signed-cert-validity": ["years", "how long that lasts (default: 1)"],
    "cipher-suites": ["names", "the suites allowed in TLS 1.2, by Go's names"],
    "tls-min-version": ["version", "TLS1.2 or TLS1.3 (default: TLS1.2)"],
    "tls-max-version": ["version", "TLS1.2 or TLS1.3 (default: TLS1.3)"],
  },
  "TLS between members": {
    "peer-cert-file": ["path", "this member's certificate"],
    "peer-key-file": ["path", "its key"],
    "peer-trusted-ca-file": ["path", "the authority that signs members' certificates"],
    "peer-client-cert-auth": ["", "refuse to start without that authority"],
    "peer-client-cert-file": ["path", "another certificate, for the connections it opens"],
    "peer-client-key-file": ["path", "its key"],
    "peer-cert-allowed-cn": ["names", "a member's certificate must have one of these common names"],
    "peer-cert-allowed-hostname": ["hosts", "or be valid for one of these hosts"],
    "peer-crl-file": ["path", "and must not be in this revocation list"],
    "peer-auto-tls": ["", "encrypt with a self-signed certificate, which proves nothing"],
  },
  "Browsers and logins": {
    cors: ["origins", "other origins whose pages may use the API; * for any (default: none)"],
    "host-whitelist": ["hosts", "the only hosts that plain HTTP may be addressed to; * for any"],
    "enable-grpc-gateway": ["", "=false turns the JSON gateway off"],
    "auth-token": ["type", "simple, or jwt with its options (default: simple)"],
    "auth-token-ttl": ["seconds", "how long a login lasts (default: 300)"],
    "bcrypt-cost": ["n", "the cost of hashing a password, from 4 to 31 (default: 10)"],
  },
} as const;

type Groups = typeof SETTINGS;
export type SettingName = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];

/** These are not etcd's, so no `ETCD_*` variable sets them. */
export const OWN_SETTINGS: readonly string[] = [
  "address",
  "secret-file",
  "join",
  "learner",
  "rejoin",
  "priority",
  "front-ends",
  "retain-log",
  "retain-log-bytes",
  "backup-dir",
  "backup-interval",
  "backup-keep",
];

const words = (text: string): string[] => text.trim().split(/\s+/);

/** etcd's settings that mean nothing here, without any `experimental-` in front. */
const IGNORED_SWITCHES = words(`
  compact-hash-check-enabled enable-distributed-tracing enable-lease-checkpoint enable-lease-checkpoint-persist
  enable-log-rotation enable-pprof enable-v2 initial-corrupt-check initial-election-tick-advance memory-mlock
  peer-skip-client-san-verification pre-vote socket-reuse-address socket-reuse-port stop-grpc-service-on-defrag
  strict-reconfig-check txn-mode-write-with-shared-buffer unsafe-no-fsync discovery-insecure-transport
  discovery-insecure-skip-tls-verify`);
const IGNORED_VALUES = words(`
  backend-batch-interval backend-batch-limit backend-bbolt-freelist-type bootstrap-defrag-threshold-megabytes
  client-cert-file client-key-file compact-hash-check-time compaction-batch-limit compaction-sleep-interval
  discovery-cacert discovery-cert discovery-dial-timeout discovery-fallback discovery-keepalive-time
  discovery-keepalive-timeout discovery-key discovery-password discovery-proxy discovery-request-timeout
  discovery-srv-name discovery-user distributed-tracing-address distributed-tracing-instance-id
  distributed-tracing-sampling-rate distributed-tracing-service-name downgrade-check-time enable-v2v3 feature-gates
  grpc-keepalive-interval grpc-keepalive-min-time grpc-keepalive-timeout heartbeat-interval initial-cluster-token
  log-format log-output log-package-levels log-rotation-config-json logger max-concurrent-streams max-learners
  max-snapshots max-wals metrics proxy-dial-timeout proxy-failure-wait proxy-read-timeout proxy-refresh-interval
  proxy-write-timeout raft-read-timeout raft-write-timeout snapshot-catchup-entries snapshot-count v2-deprecation
  wait-cluster-ready-timeout wal-dir warning-apply-duration`);
export const IGNORED: ReadonlySet<string> = new Set([...IGNORED_SWITCHES, ...IGNORED_VALUES]);

const NO_DISCOVERY = "list the members in --initial-cluster, or use --join";
/** etcd's settings that would be dangerous to ignore, unless they are off, and what to do instead. */
export const UNSUPPORTED: ReadonlyMap<string, string> = new Map([
  ["discovery", NO_DISCOVERY],
  ["discovery-srv", NO_DISCOVERY],
  ["discovery-token", NO_DISCOVERY],
  ["discovery-endpoints", NO_DISCOVERY],
  ["proxy", "point clients at the members themselves"],
  ["force-new-cluster", "stop the member and run `quorate recover`"],
  ["ca-file", "use --trusted-ca-file"],
  ["peer-ca-file", "use --peer-trusted-ca-file"],
]);

const working = Object.values(SETTINGS).flatMap((group) => Object.entries<readonly [string, string]>(group));

export const KNOWN: ReadonlySet<string> = new Set([
  ...working.map(([name]) => name),
  ...IGNORED,
  ...UNSUPPORTED.keys(),
]);

export const SWITCHES: ReadonlySet<string> = new Set([
  ...working.flatMap(([name, [value]]) => (value === "" ? [name] : [])),
  ...IGNORED_SWITCHES,
  "force-new-cluster",
]);

/** The catalog's spelling of a flag, of a variable without its prefix, or of a key in a file. */
export function canonical(written: string): string {
  return written
    .toLowerCase()
    .replaceAll("_", "-")
    .replace(/^experimental-/, "");
}

/** The known setting that `name` is probably a slip for. */
export function nearest(name: string): string | undefined {
  if (name.length > 100) return undefined;
  const [best] = [...KNOWN].map((known) => ({ known, edits: distance(name, known) })).sort((a, b) => a.edits - b.edits);
  return best!.edits <= Math.min(3, Math.ceil(name.length / 3)) ? best!.known : undefined;
}

function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++)
      next.push(Math.min(next[j]! + 1, row[j + 1]! + 1, row[j]! + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length]!;
}

export function settingsHelp(): string {
  const line = ([name, [value, help]]: [string, readonly [string, string]]): string =>
    `  ${`--${name}${value && ` <${value}>`}`.padEnd(41)} ${help}\n`;
  const groups = Object.entries(SETTINGS).map(
    ([title, group]) => `${title}:\n${Object.entries(group).map(line).join("")}`,
  );
  return `\n${groups.join("\n")}\nOne dash will do. --data-dir can also be set as QUORATE_DATA_DIR or ETCD_DATA_DIR, and so on.`;
}
