import type { Fail } from "./violation.ts";

/** Once a revocation is acknowledged, its user writes nothing more and sees no later write. Rights are never given back. */
export class RevocationCheck {
  readonly #fail: Fail;
  /** For each user, how many writes had begun when the revocation was acknowledged. */
  readonly #revokedAfter = new Map<string, number>();
  #writes = 0;

  constructor(fail: Fail) {
    this.#fail = fail;
  }

  /** Numbers a write that is about to be sent. */
  beginWrite(): number {
    return ++this.#writes;
  }

  revoked(user: string): void {
    if (!this.#revokedAfter.has(user)) this.#revokedAfter.set(user, this.#writes);
  }

  wrote(user: string, write: number): void {
    if (this.#isLate(user, write)) this.#fail("auth", `${user} made write ${write} after the revocation`);
  }

  saw(user: string, write: number): void {
    if (this.#isLate(user, write))
      this.#fail("auth", `${user} was shown write ${write}, which came after the revocation`);
  }

  #isLate(user: string, write: number): boolean {
    return write > (this.#revokedAfter.get(user) ?? Infinity);
  }
}
