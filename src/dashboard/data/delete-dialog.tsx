import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { needsLogin } from "../api.ts";
import { Notice } from "../components/parts.tsx";
import { escapeBytes } from "./bytes.ts";
import { explainWrite } from "./problem.tsx";
import { deleteKey, type Entry } from "./store.ts";

export function DeleteDialog({ seen, onClose }: { seen: Entry; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [problem, setProblem] = useState<string>();
  const [canDelete, setCanDelete] = useState(true);
  const isLocked = needsLogin.value;
  // An open dialog would block the login form.
  useLayoutEffect(() => (isLocked ? dialog.current!.close() : dialog.current!.showModal()), [isLocked]);

  async function remove(): Promise<void> {
    setCanDelete(false);
    try {
      const conflict = await deleteKey(seen);
      if (conflict?.theirs) setProblem("Nothing was deleted: the key has changed meanwhile. Look at it again first.");
      else dialog.current?.close();
    } catch (error) {
      setProblem(explainWrite(error, "delete this key"));
      setCanDelete(true);
    }
  }

  return (
    <dialog ref={dialog} class="card" aria-label="Delete this key?" onClose={onClose}>
      <h2>Delete this key?</h2>
      <code class="key-name">{escapeBytes(seen.key)}</code>
      <p class="hint">It is deleted only if it is still as you saw it, at revision {seen.revision}.</p>
      {problem && <Notice tone="bad">{problem}</Notice>}
      <div class="row">
        <button type="button" onClick={() => dialog.current!.close()}>
          Cancel
        </button>
        <button type="button" class="danger" disabled={!canDelete} onClick={() => void remove()}>
          Delete
        </button>
      </div>
    </dialog>
  );
}
