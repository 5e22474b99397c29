// What a member and its front end say to each other. Both run the same release, so none of this is a stable format.

import { list, type Layout, optional, record, text, uint } from "../../base/layout.ts";
import type { LogFields, Logger } from "../../base/logger.ts";
import type { Failure } from "../call.ts";
import type { BrowserRules } from "../http/browser-guard.ts";
import type { HttpReply } from "../http/exchange.ts";
import type { Traffic } from "../net/listener.ts";

/** The front end's descriptors: the link, and a pipe on which the member sends back whatever it reads. */
export const LINK_FD = 3;
export const ECHO_FD = 4;
export const REPORT_INTERVAL_MS = 500;

/** What happens to a call. Each step has the call's id, and then the fields that are named here. */
export const Step = {
  /** Either way, and of no call: a serialized notice. */
  notice: 0,
  /** Either way: a message. */
  message: 1,
  /** Either way: an optional failure. */
  end: 2,
  /** Either way: how many more bytes of the stream's messages have been taken. See `Window`. */
  taken: 3,

  // From the front end.
  /** A `RelayedCaller`, who makes the calls that are opened from now on. */
  caller: 4,
  /** The method's position in `Setup.methods`, and the timeout in microseconds plus one, or else zero. */
  open: 5,
  arriving: 6,
  finished: 7,
  closed: 8,

  // From the member.
  /** The start of a message, and the length of the parts that follow. */
  head: 9,
  part: 10,
  /** Bytes, as a float, that the handler keeps for as long as the call lasts. */
  keep: 11,
  /** The handler has succeeded. The front end ends the call, and says with `end` whether it did too. */
  succeeded: 12,
} as const;
export type Step = (typeof Step)[keyof typeof Step];

export const failureLayout: Layout<Failure | undefined> = optional(record<Failure>({ code: uint, message: text }));

/** What a run of calls has in common. */
export interface RelayedCaller {
  readonly transport: string;
  readonly commonName: string | undefined;
  readonly remoteAddress: string | undefined;
  /** The values for `METADATA_NAMES`. */
  readonly metadata: readonly (string | undefined)[];
}

export const callerLayout: Layout<RelayedCaller> = record<RelayedCaller>({
  transport: text,
  commonName: optional(text),
  remoteAddress: optional(text),
  metadata: list(optional(text)),
});

/** All that a front end needs in order to serve the client port as its member does. */
export interface Setup {
  /** Of the listeners, in order. */
  readonly urls: readonly string[];
  readonly browserRules: BrowserRules;
  readonly ownUrls: readonly string[];
  readonly methods: readonly { readonly path: string; readonly isUnary: boolean }[];
  readonly gatewayPaths: ReadonlyMap<string, string> | undefined;
  readonly routes: readonly string[];
  readonly maxMessageBytes: number;
  readonly maxClientBytes: number;
}

/** Over Node's own channel, which can carry sockets. The release comes first, since the files may have been replaced. */
export type Greeting = { readonly release: string };
export type Handover = { readonly id: number; readonly listener: number };

/** What only the member can answer. */
export type Question =
  | { readonly type: "invites"; readonly path: string; readonly origin: string }
  | {
      readonly type: "route";
      readonly route: string;
      readonly path: string;
      readonly query: string;
      readonly commonName: string | undefined;
      readonly headers: Readonly<Record<string, string | undefined>>;
    };

/** What one of the front end's connections holds. `bytes` is undefined once it has closed. */
export type AccountReport = readonly [id: number, bytes: number | undefined, stillBytes: number];

export interface Usage {
  readonly residentBytes: number;
  readonly cpuSeconds: number;
}

export type FromFrontEnd =
  | { readonly type: "ready" }
  /** It cannot start. */
  | { readonly type: "failed"; readonly reason: string }
  | { readonly type: "socketClosed"; readonly id: number }
  | { readonly type: "accounts"; readonly accounts: readonly AccountReport[] }
  /** It has refused something for lack of memory. */
  | { readonly type: "refused" }
  /** `traffic` is for each listener, since the last report. */
  | { readonly type: "report"; readonly traffic: readonly Traffic[]; readonly usage: Usage }
  | { readonly type: "ask"; readonly id: number; readonly question: Question }
  | { readonly type: "log"; readonly level: keyof Logger; readonly fields: LogFields; readonly message: string };

export type FromMember =
  | { readonly type: "setup"; readonly setup: Setup; readonly tlsFiles: unknown }
  | { readonly type: "memory"; readonly isFull: boolean }
  | { readonly type: "startRound" }
  | { readonly type: "cut"; readonly account: number }
  | { readonly type: "answer"; readonly id: number; readonly answer: boolean | HttpReply }
  | { readonly type: "goAway" };
