import type { Fail } from "./violation.ts";

/** One event in a key-value store. */
export interface Change {
  readonly revision: number;
  readonly key: string;
  /** Null for a deletion. */
  readonly value: string | null;
}

/** A key-value store's whole history, held against the writes that clients were told of. No value may be sent twice. */
export class Timeline {
  readonly changes: Change[] = [];
  /** The keys as of `revision`. */
  readonly state: Map<string, string>;
  revision: number;
  readonly #fail: Fail;
  readonly #acknowledged: Change[] = [];

  constructor(fail: Fail, revision = 1, state: Iterable<readonly [string, string]> = []) {
    this.#fail = fail;
    this.revision = revision;
    this.state = new Map(state);
  }

  append(change: Change): void {
    const { revision, key, value } = change;
    if (revision !== this.revision && revision !== this.revision + 1) {
      this.#fail("revisions", `the history goes from revision ${this.revision} to ${revision}`);
    }
    this.revision = revision;
    this.changes.push(change);
    if (value === null) this.state.delete(key);
    else this.state.set(key, value);
  }

  /** A client was told that it had made this change. */
  acknowledge(change: Change): void {
    this.#acknowledged.push(change);
  }

  /** `stored` is what a member holds at `revision`. */
  checkState(member: string, stored: ReadonlyMap<string, string>): void {
    const key = [...this.state.keys(), ...stored.keys()].find((each) => stored.get(each) !== this.state.get(each));
    if (key === undefined) return;
    const [found, due] = [stored.get(key) ?? "nothing", this.state.get(key) ?? "nothing"];
    this.#fail("nothing-lost", `${member} has ${found} in ${key} at revision ${this.revision}, and not ${due}`);
  }

  check(): void {
    const happened = new Set(this.changes.map(describeChange));
    const lost = this.#acknowledged.find((change) => !happened.has(describeChange(change)));
    if (lost) this.#fail("nothing-lost", `${describeChange(lost)} was acknowledged, and is not in the history`);
    const revisions = new Map<string, number>();
    for (const change of this.changes) {
      const { value, revision } = change;
      if (!value) continue;
      const first = revisions.get(value) ?? revision;
      if (first !== revision) return this.#fail("exactly-once", `${describeChange(change)} repeats revision ${first}`);
      revisions.set(value, revision);
    }
  }

  toJSON(): unknown {
    return { changes: this.changes, acknowledged: this.#acknowledged };
  }
}

export function describeChange({ revision, key, value }: Change): string {
  return `${value === null ? `the deletion of ${key}` : `${key}=${value}`} at revision ${revision}`;
}
