import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Card, Empty } from "../components/parts.tsx";
import { formatCount, plural } from "../format.ts";
import { hrefOf } from "../route.ts";
import { type Page, readPage } from "./browse.ts";
import { type Bytes, preview, unescapeBytes } from "./bytes.ts";
import { Pager } from "./pager.tsx";
import { Problem } from "./problem.tsx";
import { hrefOfKey, type Scope } from "./scope.ts";
import { useLoad } from "./use-load.ts";

const REFRESH_MS = 1000;

interface Props {
  readonly scope: Scope;
  /** The scope and the search, which links keep. */
  readonly listing: Record<string, string>;
  readonly chosen: Bytes;
  /** Grows when the page has changed a key, or a search is repeated. */
  readonly reloads: number;
}

export function KeyList({ scope, listing, chosen, reloads }: Props): JSX.Element {
  const [starts, setStarts] = useState([scope.range.from]);
  const [start, needle] = [starts.at(-1)!, unescapeBytes(listing.contains ?? "")];
  const load = (signal: AbortSignal): Promise<Page> => readPage(scope.range, start, needle, signal);
  const { value: page, error, isLoading } = useLoad(load, [start, reloads], needle ? undefined : REFRESH_MS);
  const waiting = needle ? "Searching…" : "Loading…";
  const newKey = (
    <a class="button" href={hrefOf("data", { ...listing, new: "1" })}>
      New key
    </a>
  );
  return (
    <Card title="Keys" class="key-list" aside={newKey}>
      <Problem error={error} action={`read ${scope.description}`} />
      <ul key={start} class="keys-found">
        {page?.entries.map(({ key, lease, revision }) => (
          <li key={key}>
            <a href={hrefOfKey(key, listing)} aria-current={key === chosen}>
              <code>{preview(key)}</code>
              <span class="hint">
                {lease && "leased · "}rev {revision}
              </span>
            </a>
          </li>
        ))}
      </ul>
      {!page && isLoading && <Empty>{waiting}</Empty>}
      {page?.entries.length === 0 && <Empty>{page.next ? "No match so far." : "No keys here."}</Empty>}
      {page && (
        <Pager
          summary={isLoading && needle ? waiting : summaryOf(page, needle)}
          nextLabel={needle ? "Search on" : "Next"}
          onPrevious={starts.length > 1 && (() => setStarts(starts.slice(0, -1)))}
          onNext={!isLoading && !error && page.next !== undefined && (() => setStarts([...starts, page.next!]))}
        />
      )}
    </Card>
  );
}

function summaryOf({ entries, passed, total }: Page, needle: Bytes): string {
  const all = plural(total, "key");
  if (needle) return `Searched ${formatCount(passed)} of ${all}`;
  return entries.length === 0 ? all : `${formatCount(passed - entries.length + 1)}–${formatCount(passed)} of ${all}`;
}
