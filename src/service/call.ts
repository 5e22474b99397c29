import { StatusCode } from "../protocol/errors.ts";
import type { Identity } from "../protocol/identity.ts";
import { type Failure, messageTooLarge } from "../protocol/framing.ts";
import type { WriteId } from "../protocol/session.ts";
import type { Hold } from "./client-memory.ts";

/** All the metadata that a handler may ask for, and so all that a front end has to pass on. */
export const METADATA_NAMES = ["token", "authorization", "hasleader"] as const;
export type MetadataName = (typeof METADATA_NAMES)[number];

/** What a handler may do with the memory of its call. */
export type CallHold = Pick<Hold, "isReleased" | "isMemoryShort" | "keep">;

export interface Caller {
  /** The common name in the client's certificate, if `--client-cert-auth` verified one. */
  readonly commonName: string | undefined;
  /** Set by the gate if there is a token, which then counts in place of the certificate. */
  identity?: Identity;
}

/** One RPC as its handler sees it, whatever carries it. Messages are protobuf bytes. */
export interface Call extends Caller {
  /** How long the client will wait, if it said. */
  readonly timeoutMs: number | undefined;
  /** Set if the call's one write may have been sent before, and must be applied only once. */
  readonly writeId?: WriteId | undefined;
  /** What its stream holds, unless it is carried within another call. */
  readonly hold?: CallHold;
  /** The client's end of the connection, as `host:port`. */
  readonly remoteAddress?: string | undefined;
  /** The size of the responses so far, as protobuf. */
  readonly sentBytes?: number;
  /** A handler may set this, to hear of each piece of a message that has yet to arrive in full. */
  onArriving?: (() => void) | undefined;
  metadata(name: MetadataName): string | undefined;
  /** Sends `head` and `body`, which must never change, as one message. False asks to wait for `Receiver.drained`. */
  send(head: Uint8Array, body: Uint8Array): boolean;
  /** Starts a message whose body follows in parts, `bodyBytes` in all, with nothing else sent meanwhile. Only gRPC can. */
  sendInParts?(head: Uint8Array, bodyBytes: number): (part: Uint8Array) => boolean;
  /** Stops reading from the client until `resume`. Messages that were read already may still arrive. */
  pause(): void;
  resume(): void;
  /** Ends the call, in failure if there is an `error`. Later sends and ends do nothing. */
  end(error?: Failure): void;
}

export { type Failure, messageTooLarge };

export function unknownMethod(path: string): Failure {
  return { code: StatusCode.unimplemented, message: `unknown method ${path.slice(0, 200)}` };
}

/** Takes the client's side of a call. */
export interface Receiver {
  /** Whether it has the one message that it wants. Damage after that must not fail a call that is taking effect. */
  readonly hasRequest?: boolean;
  /** `request` never changes, but may be a view of a much larger buffer. */
  message(request: Uint8Array): void;
  /** The client will send nothing more, and may still be listening. */
  finished(): void;
  drained?(): void;
  /** `Call.end` has been called. Unlike `closed`, it costs the transport no listener. */
  ended?(error: Failure | undefined): void;
  /** The call is over, whichever side ended it. Comes once and last, and may come from within `Call.end`. */
  closed?(): void;
}

interface MethodRules {
  /**
   * By default a call is refused with ResourceExhausted while clients hold all the memory that they may. `"admit"` lets
   * it in anyway. `"unavailable"` refuses it with a code on which Go and Java clients try again.
   */
  readonly whenOverloaded?: "admit" | "unavailable";
  /** Whether open streams are ended when the member starts to catch up with its cluster. */
  readonly endsWhenBehind?: boolean;
}

export interface UnaryMethod extends MethodRules {
  readonly unary: (request: Uint8Array, call: Call) => void;
}

export interface StreamMethod extends MethodRules {
  readonly stream: (call: Call) => Receiver;
}

/** A handler may throw, and the call then fails. */
export type Method = UnaryMethod | StreamMethod;

/** Methods by path, such as `/etcdserverpb.KV/Put`. */
export type Methods = Readonly<Record<string, Method>>;

const MS_PER_UNIT: Record<string, number> = { H: 3_600_000, M: 60_000, S: 1000, m: 1, u: 1e-3, n: 1e-6 };

/** Reads a `grpc-timeout` header. NaN if it is malformed. */
export function parseTimeoutMs(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  return /^\d{1,8}[HMSmun]$/.test(text) ? Number.parseInt(text, 10) * MS_PER_UNIT[text.at(-1)!]! : Number.NaN;
}
