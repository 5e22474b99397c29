import { ByteReader, ByteWriter, concat } from "../base/bytes.ts";
import { messageOf, QuorateError } from "../base/errors.ts";
import { copyValue, valueFromBytes, valueToBytes } from "./codec.ts";
import { decodeValue } from "./decode-value.ts";
import { checkDefinition, type Handler, type Handlers, type MachineDefinition } from "./define-machine.ts";
import { encodeValue } from "./encode-value.ts";
import { type DeepReadonly, readOnlyView } from "./read-only-view.ts";
import { Rejection } from "./rejection.ts";
import type { ApplyContext, Snapshot, StateMachine } from "./state-machine.ts";

const CHUNK_BYTES = 1024 * 1024;
const EARLY_CHECKS_UNTIL = 256;

/** A snapshot's first chunk. The encoded state follows. */
interface Preface {
  /** The fields of `state()` in the code that wrote it. */
  readonly fields: readonly string[];
  /** The commands that have shaped the state. */
  readonly commands: readonly string[];
}

/** Runs a `defineMachine` definition as a StateMachine. A command is its name, then its encoded argument. */
export class PlainMachine<State extends object> implements StateMachine {
  readonly features: readonly string[];
  readonly #definition: MachineDefinition<State, Handlers<State>>;
  readonly #handlers: ReadonlyMap<string, Handler<State>>;
  readonly #writer = new ByteWriter(16 * 1024);
  readonly #initialFields: readonly string[];
  #usedCommands = new Set<string>();
  #state: State;
  #hasSnapshot = false;

  constructor(definition: MachineDefinition<State, Handlers<State>>) {
    checkDefinition(definition);
    this.#definition = definition;
    this.#handlers = new Map(Object.entries(definition.commands));
    this.features = [...this.#handlers.keys()];
    this.#state = this.#initialState();
    this.#initialFields = Object.keys(this.#state);
  }

  encodeCommand(name: string, argument: unknown): Uint8Array {
    encodeValue(this.#writer.text(name), argument, "the argument");
    return this.#writer.finish();
  }

  decodeCommand(command: Uint8Array): { name: string; argument: unknown } {
    const reader = new ByteReader(command);
    return { name: reader.text(), argument: decodeValue(reader) };
  }

  apply(command: Uint8Array, context: ApplyContext): unknown {
    const { name, argument } = this.decodeCommand(command);
    const handler = this.#handlers.get(name);
    if (!handler) {
      const problem = `the log holds command ${JSON.stringify(name)}, which this member's machine lacks`;
      throw new QuorateError("UNKNOWN_COMMAND", `${problem}. Skipping it would fork the state; start newer code.`);
    }
    this.#usedCommands.add(name);
    let result: unknown;
    try {
      result = handler(this.#state, argument, context);
    } catch (thrown) {
      const cause = detach(thrown);
      return new Rejection(new QuorateError("COMMAND_FAILED", messageOf(thrown), { outcome: "applied", cause }));
    }
    // The runtime stops the member for this.
    if (result instanceof Promise) return result;
    this.#checkStateEarly(context.index);
    if (!context.resultWanted) return undefined;
    try {
      return copyValue(result, "the result");
    } catch (cause) {
      return new Rejection(new QuorateError("UNENCODABLE", messageOf(cause), { outcome: "applied" }));
    }
  }

  query<Value>(query: (state: DeepReadonly<State>) => Value): Value {
    return copyValue(query(readOnlyView(this.#state)), "the result of the read");
  }

  snapshot(): Snapshot {
    this.#hasSnapshot = true;
    const preface: Preface = { fields: this.#initialFields, commands: [...this.#usedCommands] };
    const state = valueToBytes(this.#state, "the state");
    return {
      *chunks() {
        yield valueToBytes(preface, "the preface");
        for (let at = 0; at < state.length; at += CHUNK_BYTES) yield state.subarray(at, at + CHUNK_BYTES);
      },
    };
  }

  async restore(chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const pieces: Uint8Array[] = [];
    for await (const chunk of chunks) pieces.push(chunk);
    const { fields, commands } = valueFromBytes(pieces.shift()!) as Preface;
    // Older code would misread what a newer command did to the state, and part ways with the other members.
    const unknown = commands.find((name) => !this.#handlers.has(name));
    if (unknown !== undefined) {
      const problem = `the state was shaped by command ${JSON.stringify(unknown)}, which this member's machine lacks`;
      throw new QuorateError("UNKNOWN_COMMAND", `${problem}. Start newer code, or if it was retired, keep its name.`);
    }
    const state = valueFromBytes(concat(pieces)) as Record<string, unknown>;
    // A member that replays the log from the start has the fields that newer code added to `state()`. So must this.
    for (const [field, value] of Object.entries(this.#initialState())) {
      if (!fields.includes(field) && !Object.hasOwn(state, field)) state[field] = value;
    }
    this.#state = state as State;
    this.#usedCommands = new Set(commands);
    this.#hasSnapshot = true;
  }

  /** Otherwise a handler that stores a class instance would pass every test and fail at the first real snapshot. */
  #checkStateEarly(index: number): void {
    if (index > EARLY_CHECKS_UNTIL || this.#hasSnapshot) return;
    const isPowerOfTwo = (index & (index - 1)) === 0;
    if (isPowerOfTwo) valueToBytes(this.#state, "the state");
  }

  /** A copy, because members in one process must not share an object that `state()` happens to reuse. */
  #initialState(): State {
    const state = copyValue(this.#definition.state(), "the state");
    if (typeof state === "object" && state !== null) return state;
    throw new QuorateError(
      "INVALID_ARGUMENT",
      "`state` must return an object, so that handlers can change it in place",
    );
  }
}

/** What a handler throws may point into the state, which its caller must not reach. An error keeps its class. */
function detach(thrown: unknown, errors = new Set<Error>()): unknown {
  if (thrown instanceof Error) {
    if (errors.has(thrown)) return thrown;
    errors.add(thrown);
    for (const name of Object.getOwnPropertyNames(thrown)) {
      const { value } = Object.getOwnPropertyDescriptor(thrown, name)!;
      if (typeof value === "object") Reflect.set(thrown, name, detach(value, errors));
    }
    return thrown;
  }
  try {
    return copyValue(thrown, "it");
  } catch {
    return undefined;
  }
}
