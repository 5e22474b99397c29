import { ByteReader, MalformedError } from "../../base/bytes.ts";
import { isError, messageOf, QuorateError } from "../../base/errors.ts";
import { decode } from "../../base/layout.ts";
import { decodeValue } from "../../machine/decode-value.ts";
import { Rejection } from "../../machine/rejection.ts";
import type { StateMachine } from "../../machine/state-machine.ts";
import type { Entry } from "../../raft/entry.ts";
import { DirectoryView } from "../../storage/directory-view.ts";
import type { StorageHost } from "../../storage/files.ts";
import { IDENTITY_FILE, type Identity, noMemberIn, readIdentity, type Registration } from "../../storage/identity.ts";
import { readBatch, remoteCallerLayout } from "../commands/batch.ts";
import type { LoggedCommand } from "./api.ts";
import { type Base, basesIn } from "./bases.ts";
import { formatPlace, TIMERS } from "./place.ts";
import type { Ran } from "./playback.ts";

/** What a command's bytes say. The server's commands also name their user. */
export interface Decoded {
  readonly name: string;
  readonly argument: unknown;
  readonly user?: string | undefined;
}

/** The code that a history is read with. */
export interface Interpreter {
  /** An empty machine. The one before it is no longer used. */
  emptyMachine(): Promise<StateMachine>;
  /** Called right after the command. Undefined if the machine took it for a repeat, and did nothing. */
  decode(command: Uint8Array): Decoded | undefined;
}

/** A member's directory, opened for reading its history. */
export interface Source {
  readonly view: DirectoryView;
  readonly identity: Identity;
  readonly registration: Registration;
  readonly bases: readonly Base[];
}

export async function openSource(host: StorageHost): Promise<Source> {
  const view = new DirectoryView(host);
  await view.refresh();
  const identity = view.names.includes(IDENTITY_FILE) ? await readIdentity(host) : undefined;
  if (!identity?.registration) throw noMemberIn(host.disk.location);
  return { view, identity, registration: identity.registration, bases: await basesIn(view) };
}

/** The oldest base from which the log goes on at this entry. */
export function baseFor({ bases, view }: Source, firstIndex: number): Base {
  const base = bases.find(({ index }) => index + 1 >= firstIndex);
  if (base) return base;
  const problem = `${view.host.disk.location} has no snapshot to replay its log from`;
  throw new QuorateError("COMPACTED", `${problem}. A member keeps one if it is told to retain its log.`);
}

/** A command of `defineMachine` is a name and a value. Any other is shown as its bytes. */
export function decodeNamed(command: Uint8Array): Decoded {
  try {
    const reader = new ByteReader(command);
    const decoded = { name: reader.text(), argument: decodeValue(reader) };
    reader.expectEnd();
    return decoded;
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    return decodeRaw(command);
  }
}

export function decodeRaw(command: Uint8Array): Decoded {
  return { name: "", argument: new Uint8Array(command) };
}

const batches = new WeakMap<Entry, ReturnType<typeof readBatch>>();

function batchOf(entry: Entry): ReturnType<typeof readBatch> {
  if (!batches.has(entry)) batches.set(entry, readBatch(entry.data));
  return batches.get(entry)!;
}

export function toLoggedCommand({ place, timeMs, entry, result }: Ran, decoded: Decoded): LoggedCommand {
  const failure = result instanceof Rejection ? result.error : result;
  const batch = place[1] === TIMERS ? undefined : batchOf(entry);
  const remote = batch?.commands[place[2] - 1]!.remote;
  const user = decoded.user === undefined ? undefined : { credential: decoded.user, name: "", address: "" };
  return {
    type: "command",
    index: formatPlace(place),
    time: new Date(timeMs),
    member: batch?.header.member,
    caller: remote?.caller.length ? decode(remoteCallerLayout, remote.caller) : user,
    isTimer: batch === undefined,
    name: decoded.name,
    argument: decoded.argument,
    error: isError(failure) ? messageOf(failure) : undefined,
  };
}
