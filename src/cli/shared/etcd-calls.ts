import { Readable } from "node:stream";
import { noBytes } from "../../base/bytes.ts";
import { messageOf } from "../../base/errors.ts";
import type { Connection } from "../../client/connection.ts";
import type { StreamOptions } from "../../client/host.ts";
import { authErrors } from "../../protocol/auth-errors.ts";
import { StatusCode } from "../../protocol/errors.ts";
import type { Failure } from "../../protocol/framing.ts";
import { idToHex, pb } from "../../protocol/messages.ts";
import type { ClusterAccess } from "./endpoint-flags.ts";
import { harmless } from "./format.ts";

// Single calls to one endpoint, which may be Quorate or etcd.

export interface ClusterIdentity {
  readonly clusterId: string;
  /** Only the endpoint's own, unless the caller may list the members. */
  readonly memberUids: readonly string[];
}

/** A call ended with a status other than OK, or its connection broke. */
export class CallFailure extends Error implements Failure {
  readonly code: number;

  constructor({ code, message }: Failure) {
    super(message);
    this.code = code;
  }
}

export const NO_USERS = "it is a library member, which has no users, and takes --token-file in place of --user";
export const NO_STORE = "this command is for `quorate serve`, and a library member has no key-value store";

/** A refusal's text, or for want of a credential, what to add to the command. */
export function explainRefusal(message: string): string {
  if (message.endsWith("needs a token")) return "it needs an operator's token; give --token-file, or set QUORATE_TOKEN";
  if (message.endsWith(authErrors.userEmpty.message)) return "authentication is on; give --user";
  if (message.endsWith(authErrors.invalidToken.message)) return "it is a server, and takes --user in place of a token";
  if (message.endsWith(authErrors.denied.message)) return "permission denied; a user with the role root may do this";
  return harmless(message).replace(/^(etcdserver|quorate): /, "");
}

/** What to add to a refused login. A password from a file or a secret store often brings a line break along. */
export function passwordHint(auth: ClusterAccess["auth"]): string {
  return auth && /\s$/.test(auth.password) ? "; the password that was given ends with a line break or a space" : "";
}

/** Reads no faster than the caller takes the messages. */
export function call(
  connection: Connection,
  path: string,
  request: Uint8Array,
  token: string,
  options?: StreamOptions,
): AsyncIterable<Uint8Array> {
  const messages = new Readable({ objectMode: true, read: () => stream.resume() });
  const stream = connection.open(
    path,
    token,
    {
      message: (bytes) => messages.push(bytes) || stream.pause(),
      ended: (failure, isComplete) => (isComplete ? messages.push(null) : messages.destroy(new CallFailure(failure))),
    },
    options,
  );
  stream.send(request);
  stream.end();
  return messages;
}

/** Resolves with the token, which is empty if none is needed. */
export async function logIn(connection: Connection, { auth, token = "" }: ClusterAccess): Promise<string> {
  if (!auth) return token;
  const request = pb.AuthenticateRequest.encode({ name: auth.user, password: auth.password }).finish();
  try {
    return pb.AuthenticateResponse.decode(await ask(connection, "/etcdserverpb.Auth/Authenticate", request, "")).token;
  } catch (error) {
    if (messageOf(error) === authErrors.notEnabled.message) return "";
    if (messageOf(error) === authErrors.loginFailed.message)
      throw new CallFailure({ code: authErrors.loginFailed.code, message: messageOf(error) + passwordHint(auth) });
    if (error instanceof CallFailure && error.code === StatusCode.unimplemented)
      throw new Error(NO_USERS, { cause: error });
    throw error;
  }
}

export async function identify(connection: Connection, token: string): Promise<ClusterIdentity> {
  const { header, members } = pb.MemberListResponse.decode(
    await ask(connection, "/etcdserverpb.Cluster/MemberList", noBytes, token),
  );
  if (!header?.clusterId) throw new Error("it did not name its cluster");
  const ids = [header.memberId, ...members.map(({ ID }) => ID)];
  return { clusterId: idToHex(header.clusterId), memberUids: ids.flatMap((id) => (id ? idToHex(id) : [])) };
}

/** A call with one response. */
export async function ask(...asked: Parameters<typeof call>): Promise<Uint8Array> {
  let answer: Uint8Array = noBytes;
  for await (const message of call(...asked)) answer = message;
  return answer;
}
