import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { messageOf } from "../base/errors.ts";
import type { NodeStatus } from "../runtime/api.ts";
import type { ClusterAccess } from "./endpoint-flags.ts";

const TIMEOUT_MS = 5000;
const MAX_STATUS_BYTES = 4 * 1024 * 1024;
/** A round trip within one machine can be measured as zero. */
const LEAST_ROUND_TRIP_MS = 0.001;

/** What a live cluster says of itself. */
export interface ClusterFacts {
  readonly voters: number;
  /** The slowest between two voters, since any of them may be needed once the leader is lost. */
  readonly roundTripMs: number | undefined;
  /** The longest minimum timeout in force, which allows for the pauses that members have seen. */
  readonly minTimeoutMs: number;
  readonly answered: readonly string[];
  readonly failed: readonly { readonly endpoint: string; readonly error: string }[];
}

export async function askCluster({ endpoints: origins, tls }: ClusterAccess): Promise<ClusterFacts> {
  const results = await Promise.allSettled(origins.map((origin) => fetchStatus(origin, tls)));
  const statuses = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const failed = results.flatMap((result, position) =>
    result.status === "rejected" ? [{ endpoint: origins[position]!, error: explain(result.reason) }] : [],
  );
  if (statuses.length === 0) {
    throw new Error(
      `no endpoint gave its status\n${failed.map(({ endpoint, error }) => `  ${endpoint}: ${error}`).join("\n")}`,
    );
  }
  if (new Set(statuses.map(({ clusterId }) => clusterId)).size > 1)
    throw new Error("the endpoints belong to different clusters");

  const newest = statuses.reduce((a, b) => (b.commitIndex > a.commitIndex ? b : a));
  const voters = new Set(newest.members.filter(({ voter }) => voter).map(({ uid }) => uid));
  const roundTrips = statuses
    .filter(({ uid }) => voters.has(uid!))
    .flatMap((status) =>
      status.members.filter(({ uid, connected }) => connected && uid !== status.uid && voters.has(uid)),
    )
    .flatMap(({ roundTripMs }) => roundTripMs ?? []);
  return {
    voters: voters.size,
    roundTripMs: roundTrips.length > 0 ? roundTrips.reduce((a, b) => Math.max(a, b), LEAST_ROUND_TRIP_MS) : undefined,
    minTimeoutMs: Math.max(...statuses.map(({ electionTimeoutMs }) => electionTimeoutMs)),
    answered: origins.filter((_, position) => results[position]!.status === "fulfilled"),
    failed,
  };
}

async function fetchStatus(origin: string, tls: ClusterAccess["tls"]): Promise<NodeStatus> {
  const options = { ...tls, agent: false, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const request = (origin.startsWith("https:") ? https : http).get(`${origin}/quorate/status`, options);
  // Once the response has begun, a failure is reported through it as well.
  request.on("error", () => {});
  try {
    const [response] = (await once(request, "response")) as [http.IncomingMessage];
    if (response.statusCode !== 200) throw new Error(`it answered /quorate/status with HTTP ${response.statusCode}`);
    let body = "";
    for await (const chunk of response.setEncoding("utf8")) {
      body += chunk;
      if (body.length > MAX_STATUS_BYTES) throw new Error(`its answer is over ${MAX_STATUS_BYTES} bytes`);
    }
    return readStatus(body);
  } catch (error) {
    throw options.signal.aborted ? new Error(`no answer within ${TIMEOUT_MS / 1000} s`) : error;
  } finally {
    request.destroy();
  }
}

function readStatus(body: string): NodeStatus {
  const status = JSON.parse(body) as NodeStatus | null;
  const isStatus =
    typeof status?.electionTimeoutMs === "number" &&
    Array.isArray(status.members) &&
    status.members.every((member) => typeof member?.uid === "string" && typeof (member.roundTripMs ?? 0) === "number");
  if (!isStatus) throw new SyntaxError();
  if (!status.clusterId) throw new Error("it is still waiting to found or join a cluster");
  return status;
}

function explain(error: unknown): string {
  // The parser's own message would quote the answer, whatever it holds.
  if (error instanceof SyntaxError) return "its answer is not a Quorate member's status";
  // A name with several addresses fails once for each.
  return error instanceof AggregateError ? error.errors.map(messageOf).join(", ") : messageOf(error).trim();
}
