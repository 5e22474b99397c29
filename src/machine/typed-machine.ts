import { ByteReader, ByteWriter } from "../base/bytes.ts";
import { hasCode, messageOf, QuorateError, Refusal } from "../base/errors.ts";
import { withAmbient } from "./ambient.ts";
import { copyValue, valueFromBytes, valueToBytes } from "./codec.ts";
import type { Declared, HandlerContext } from "./command.ts";
import { decodeValue } from "./decode-value.ts";
import { type Dependent, Dependents } from "./dependents.ts";
import { encodeValue } from "./encode-value.ts";
import { checkNow, Context } from "./handler-context.ts";
import { CAUSES, Rejection } from "./rejection.ts";
import type { Schema } from "./schema.ts";
import type { ApplyContext, Snapshot, StateMachine } from "./state-machine.ts";
import { detach, type ErrorClass, ErrorClasses, isExhaustion, isUnexpected } from "./thrown.ts";

/** The parts that every kind of typed definition has. */
export interface TypedDefinition {
  readonly commands: object;
  readonly queries?: object | undefined;
  readonly errorClasses?: readonly ErrorClass[] | undefined;
}

/** A command or a query, by its name. */
export interface Named {
  readonly name: string;
  readonly input: Schema | undefined;
  /** Remote callers must not reach it. */
  readonly isInternal: boolean;
}

export interface NamedCommand<State> extends Named {
  readonly run: (state: State, argument: unknown, context: HandlerContext) => unknown;
  readonly context: Context;
}

export interface NamedQuery<View> extends Named {
  readonly run: (view: View, argument: unknown) => unknown;
}

/**
 * Runs named handlers as a StateMachine. A command is its name, then its encoded argument. A subclass supplies the store:
 * commands get it as `State`, and reads as `View`.
 */
export abstract class TypedMachine<State = unknown, View = unknown> implements StateMachine {
  readonly features: readonly string[];
  readonly commands: ReadonlyMap<string, NamedCommand<State>>;
  readonly queries: ReadonlyMap<string, NamedQuery<View>>;
  /** The subclass adds what a live query reads, and reports what a command or a restore has changed. */
  readonly dependents = new Dependents();
  readonly [CAUSES]: ErrorClasses;
  /** The commands that have shaped the state or have been scheduled. The subclass keeps them in its snapshots. */
  protected usedCommands = new Set<string>();
  readonly #writer = new ByteWriter(64 * 1024);

  constructor({ commands, queries = {}, errorClasses = [] }: TypedDefinition) {
    const encode = (name: string, argument: unknown): Uint8Array => this.#encodeScheduled(name, argument);
    this.commands = byName(commands, (run: NamedCommand<State>["run"], declared) => ({
      run,
      context: new Context(declared?.errors ?? {}, encode),
    }));
    this.queries = byName(queries, (run: NamedQuery<View>["run"]) => ({ run }));
    this.features = [...this.commands.keys()];
    this[CAUSES] = new ErrorClasses([Refusal, ...errorClasses]);
  }

  abstract snapshot(): Snapshot;

  abstract restore(chunks: AsyncIterable<Uint8Array>): Promise<void>;

  /** Begins a command, which ends with `keep` or `abort`. A throw stops the member. */
  protected abstract begin(context: ApplyContext): State;

  /** A throw fails the command, and `abort` follows. */
  protected abstract keep(): void;

  /** Undoes the command. A throw stops the member. */
  protected abstract abort(thrown: unknown): void;

  /**
   * Runs `query`, which must not be able to change the state. If there is a `dependent`, notes what was read for it. A
   * machine that is attached to a member may throw a `Postponed`.
   */
  protected abstract read<Value>(query: (view: View) => Value, dependent: Dependent | undefined): Value;

  encodeCommand(name: string, argument: unknown): Uint8Array {
    encodeValue(this.#writer.text(name), argument, "the argument");
    return this.#writer.finish();
  }

  decodeCommand(command: Uint8Array): { name: string; argument: unknown } {
    const reader = new ByteReader(command);
    return { name: reader.text(), argument: decodeValue(reader) };
  }

  apply(bytes: Uint8Array, context: ApplyContext): unknown {
    const { name, argument } = this.decodeCommand(bytes);
    const command = this.commands.get(name);
    if (!command) {
      const problem = `the log holds command ${JSON.stringify(name)}, which this member's machine lacks`;
      throw new QuorateError("UNKNOWN_COMMAND", `${problem}. Skipping it would fork the state; start newer code.`);
    }
    this.usedCommands.add(name);
    command.context.enter(context);
    const result = this.run(command, argument, context);
    command.context.leave();
    // In format 1, where it cannot be undone, the runtime stops the member for a promise.
    if (result instanceof Promise || result instanceof Rejection) return result;
    if (!context.resultWanted) return undefined;
    if (context.resultBorrowed) return result;
    try {
      return copyValue(result, "the result");
    } catch (cause) {
      return new Rejection(new QuorateError("UNENCODABLE", messageOf(cause), { outcome: "applied" }));
    }
  }

  /** Returns a copy of what `query` returns. */
  query<Value>(query: (view: View) => Value): Value {
    return this.read(
      (view) =>
        copyValue(
          withAmbient(undefined, () => query(view)),
          READ_RESULT,
        ),
      undefined,
    );
  }

  /** Returns the result encoded. `dependent` is told when it may have changed. */
  queryBytes(query: (view: View) => unknown, dependent?: Dependent): Uint8Array {
    return this.read(
      (view) =>
        valueToBytes(
          withAmbient(undefined, () => query(view)),
          READ_RESULT,
        ),
      dependent,
    );
  }

  /** Runs one command atomically. Returns its result, or a Rejection. */
  protected run(command: NamedCommand<State>, argument: unknown, context: ApplyContext): unknown {
    const state = this.begin(context);
    try {
      const result = withAmbient(context, () => command.run(state, argument, command.context));
      if (result instanceof Promise) refusePromise(result);
      // Returning it in place of throwing it would otherwise commit what was meant to be refused.
      if (result instanceof Refusal) throw result;
      command.context.checkNoErrorWasMade();
      this.keep();
      return result;
    } catch (thrown) {
      // Another member may have had enough, so this is no refusal. It stops the member.
      if (isExhaustion(thrown)) throw thrown;
      const rejection = hasCode(thrown, "UNENCODABLE")
        ? new Rejection(new QuorateError("UNENCODABLE", messageOf(thrown), { outcome: "applied" }), true)
        : rejectionFor(typeof thrown === "function" ? new TypeError(NOT_CALLED) : thrown);
      this.abort(thrown);
      context.timers.undo();
      return rejection;
    }
  }

  /** Older code would misread what a newer command did to the state, and part ways with the other members. */
  protected requireCommands(used: readonly string[]): void {
    const unknown = used.find((name) => !this.commands.has(name));
    if (unknown === undefined) return;
    const problem = `the state was shaped by command ${JSON.stringify(unknown)}, which this member's machine lacks`;
    throw new QuorateError("UNKNOWN_COMMAND", `${problem}. Start newer code, or if it was retired, keep its name.`);
  }

  #encodeScheduled(name: string, argument: unknown): Uint8Array {
    const command = this.commands.get(name);
    if (!command) throw new TypeError(`cannot schedule ${JSON.stringify(name)}: the machine has no such command`);
    const subject = `the input of scheduled command ${JSON.stringify(name)}`;
    this.usedCommands.add(name);
    // A schema may not see through the state's proxies.
    const checked = command.input && checkNow(command.input, valueFromBytes(valueToBytes(argument, subject)), subject);
    return this.encodeCommand(name, command.input ? checked : argument);
  }
}

const NOT_CALLED = "the handler threw a function; call it, as in `throw context.errors.NAME()`";
const READ_RESULT = "the result of the read";

function byName<Run, Parts>(
  handlers: object,
  partsOf: (run: Run, declared: Declared["declared"] | undefined) => Parts,
): Map<string, Named & Parts> {
  return new Map(
    Object.entries(handlers).map(([name, run]: [string, Run & Partial<Declared>]) => {
      const { declared } = run;
      return [
        name,
        { name, input: declared?.input, isInternal: declared?.internal ?? false, ...partsOf(run, declared) },
      ];
    }),
  );
}

function refusePromise(promise: Promise<unknown>): never {
  // Whatever it still tries to do to the state is refused, which must not end the process.
  promise.catch(() => {});
  throw new QuorateError("UNENCODABLE", "the result is a promise; a handler must finish before it returns");
}

export function rejectionFor(thrown: unknown): Rejection {
  const error = new QuorateError("COMMAND_FAILED", messageOf(thrown), { outcome: "applied", cause: detach(thrown) });
  return new Rejection(error, isUnexpected(thrown));
}
