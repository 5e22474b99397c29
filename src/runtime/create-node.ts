import { ByteWriter } from "../base/bytes.ts";
import { QuorateError } from "../base/errors.ts";
import { LatestValues, type Subscribe } from "../base/latest-values.ts";
import { valueFromBytes } from "../machine/codec.ts";
import {
  CREATE,
  type Handlers,
  type MachineDefinition,
  type Queries,
  type StoreDefinition,
} from "../machine/define-machine.ts";
import { isOnDisk } from "../machine/on-disk-machine.ts";
import { PlainMachine } from "../machine/plain-machine.ts";
import { Rejection } from "../machine/rejection.ts";
import type { StateMachine } from "../machine/state-machine.ts";
import { TypedMachine } from "../machine/typed-machine.ts";
import type { BaseNode, CallOptions, NodeEvents, RawNode, TypedNode } from "./api.ts";
import { transferLeadership } from "./cluster/transfer-leadership.ts";
import { Emitter } from "./events.ts";
import type { LocalMember } from "./local-member.ts";
import { invalid } from "./settings.ts";
import { streamBackup, takeSnapshot } from "./snapshots/backup.ts";
import { resetClock } from "./time/reset-clock.ts";
import { TypedCalls, withoutDefaultTimeout } from "./typed-calls.ts";

/** Requests travel beside the heartbeats, which must not wait long. */
const MAX_REQUEST_BYTES = 1024 * 1024;
const EVENTS: Record<keyof NodeEvents<never>, true> = {
  applied: true,
  restored: true,
  role: true,
  leader: true,
  members: true,
  disk: true,
};

/** The StateMachine that a member runs for what the user passed as `machine`. */
export function toStateMachine(machine: object, hasFiles = true): StateMachine {
  if (typeof machine !== "object" || machine === null)
    invalid("`machine` must come from defineMachine, or be a StateMachine");
  if (CREATE in machine) return (machine as StoreDefinition<unknown, object, object>)[CREATE](hasFiles);
  if (!("apply" in machine)) return new PlainMachine(machine as MachineDefinition<object, Handlers<object>>);
  const onDisk = isOnDisk(machine as StateMachine) ? ["open", "commit", "sync", "close"] : [];
  for (const method of ["apply", "snapshot", "restore", ...onDisk]) {
    if (typeof Reflect.get(machine, method) !== "function") invalid(`a StateMachine needs the method ${method}`);
  }
  return machine as StateMachine;
}

/** A member of any typed machine. */
export type AnyTypedNode = TypedNode<unknown, Handlers<never>, Queries<unknown>>;

/** The public face of a running member. */
export function createNode(
  member: LocalMember,
  machine: StateMachine,
  calls: TypedCalls | undefined = typedCallsOf(member, machine),
): AnyTypedNode | RawNode<StateMachine> {
  return calls ? createTypedNode(member, calls) : createRawNode(member, machine);
}

export function typedCallsOf(member: LocalMember, machine: StateMachine): TypedCalls | undefined {
  return machine instanceof TypedMachine ? new TypedCalls(member, machine) : undefined;
}

export function createTypedNode(member: LocalMember, calls: TypedCalls): AnyTypedNode {
  const { machine } = calls;
  const base = createBaseNode(member, (index, command, result) => ({
    index,
    ...calls.decode(command),
    result: result instanceof Rejection ? undefined : result,
    error: result instanceof Rejection ? result.error : undefined,
  }));
  const watch = (name: string, argument: unknown, options: CallOptions | undefined): LatestValues<unknown> => {
    const subscribe: Subscribe = (listener) => calls.watch(name, argument, listener, withoutDefaultTimeout(options));
    return new LatestValues(subscribe, valueFromBytes, options?.signal);
  };
  return Object.assign(base, {
    commands: byName(machine.commands, calls.command.bind(calls)),
    queries: byName(machine.queries, calls.query.bind(calls)),
    watch: byName(machine.queries, watch),
    read: (query, options) => refusalOf(query) ?? member.read(() => machine.query(query), options),
    waitFor: (predicate, options) => calls.waitFor(predicate, options) as Promise<never>,
  } satisfies Omit<AnyTypedNode, keyof BaseNode<never>>);
}

export function byName<Options, Returned>(
  targets: ReadonlyMap<string, unknown>,
  call: (name: string, argument: unknown, options: Options | undefined) => Returned,
): Record<string, (argument?: unknown, options?: Options) => Returned> {
  const callerOf = (name: string) => (argument?: unknown, options?: Options) => call(name, argument, options);
  return Object.fromEntries(Array.from(targets.keys(), (name) => [name, callerOf(name)]));
}

export function createRawNode(member: LocalMember, machine: StateMachine): RawNode<StateMachine> {
  const writer = new ByteWriter(64 * 1024);
  const notBytes = (): QuorateError =>
    new QuorateError("INVALID_ARGUMENT", "a command or request must be a Uint8Array");
  const base = createBaseNode(member, (index, command) => ({ index, command: new Uint8Array(command) }));
  return Object.assign(base, {
    // A copy, since it may be sent again after the caller has reused its buffer.
    propose: (command, options) =>
      command instanceof Uint8Array
        ? member.propose(writer.raw(command).finish(), options?.feature, options)
        : Promise.reject(notBytes()),
    read: (query, options) => refusalOf(query) ?? member.read(() => query(machine), options),
    async askLeader(request, options) {
      if (!(request instanceof Uint8Array)) throw notBytes();
      if (request.length > MAX_REQUEST_BYTES) {
        throw new QuorateError("TOO_LARGE", `a request to the leader may be ${MAX_REQUEST_BYTES} bytes at most`);
      }
      const reply = await member.ask({ type: "machine", request: writer.raw(request).finish() }, options);
      if (reply.type === "answer") return reply.answer;
      throw new QuorateError("COMMAND_FAILED", reply.type === "failed" ? reply.message : "the leader gave no answer");
    },
  } satisfies Omit<RawNode<StateMachine>, keyof BaseNode<never>>);
}

function refusalOf(query: unknown): Promise<never> | undefined {
  if (typeof query === "function") return undefined;
  return Promise.reject(
    new QuorateError("INVALID_ARGUMENT", "read takes a function, as in read((state) => state.count)"),
  );
}

function createBaseNode<Applied>(
  member: LocalMember,
  describe: (index: number, command: Uint8Array, result: unknown) => Applied,
): BaseNode<Applied> {
  const { changes, replica, settings } = member;
  const commands = new Emitter<{ applied: Applied }>(settings.logger);
  const onApplied = (listener: (applied: Applied) => void): (() => void) => {
    const unsubscribe = commands.on("applied", listener);
    replica.onApplied = (index, command, result) => commands.emit("applied", describe(index, command, result));
    return () => {
      unsubscribe();
      if (!commands.has("applied")) replica.onApplied = undefined;
    };
  };
  return {
    id: settings.name,
    endpoints: [],
    members: {
      list: (options) => changes.list(options),
      add: (id, address, options) => changes.add(id, address, options),
      remove: (id, options) => changes.remove(id, options),
      promote: (id, options) => changes.promote(id, options),
      setAddress: (id, address, options) => changes.setAddress(id, address, options),
      replace: (change, options) => changes.replace(change, options),
    },
    stopped: member.stopped,
    get term() {
      return member.engine?.raft.term ?? 0;
    },
    get isReadable() {
      return member.isReadable;
    },
    get clusterTimeMs() {
      return member.engine?.clusterTimeMs ?? member.host.clock.wallMs();
    },
    status: () => member.status(),
    on(event, listener) {
      if (!Object.hasOwn(EVENTS, event))
        invalid(`there is no event ${JSON.stringify(event)}; there are ${Object.keys(EVENTS).join(", ")}`);
      return event === "applied" ? onApplied(listener as never) : member.events.on(event as never, listener);
    },
    transferLeadership: (to, options) => transferLeadership(member, to, options),
    resetClock: (options) => resetClock(member, options),
    whileLeader: (task) => member.leaderTasks.add(task),
    keepAlive: () => member.engine?.sendHeartbeats(),
    snapshot: (options) => takeSnapshot(member, options),
    backup: (options) => streamBackup(member, options),
    close: () => member.close(),
  };
}
