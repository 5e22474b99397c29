import { type ByteReader, type ByteWriter } from "../../base/bytes.ts";
import { dictionary, flag, list, oneOf, optional, text, uint, union } from "../../base/layout.ts";
import type { Uid } from "../../raft/entry.ts";
import { type Member, memberLayout } from "../../raft/membership.ts";
import { type Seat, seatLayout } from "../../storage/identity.ts";
import { checkMembership } from "./check-message.ts";
import type { Lane } from "./messages.ts";

export const WIRE_FORMAT = 1;

/** Opens a connection between two members of one cluster, and is answered in kind. */
export interface Hello {
  readonly type: "hello";
  readonly clusterId: string;
  readonly from: Uid;
  readonly name: string;
  readonly to: Uid;
  readonly admittedAt: number;
  /** Random for each start, so that connections to an earlier process can be dropped at once. */
  readonly process: string;
  readonly lane: Lane;
  readonly features: readonly string[];
}

/** The answer to an enquiry. */
export interface Introduction {
  readonly type: "introduction";
  /** The sender as it would stand among the founders. */
  readonly self: Member;
  /** The list that it was started with. */
  readonly members: Readonly<Record<string, string>>;
  readonly origin: string;
  readonly pledgedTo: string | undefined;
  readonly isActive: boolean;
}

export interface JoinRequest {
  readonly type: "join";
  /** Its `uid` is for the cluster to choose. */
  readonly self: Member;
  readonly rejoin: boolean;
  /** False when the sender meant to found a cluster and came upon this one. */
  readonly addsItself: boolean;
}

export interface Refusal {
  readonly type: "refusal";
  /** With "TIMEOUT", asking again may help. */
  readonly code: (typeof refusalCodes)[number];
  readonly message: string;
}

/** The first frame in each direction. Only after an exchange of hellos does a connection stay open. */
export type Greeting =
  | Hello
  | { readonly type: "enquiry" }
  | Introduction
  | JoinRequest
  | { readonly type: "welcome"; readonly seat: Seat }
  | Refusal;

export const refusalCodes = [
  "TIMEOUT",
  "UNSUPPORTED_FORMAT",
  "IDENTITY_MISMATCH",
  "MEMBERS_MISMATCH",
  "REMOVED",
  "DATA_LOST",
  "JOIN_REFUSED",
] as const;

const layout = union<Greeting>({
  hello: {
    clusterId: text,
    from: text,
    name: text,
    to: text,
    admittedAt: uint,
    process: text,
    lane: oneOf(["control", "bulk"]),
    features: list(text),
  },
  enquiry: {},
  introduction: { self: memberLayout, members: dictionary, origin: text, pledgedTo: optional(text), isActive: flag },
  join: { self: memberLayout, rejoin: flag, addsItself: flag },
  welcome: { seat: seatLayout },
  refusal: { code: oneOf(refusalCodes), message: text },
});

export function refusal(code: Refusal["code"], message: string): Refusal {
  return { type: "refusal", code, message };
}

export function writeGreeting(writer: ByteWriter, greeting: Greeting): void {
  layout.write(writer.uint32(WIRE_FORMAT), greeting);
}

/** A greeting in another format reads as a refusal. */
export function readGreeting(reader: ByteReader): Greeting {
  const format = reader.uint32();
  if (format !== WIRE_FORMAT) {
    return refusal(
      "UNSUPPORTED_FORMAT",
      `the peer speaks wire format ${format}, and this release speaks ${WIRE_FORMAT}`,
    );
  }
  const greeting = layout.read(reader);
  reader.expectEnd();
  if (greeting.type === "welcome") checkMembership(greeting.seat.founding.membership);
  return greeting;
}
