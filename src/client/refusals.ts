import { type ErrorCode, type Outcome, QuorateError } from "../base/errors.ts";
import { authErrors } from "../protocol/auth-errors.ts";
import { etcdErrors, StatusCode } from "../protocol/errors.ts";
import { sessionErrors } from "../protocol/session.ts";
import type { Failure } from "../protocol/framing.ts";
import { UNREAD_RESPONSES } from "../protocol/multiplex.ts";

/** The request was carried out, and its response was too large to make. */
const OVERSIZED = ["grpc: trying to send message larger", "quorate: the response would take more than"];

export const OTHER_SERVICE =
  "the endpoint serves something else; `connect` is for `quorate serve`, and `connectMachine` for a typed machine's members";

// By text, because a watch is refused with nothing else.
const codes: readonly (readonly [string, ErrorCode])[] = [
  [etcdErrors.compacted.message, "COMPACTED"],
  [etcdErrors.leaseNotFound.message, "LEASE_EXPIRED"],
  [etcdErrors.noSpace.message, "NO_SPACE"],
  [etcdErrors.requestTooLarge.message, "TOO_LARGE"],
  [etcdErrors.tooManyRequests.message, "OVERLOADED"],
  [etcdErrors.futureRevision.message, "INVALID_ARGUMENT"],
  [sessionErrors.resultLost.message, "RESULT_LOST"],
  [sessionErrors.passed.message, "RESULT_LOST"],
  ...OVERSIZED.map((text) => [text, "TOO_LARGE"] as const),
  [authErrors.denied.message, "PERMISSION_DENIED"],
  [authErrors.loginFailed.message, "UNAUTHENTICATED"],
];

/** Logging in again may mend it. */
export function needsLogin({ message }: Failure): boolean {
  return [authErrors.invalidToken, authErrors.userEmpty].some((error) => message.endsWith(error.message));
}

export function isAuthOff({ message }: { readonly message: string }): boolean {
  return message === authErrors.notEnabled.message;
}

/** The same request may succeed a moment later. */
export function isPassing({ code, message }: Failure): boolean {
  if (code === StatusCode.unavailable || message === UNREAD_RESPONSES) return true;
  if (message === sessionErrors.early.message) return true;
  // The refusal of a watch has no code, unless its text names one.
  return message.includes(etcdErrors.tooManyRequests.message) || message.startsWith("rpc error: code = Unavailable");
}

/** Another member may do better. */
export function blamesMember({ code, message }: Failure): boolean {
  return code === StatusCode.unavailable && message !== etcdErrors.connectionLost.message;
}

/** What the one attempt at a write that met this failure did. */
export function outcomeOf({ code, message }: Failure): Outcome {
  const lostItsResult = [sessionErrors.resultLost.message, UNREAD_RESPONSES, ...OVERSIZED];
  if (lostItsResult.some((text) => message.startsWith(text))) return "applied";
  const vague: number[] = [
    StatusCode.unavailable,
    StatusCode.unknown,
    StatusCode.internal,
    StatusCode.deadlineExceeded,
  ];
  return vague.includes(code) ? "unknown" : "not-applied";
}

export function refusal(failure: Failure): QuorateError {
  const isOtherService = failure.code === StatusCode.unimplemented && failure.message.startsWith("unknown method");
  return new QuorateError(codeOf(failure), isOtherService ? `${failure.message}: ${OTHER_SERVICE}` : failure.message);
}

function codeOf(failure: Failure): ErrorCode {
  if (needsLogin(failure) || failure.code === StatusCode.unauthenticated) return "UNAUTHENTICATED";
  const known = codes.find(([text]) => failure.message.includes(text));
  if (known) return known[1];
  if (failure.code === StatusCode.permissionDenied) return "PERMISSION_DENIED";
  return failure.code === StatusCode.invalidArgument ? "INVALID_ARGUMENT" : "REFUSED";
}
