import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { preview } from "./bytes.ts";
import { Problem } from "./problem.tsx";
import { type Entry, readEarlier } from "./store.ts";
import { useLoad } from "./use-load.ts";

const STEP_VERSIONS = 20;

type Earlier = Awaited<ReturnType<typeof readEarlier>>;

interface Props {
  readonly latest: Entry;
  readonly shown: Entry;
  readonly onShow: (entry: Entry) => void;
}

export function History({ latest, shown, onShow }: Props): JSX.Element {
  const [wanted, setWanted] = useState(STEP_VERSIONS);
  // The past does not change, so a new version costs one read, not a whole list of them.
  const known = useRef(new Map<number, Earlier>());

  async function walk(signal: AbortSignal): Promise<{ versions: Entry[]; beyond: Earlier }> {
    const versions: Entry[] = [];
    let beyond: Earlier = latest;
    while (typeof beyond === "object" && versions.length < wanted) {
      signal.throwIfAborted();
      const entry: Entry = beyond;
      versions.push(entry);
      beyond = known.current.get(entry.revision) ?? (await readEarlier(entry));
    }
    known.current = new Map(versions.map(({ revision }, at) => [revision, versions[at + 1] ?? beyond]));
    return { versions, beyond };
  }

  const { value, error, isLoading } = useLoad(walk, [latest.revision, wanted]);
  return (
    <>
      <ol class="keys-found versions" aria-label="History">
        {value?.versions.map((entry) => (
          <li key={entry.revision}>
            <button type="button" aria-current={entry.revision === shown.revision} onClick={() => onShow(entry)}>
              <code>{preview(entry.value)}</code>
              <span class="hint">rev {entry.revision}</span>
            </button>
          </li>
        ))}
      </ol>
      <Problem error={error} action="read this key" />
      {value?.beyond === "compacted" && <p class="hint">Earlier versions have been compacted.</p>}
      {value?.beyond === "created" && <p class="hint">That is every version since the key was created.</p>}
      {typeof value?.beyond === "object" && (
        <button type="button" disabled={isLoading} onClick={() => setWanted(wanted + STEP_VERSIONS)}>
          Show earlier versions
        </button>
      )}
    </>
  );
}
