import { QuorateError } from "../../base/errors.ts";
import { checkLinearizable, type Model, type Operation } from "./linearizability.ts";
import type { Fail } from "./violation.ts";

/** Calls as their clients saw them, knowing nothing of the cluster's insides. */
export class History<Input, Output> {
  readonly #operations = new Set<{
    -readonly [Field in keyof Operation<Input, Output>]: Operation<Input, Output>[Field];
  }>();
  #clock = 0;

  /** A call that `changes` nothing is forgotten when it fails. */
  async record(input: Input, changes: boolean, call: () => Promise<Output>): Promise<Output> {
    const operation = { input, calledAt: ++this.#clock, answer: undefined as Operation<Input, Output>["answer"] };
    this.#operations.add(operation);
    try {
      const output = await call();
      operation.answer = { output, at: ++this.#clock };
      return output;
    } catch (error) {
      if (!changes || (error instanceof QuorateError && error.outcome === "not-applied")) {
        this.#operations.delete(operation);
      }
      throw error;
    }
  }

  toJSON(): unknown {
    return [...this.#operations];
  }

  check<State>(model: Model<State, Input, Output>, fail: Fail): void {
    const found = checkLinearizable(model, [...this.#operations]);
    if (found.verdict === "undecided") fail("linearizability", "the history is too tangled to check");
    if (found.verdict !== "violation") return;
    const { input, answer } = found.operation;
    const call = `${JSON.stringify(input)} returning ${JSON.stringify(answer!.output)}`;
    fail("linearizability", `no order of the calls explains ${call}`);
  }
}
