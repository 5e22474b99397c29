import type { QuorateError } from "../base/errors.ts";

/** A result of `apply` that fails the caller's promise and leaves the member running. */
export class Rejection {
  readonly error: QuorateError;

  constructor(error: QuorateError) {
    this.error = error;
  }
}
