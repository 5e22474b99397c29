import type { Command } from "commander";
import { messageOf } from "../../base/errors.ts";
import { checkOneCluster } from "../../client/cluster-pin.ts";
import { Connection } from "../../client/connection.ts";
import { outcomeOf } from "../../client/refusals.ts";
import { StatusCode } from "../../protocol/errors.ts";
import { pb } from "../../protocol/messages.ts";
import { seconds } from "../data/client-command.ts";
import { type ClusterAccess, clusterAccess, type EndpointFlags, withEndpointFlags } from "../shared/endpoint-flags.ts";
import { ask, CallFailure, explainRefusal, logIn, NO_STORE } from "../shared/etcd-calls.ts";
import { harmless } from "../shared/format.ts";
import { survey } from "../shared/survey.ts";
import { everyEndpointFailed } from "../shared/unreachable.ts";

/** Longer than a member's own limit on a call, so that its reason is heard. */
const DEFAULT_TIMEOUT_SECONDS = 10;
const MAX_TIMEOUT_SECONDS = 24 * 3600;

export interface OperatorFlags extends EndpointFlags {
  readonly timeout: number;
  readonly json?: boolean;
  /** Any member will do, even one without a quorum. */
  readonly stale?: boolean;
}

/** Makes calls on one member. A change is sent once, and never repeated. */
export interface Member {
  readonly read: (path: string, request: Encoded) => Promise<Uint8Array>;
  readonly change: Member["read"];
}

interface Encoded {
  finish(): Uint8Array;
}

/** What a command prints, without and with `--json`. */
export interface Output {
  readonly text: string;
  readonly json: object;
}

/** A subcommand that asks one member to do something. */
export function operatorCommand(parent: Command, usage: string, summary: string): Command {
  return withEndpointFlags(parent.command(usage).description(summary))
    .option("--timeout <seconds>", "for connecting, and for each request", seconds, DEFAULT_TIMEOUT_SECONDS)
    .option("--json", "print JSON");
}

/** Runs `work` on the first of the endpoints that shows that it has a quorum, and prints the result. */
export async function operate(flags: OperatorFlags, work: (member: Member) => Promise<Output>): Promise<void> {
  if (flags.timeout > MAX_TIMEOUT_SECONDS) throw new Error("--timeout must be a day at most");
  const access = await clusterAccess(flags);
  const timeoutMs = 1000 * flags.timeout;
  checkOneCluster(await survey(access, timeoutMs));
  const connections: Connection[] = [];
  const attempts = access.endpoints.map(async (endpoint) => {
    connections.push(new Connection(endpoint, access.tls));
    return within(timeoutMs, reach(connections.at(-1)!, access, flags));
  });
  try {
    const member = await Promise.any(attempts).catch(({ errors }: AggregateError) => {
      const failures = access.endpoints.map((endpoint, at) => ({ endpoint, error: explain(errors[at]) }));
      throw everyEndpointFailed("no endpoint can take the request, and nothing was changed", failures);
    });
    const { text, json } = await work(member);
    if (flags.json) console.log(JSON.stringify(json));
    else if (text !== "") console.log(harmless(text));
  } finally {
    await Promise.all(connections.map((connection) => connection.destroy()));
  }
}

async function reach(connection: Connection, access: ClusterAccess, flags: OperatorFlags): Promise<Member> {
  const token = await logIn(connection, access);
  const probe = pb.MemberListRequest.encode({ linearizable: !flags.stale }).finish();
  await ask(connection, "/etcdserverpb.Cluster/MemberList", probe, token, { needsLeader: !flags.stale });
  const caller =
    (isChange: boolean): Member["read"] =>
    (path, request) =>
      within(1000 * flags.timeout, ask(connection, path, request.finish(), token)).catch((cause: unknown) => {
        const isInDoubt = isChange && !(cause instanceof CallFailure && outcomeOf(cause) === "not-applied");
        const doubt = isInDoubt ? "; the change may or may not have been made" : "";
        throw new Error(explain(cause) + doubt, { cause });
      });
  return { read: caller(false), change: caller(true) };
}

async function within<Result>(timeoutMs: number, work: Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer within ${timeoutMs / 1000} s`)), timeoutMs);
  });
  return Promise.race([work, timeout]).finally(() => clearTimeout(timer));
}

function explain(error: unknown): string {
  const message = explainRefusal(messageOf(error));
  if (!(error instanceof CallFailure)) return message;
  if (message === "no leader") return "it has no leader; `quorate status` says why";
  if (error.code !== StatusCode.unimplemented) return message;
  // Every client port has this call, a library member's too.
  if (message.includes("Cluster/MemberList")) return "it takes no calls, as a metrics port does; give a client port";
  return message.includes("quoratepb.Operator")
    ? "this command needs a member of Quorate 0.2 or later; for etcd or an earlier release, use etcdctl"
    : NO_STORE;
}
