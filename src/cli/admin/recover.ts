import type { Command } from "commander";
import type { Recovery } from "../../runtime/offline.ts";

interface Flags {
  readonly dataDir: string;
  readonly confirm?: boolean;
  readonly json?: boolean;
}

export function addRecoverCommand(program: Command): void {
  program
    .command("recover")
    .summary("make a new cluster from one survivor, when a majority is gone for good, or from a copy")
    .description(
      "Makes a stopped member the only one of a new cluster, which refuses the old members. It works on a server's " +
        "data and on any library user's. Without --confirm it changes nothing, and says what would be kept.",
    )
    .requiredOption("--data-dir <path>", "the survivor's data directory")
    .option("--confirm", "do it")
    .option("--json", "print JSON")
    .action(async ({ dataDir, confirm, json }: Flags) => {
      const { recoverCluster } = await import("../../node/maintenance.ts");
      const recovery = await recoverCluster({ dir: dataDir, dryRun: !confirm });
      console.log(json ? JSON.stringify(recovery) : describe(recovery));
    });
}

function describe(recovery: Recovery): string {
  const { id, lastIndex, lastTerm, lastEntryAt, uncertainEntries, excluded, clusterId } = recovery;
  const when = lastEntryAt === undefined ? "" : `, logged at ${new Date(lastEntryAt).toISOString()}`;
  const entries = uncertainEntries === 1 ? "entry counts" : `${uncertainEntries} entries count`;
  const uncertain = `the last ${entries} as committed, though callers may have seen a failure`;
  return [
    `Kept:      ${id}'s log through entry ${lastIndex} of term ${lastTerm}${when}.`,
    "Lost:      whatever the old cluster committed after that.",
    `Uncertain: ${uncertainEntries === 0 ? "nothing" : uncertain}.`,
    `Refused:   ${excluded.join(", ") || "nobody"}.`,
    "",
    clusterId
      ? `${id} is now the only member of cluster ${clusterId}. Start it, then join new members from empty directories.`
      : "Nothing was changed. Of the survivors, take the one with the highest term, then the highest entry; add --confirm.",
  ].join("\n");
}
