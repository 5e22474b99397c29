import { type Command, InvalidArgumentError } from "commander";
import { hasCode, messageOf } from "../../base/errors.ts";
import { type Client, connect, QuorateError } from "../../client/index.ts";
import { OTHER_SERVICE } from "../../client/refusals.ts";
import { authErrors } from "../../protocol/auth-errors.ts";
import { type ClusterAccess, clusterAccess, type EndpointFlags, withEndpointFlags } from "../shared/endpoint-flags.ts";
import { explainRefusal, NO_STORE, passwordHint } from "../shared/etcd-calls.ts";

export interface ClientFlags extends EndpointFlags {
  readonly timeout: number;
  readonly json?: boolean;
}

/** A subcommand that talks to a cluster. */
export function clientCommand(program: Command, usage: string, summary: string): Command {
  return withEndpointFlags(program.command(usage).summary(summary))
    .option("--timeout <seconds>", "for connecting, and for each request", seconds, 10)
    .option("--json", "print JSON, one object to a line");
}

export async function withClient(flags: ClientFlags, use: (kv: Client) => Promise<void>): Promise<void> {
  const { endpoints, tls, auth } = await clusterAccess(flags);
  const kv = await connect({ endpoints, tls, auth, timeoutMs: flags.timeout * 1000 }).catch((cause: unknown) => {
    throw new Error(explain(cause, auth), { cause });
  });
  let hasReader = true;
  // As when the output goes to `head`.
  process.stdout.on("error", (error) => {
    if (!hasCode(error, "EPIPE")) throw error;
    hasReader = false;
    void kv.close();
  });
  try {
    await use(kv);
  } catch (error) {
    if (error instanceof QuorateError && error.outcome === "unknown")
      throw new Error(`${error.message}; the change may or may not have been made`, { cause: error });
    if (hasReader) throw new Error(explain(error, auth), { cause: error });
  } finally {
    await kv.close();
  }
}

/** The client's message, with advice for a command line in place of advice for a program. */
function explain(error: unknown, auth: ClusterAccess["auth"]): string {
  const message = messageOf(error);
  if (message.endsWith(OTHER_SERVICE)) return NO_STORE;
  if (message.endsWith(authErrors.userEmpty.message)) return `${message}: ${explainRefusal(message)}`;
  return message.includes(authErrors.loginFailed.message) ? message + passwordHint(auth) : message;
}

/** Waits for a slow reader. */
export function print(output: string | Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stdout.write(output, () => resolve()));
}

export function seconds(text: string): number {
  const value = Number(text.replace(/s$/i, ""));
  if (!(value > 0)) throw new InvalidArgumentError("Give a number of seconds above 0.");
  return value;
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\s*\d[\d_,]*\s*$/.test(text) ? Number(text.replace(/[_,]/g, "")) : Number.NaN;
    if (value >= least && value <= most) return value;
    const upper = most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : "";
    throw new InvalidArgumentError(`Give a whole number from ${least}${upper}.`);
  };
}
