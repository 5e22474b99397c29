import type { JSX } from "preact";
import { messageOf } from "../../base/errors.ts";
import { isDenied, login, Refusal } from "../api.ts";
import { Notice } from "../components/parts.tsx";
import { sentence } from "../format.ts";

/** `action` follows "may not". */
export function explain(error: unknown, action: string): string {
  if (!isDenied(error)) return sentence(messageOf(error));
  return `Permission denied: ${login.peek()?.user ?? "this user"} may not ${action}.`;
}

/** A write that timed out or lost its connection may still have been applied. */
export function explainWrite(error: unknown, action: string): string {
  const isRefused = error instanceof Refusal && error.status < 500 && error.status !== 408;
  return explain(error, action) + (isRefused ? "" : " The change may or may not have been made. Trying again is safe.");
}

export function Problem({ error, action }: { error: unknown; action: string }): JSX.Element | undefined {
  return error === undefined ? undefined : <Notice tone="bad">{explain(error, action)}</Notice>;
}
