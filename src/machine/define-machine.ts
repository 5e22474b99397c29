import { QuorateError } from "../base/errors.ts";
import type { CommandContext } from "./state-machine.ts";

/** Changes `state` in place. It must be synchronous, and depend on nothing but its three parameters. */
export type Handler<State> = {
  // As a method, it accepts any annotation on `argument`, and leaves an unannotated one `unknown`.
  handle(state: State, argument: unknown, context: CommandContext): unknown;
}["handle"];

export type Handlers<State> = Readonly<Record<string, Handler<State>>>;

export interface MachineDefinition<State extends object, Commands extends Handlers<State>> {
  /** The state before the first command. It must be the same on every member and every call. */
  readonly state: () => State;
  readonly commands: Commands;
}

/** The type of a handler's argument. */
export type ArgumentOf<Command> = Command extends (state: never, ...rest: infer Rest) => unknown
  ? Rest extends []
    ? undefined
    : Rest[0]
  : never;

/** Turns an async handler into a type error. */
type Synchronous<Commands> = {
  readonly [Name in keyof Commands]: Commands[Name] extends (...parameters: never) => PromiseLike<unknown>
    ? Commands[Name] extends (...parameters: never) => never
      ? unknown
      : "a handler cannot be async"
    : unknown;
};

/** Describes a state machine over plain data. One definition can serve any number of members. */
export function defineMachine<State extends object, Commands extends Handlers<State>>(
  definition: MachineDefinition<State, Commands> & { readonly commands: NoInfer<Synchronous<Commands>> },
): MachineDefinition<State, Commands> {
  checkDefinition(definition);
  return definition;
}

export function checkDefinition(definition: { readonly state: unknown; readonly commands: object }): void {
  if (typeof definition?.state !== "function")
    invalid("a machine needs `state`, a function that returns the first state");
  if (typeof definition.commands !== "object" || !definition.commands) invalid("a machine needs `commands`, an object");
  for (const [name, handler] of Object.entries(definition.commands)) {
    const subject = `command ${JSON.stringify(name)}`;
    if (typeof handler !== "function") invalid(`${subject} is not a function`);
    if (Object.prototype.toString.call(handler) !== "[object Function]") {
      invalid(`${subject} is async or a generator; a handler must finish before it returns`);
    }
    if (handler.length > 3) invalid(`${subject} takes too many parameters; a handler gets (state, argument, context)`);
  }
}

function invalid(message: string): never {
  throw new QuorateError("INVALID_ARGUMENT", message);
}
