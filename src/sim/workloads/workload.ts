import type { ApplyContext, StateMachine } from "../../machine/state-machine.ts";
import type { Fail } from "../checks/violation.ts";
import type { Dice } from "../world/dice.ts";

/** A connection to one member. Its calls fail as real ones do, with a QuorateError that states the outcome. */
export interface Client<Machine extends StateMachine> {
  readonly dice: Dice;
  propose(command: Uint8Array, feature?: string): Promise<ReturnType<Machine["apply"]>>;
  /** Linearizable. */
  read<Value>(query: (machine: Machine) => Value): Promise<Value>;
  askLeader(request: Uint8Array): Promise<Uint8Array>;
  /** In simulated time. */
  sleep(delayMs: number): Promise<void>;
}

/** A machine, what clients do to it, and its own checks. One object serves one run. */
export interface Workload<Machine extends StateMachine = StateMachine> {
  /** Called for each start of a member, so this is also the place to subscribe to the machine. */
  createMachine(member: string): Machine;
  /** One client's visit. Many overlap. A QuorateError ends the visit; any other throw is a violation. */
  visit(client: Client<Machine>): Promise<unknown>;
  /** What must be equal on members that have applied the same commands. */
  stateOf(machine: Machine): unknown;
  /** How many commands lie between comparisons of the state. */
  readonly compareEvery: number;
  /** Whether each read is repeated on the other members, to find differences that `stateOf` cannot see. */
  readonly comparesReads?: boolean;
  /** Stands in for `machine.apply`, to check something around each command. */
  apply?(machine: Machine, command: Uint8Array, context: ApplyContext): unknown;
  /** Follows "command 12" in messages. */
  describe?(command: Uint8Array): string;
  /** Called once the cluster has recovered and every visit has ended. */
  finish?(): void;
}

export type WorkloadFactory<Machine extends StateMachine = StateMachine> = (fail: Fail) => Workload<Machine>;
