// npm run bench -- [suite or row ...] [options]. The options are in docs/performance.md.
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { clientRows } from "./suites/client.mjs";
import { costRows } from "./suites/cost.mjs";
import { failoverRows } from "./suites/failover.mjs";
import { grpcRows } from "./suites/grpc.mjs";
import { kubernetesRows } from "./suites/kubernetes.mjs";
import { libraryRows } from "./suites/library.mjs";
import { rateRows } from "./suites/rate.mjs";
import { remoteRows } from "./suites/remote.mjs";
import { sizeRows } from "./suites/sizes.mjs";
import { soakRows } from "./suites/soak.mjs";
import { sqliteRows } from "./suites/sqlite.mjs";
import { steadyRows } from "./suites/steady.mjs";
import { storeRows } from "./suites/store.mjs";
import { timerRows } from "./suites/timers.mjs";
import { typedRows } from "./suites/typed.mjs";
import { wideRows } from "./suites/wide.mjs";
import { formatTables } from "./support/markdown.mjs";
import { compare, formatRow } from "./support/report.mjs";
import { settings } from "./support/settings.mjs";

/** The rows that the README quotes, with times that make three rounds fit in a quarter of an hour. */
const HEADLINE = {
  names: [
    "library",
    ...["put", "put-7k", "txn", "get", "list", "watch-burst", "put-one", "put-one-cold"].map((id) => `grpc/${id}`),
    "alone",
    "client",
  ],
  flags: { seconds: "2", "warm-up": "2" },
};

const { values: given, positionals: named } = parseArgs({
  allowPositionals: true,
  options: {
    headline: { type: "boolean" },
    rounds: { type: "string" },
    seconds: { type: "string" },
    "warm-up": { type: "string" },
    node: { type: "string" },
    "no-peers": { type: "boolean" },
    save: { type: "string" },
    markdown: { type: "boolean" },
    json: { type: "boolean" },
    list: { type: "boolean" },
  },
});
const flags = { ...(given.headline && HEADLINE.flags), ...given };
const wanted = given.headline && named.length === 0 ? HEADLINE.names : named;

function numberFlag(name, expected, isValid) {
  if (flags[name] === undefined) return undefined;
  if (isValid(Number(flags[name]))) return Number(flags[name]);
  console.error(`--${name} must be ${expected}, not ${flags[name]}`);
  process.exit(2);
}

const rounds = numberFlag("rounds", "a whole number above 0", (n) => Number.isInteger(n) && n > 0);
const seconds = numberFlag("seconds", "a number above 0", (n) => n > 0);
const warmUp = numberFlag("warm-up", "a number of seconds", (n) => n >= 0);
if (warmUp !== undefined) settings.warmUpMs = warmUp * 1000;
if (flags.node) settings.node = resolve(flags.node);

const rows = [
  ...libraryRows,
  ...grpcRows,
  ...clientRows,
  ...kubernetesRows,
  ...rateRows,
  ...remoteRows,
  ...failoverRows,
  ...wideRows,
  ...storeRows,
  ...costRows,
  ...typedRows,
  ...sizeRows,
  ...timerRows,
  ...sqliteRows,
  ...steadyRows,
  ...soakRows,
];
const matches = (row, name) => row.id === name || row.id.startsWith(`${name}/`);
const unknown = wanted.filter((name) => !rows.some((row) => matches(row, name)));
if (flags.list || unknown.length > 0) {
  if (unknown.length > 0) console.error(`There is no benchmark ${unknown.join(", ")}. There are:`);
  for (const row of rows) console.log(`${row.id.padEnd(26)} ${row.title}${row.isLong ? " (only when named)" : ""}`);
  process.exit(unknown.length > 0 ? 1 : 0);
}

// Without this, Ctrl-C or a kill would skip the handlers that end the members.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const node = execFileSync(settings.node, ["--version"], { encoding: "utf8" }).trim();
if (!flags.json) console.log(`${cpus().length} × ${cpus()[0].model}, Node ${node}, fsync on\n`);
const results = [];
for (const row of rows) {
  if (wanted.length > 0 ? !wanted.some((name) => matches(row, name)) : row.isLong) continue;
  const contenders = Object.fromEntries(Object.entries(row.contenders).slice(0, flags["no-peers"] ? 1 : undefined));
  try {
    const compared = await compare({ ...row, contenders }, rounds ?? (row.isLong ? 1 : 3), seconds ?? row.seconds ?? 4);
    const result = { ...compared, node };
    results.push(result);
    console.log(flags.json ? JSON.stringify(result) : formatRow(result));
    if (flags.save) appendFileSync(flags.save, `${JSON.stringify(result)}\n`);
  } catch (error) {
    // The other rows are still worth having.
    console.error(`${row.id} failed:`, error);
    process.exitCode = 1;
  }
}
if (flags.markdown) console.log(`\n${formatTables(results)}`);
