import type { Position } from "../raft/entry.ts";
import { checkName, invalid } from "../runtime/settings.ts";
import { checkCount, LIMITS } from "./input.ts";

/** A member's log: where it ends or, for exact answers about every entry, the term of each entry from index 1. */
export type MemberLog =
  | { readonly name: string; readonly lastTerm: number; readonly lastIndex: number }
  | { readonly name: string; readonly terms: readonly number[] };

export interface KnownLog {
  readonly name: string;
  readonly last: Position;
  readonly terms: readonly number[] | undefined;
  /** The index at which each term ends, as far as is known. */
  readonly termEnds: ReadonlyMap<number, number>;
}

export function readLog(given: MemberLog): KnownLog {
  const name = checkName(given.name, "a member");
  const check = (value: unknown, what: string, least: number): number =>
    checkCount(value, `${what} of ${name}`, least, Number.MAX_SAFE_INTEGER - 1);
  if (!("terms" in given)) {
    const last = {
      term: check(given.lastTerm, "the last term", 0),
      index: check(given.lastIndex, "the last index", 0),
    };
    if ((last.term === 0) !== (last.index === 0))
      invalid(`${name}: only an empty log has term 0 or index 0, and it has both`);
    return { name, last, terms: undefined, termEnds: new Map([[last.term, last.index]]) };
  }
  const { terms } = given;
  checkCount(terms.length, `the number of entries of ${name}`, 0, LIMITS.logEntries);
  const termEnds = new Map<number, number>();
  for (const [before, term] of terms.entries()) {
    if (check(term, "each term", 1) < (terms[before - 1] ?? 0))
      invalid(`the terms of ${name} fall at index ${before + 1}, which no log's do`);
    termEnds.set(term, before + 1);
  }
  return { name, last: { term: terms.at(-1) ?? 0, index: terms.length }, terms, termEnds };
}

/** Two logs are certainly equal through index `atLeast`, and certainly differ after `atMost`. */
export function commonPrefix(a: KnownLog, b: KnownLog): { atLeast: number; atMost: number } {
  // All entries of a term come from one leader, so two logs with that term agree until it ends in either.
  let atLeast = 0;
  for (const [term, end] of a.termEnds) atLeast = Math.max(atLeast, Math.min(end, b.termEnds.get(term) ?? 0));
  const atMost = Math.min(mayShare(a, b), mayShare(b, a));
  if (atLeast > atMost) {
    invalid(
      `the logs of ${a.name} and ${b.name} cannot both exist: they share a term, yet differ at or before index ${atLeast}`,
    );
  }
  return { atLeast, atMost };
}

/** The longest prefix of `own` that `other` can hold. */
function mayShare(own: KnownLog, other: KnownLog): number {
  const { terms, last } = own;
  if (terms) {
    const mismatch = terms.findIndex((term, before) => !mayHold(other, { term, index: before + 1 }));
    return mismatch < 0 ? last.index : mismatch;
  }
  return last.index === 0 || mayHold(other, last) ? last.index : last.index - 1;
}

function mayHold({ terms, last }: KnownLog, { term, index }: Position): boolean {
  if (terms) return terms[index - 1] === term;
  return index === last.index ? term === last.term : index < last.index && term <= last.term;
}
