import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Card, Empty, Notice } from "../components/parts.tsx";
import { hrefOf } from "../route.ts";
import { type Bytes, escapeBytes, unescapeBytes } from "./bytes.ts";
import { DeleteDialog } from "./delete-dialog.tsx";
import { type Draft, draftOf, Editor } from "./editor.tsx";
import { History } from "./history.tsx";
import { Problem } from "./problem.tsx";
import { hrefOfKey } from "./scope.ts";
import { type Entry, refreshKey } from "./store.ts";
import { useLoad } from "./use-load.ts";
import { Value } from "./value.tsx";

const REFRESH_MS = 1000;

interface Shared {
  readonly listing: Record<string, string>;
  readonly onWrite: () => void;
}

interface Props extends Shared {
  readonly chosen: Bytes;
  readonly reloads: number;
  /** Kept by the view, so that a look at another key does not lose it. */
  readonly draft: Draft | undefined;
  readonly onDraft: (draft: Draft | undefined) => void;
}

export function KeyCard({ chosen, listing, reloads, draft, onDraft, onWrite }: Props): JSX.Element {
  const loaded = useLoad<Entry | undefined>((_, last) => refreshKey(chosen, last), [reloads], REFRESH_MS);
  const { value: entry, error, isLoading } = loaded;
  const [doomed, setDoomed] = useState<Entry>();
  const name = useRef<HTMLElement>(null);
  // On a narrow screen the card is above the list in which the key was picked.
  useLayoutEffect(() => {
    name.current!.parentElement!.scrollIntoView({ block: "nearest" });
  }, []);
  const finish = (): void => {
    onDraft(undefined);
    setDoomed(undefined);
    onWrite();
  };
  const actions = (
    <>
      {entry && !draft && (
        <>
          <button type="button" disabled={isLoading} onClick={() => onDraft(draftOf(entry))}>
            Edit
          </button>
          <button type="button" disabled={isLoading} onClick={() => setDoomed(entry)}>
            Delete
          </button>
        </>
      )}
      <a class="button" href={hrefOf("data", listing)}>
        Close
      </a>
    </>
  );
  return (
    <Card title="Key" class="chosen" aside={actions}>
      <code ref={name} class="key-name">
        {escapeBytes(chosen)}
      </code>
      <Problem error={error} action="read this key" />
      {draft && <Editor target={chosen} draft={draft} onChange={onDraft} onSaved={finish} onCancel={finish} />}
      {!draft && entry && <Versions latest={entry} />}
      {!draft && !entry && !error && <Empty>{isLoading ? "Loading…" : "This key does not exist."}</Empty>}
      {doomed && <DeleteDialog seen={doomed} onClose={finish} />}
    </Card>
  );
}

function Versions({ latest }: { latest: Entry }): JSX.Element {
  const [hasHistory, setHasHistory] = useState(false);
  const [earlier, setEarlier] = useState<Entry>();
  const shown = earlier ?? latest;
  const toggle = (): void => {
    setHasHistory(!hasHistory);
    setEarlier(undefined);
  };
  return (
    <>
      <p class="hint">
        Version {shown.version} · created at revision {shown.createRevision}
        {shown.version > 1 && ` · changed at ${shown.revision}`}
        {shown.lease && ` · on lease ${shown.lease}`}
      </p>
      {earlier && <Notice tone="info">This is an earlier version. Edit and Delete act on the latest.</Notice>}
      <Value bytes={shown.value} />
      <div class="row">
        <button type="button" onClick={toggle}>
          {hasHistory ? "Hide history" : "Show history"}
        </button>
      </div>
      {hasHistory && (
        <History
          latest={latest}
          shown={shown}
          onShow={(entry) => setEarlier(entry.revision === latest.revision ? undefined : entry)}
        />
      )}
    </>
  );
}

export function NewKeyCard({ listing, onWrite }: Shared): JSX.Element {
  const [name, setName] = useState(listing.prefix ?? "");
  const [draft, setDraft] = useState(draftOf(undefined));
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current!.focus(), []);
  const target = unescapeBytes(name);
  const show = (): void => {
    onWrite();
    location.hash = hrefOfKey(target, listing);
  };
  const cancel = (): void => void (location.hash = hrefOf("data", listing));
  return (
    <Card title="New key" class="chosen">
      <Editor target={target} draft={draft} onChange={setDraft} onSaved={show} onCancel={cancel}>
        <label class="field">
          Key
          <input
            ref={field}
            required
            autocapitalize="off"
            spellcheck={false}
            value={name}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
      </Editor>
    </Card>
  );
}
