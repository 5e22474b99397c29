import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isDenied } from "../api.ts";
import { Card, Empty, Form } from "../components/parts.tsx";
import { hrefOf } from "../route.ts";
import { type Bytes, unescapeBytes } from "./bytes.ts";
import type { Draft } from "./editor.tsx";
import { Feed } from "./feed.tsx";
import { KeyCard, NewKeyCard } from "./key-card.tsx";
import { KeyList } from "./key-list.tsx";
import { LeaseList } from "./lease-list.tsx";
import { LockList } from "./lock-list.tsx";
import { explain } from "./problem.tsx";
import { readableScopes, type Scope, scopeOf } from "./scope.ts";
import { countRange } from "./store.ts";
import { useLoad } from "./use-load.ts";

const TABS = { keys: "Keys", leases: "Leases", locks: "Locks" };

type Drafts = ReadonlyMap<Bytes, Draft | undefined>;

export function DataView({ query }: { query: URLSearchParams }): JSX.Element {
  const [drafts, setDrafts] = useState<Drafts>(new Map());
  const tab = Object.keys(TABS).find((each) => each === query.get("tab")) ?? "keys";
  const lock = query.get("name") ?? "";
  return (
    <>
      <nav class="chips" aria-label="Kinds of data">
        {Object.entries(TABS).map(([each, title]) => (
          <a key={each} href={hrefOf("data", each === "keys" ? {} : { tab: each })} aria-current={each === tab}>
            {title}
          </a>
        ))}
      </nav>
      {tab === "keys" && <Keys query={query} drafts={drafts} setDrafts={setDrafts} />}
      {tab === "leases" && <LeaseList />}
      {tab === "locks" && <LockList key={lock} name={lock} />}
    </>
  );
}

function Keys(props: {
  query: URLSearchParams;
  drafts: Drafts;
  setDrafts: (change: (drafts: Drafts) => Drafts) => void;
}): JSX.Element {
  const { query, drafts, setDrafts } = props;
  const [reloads, setReloads] = useState(0);
  const { scope, readable, denial } = useAccess(scopeOf(query));
  const contains = query.get("contains") ?? "";
  const listing = { ...scope?.query, ...(contains && { contains }) };
  const listed = hrefOf("data", listing);
  const chosen: Bytes = unescapeBytes(query.get("key") ?? "");
  const isNew = !chosen && query.has("new");
  const reload = (): void => setReloads((count) => count + 1);
  const shared = { listing, onWrite: reload };
  return (
    <>
      <Search key={listed} scope={scope} contains={contains} onRepeat={reload} />
      {denial && (
        <p class="hint" role="alert">
          {denial}
        </p>
      )}
      {readable.length > 0 && (
        <nav class="chips" aria-label="What you may read">
          <span class="hint">You may read</span>
          {readable.map(({ label, query: its }) => (
            <a key={label} href={hrefOf("data", its)} aria-current={label === scope?.label}>
              {label}
            </a>
          ))}
        </nav>
      )}
      <div class="data">
        {scope ? (
          <KeyList key={listed} scope={scope} listing={listing} chosen={chosen} reloads={reloads} />
        ) : (
          <Card title="Keys">
            <Empty>None of your roles may read a key. Ask whoever runs the cluster for one that may.</Empty>
          </Card>
        )}
        <div class="column">
          {isNew && <NewKeyCard {...shared} />}
          {chosen && (
            <KeyCard
              key={chosen}
              {...shared}
              chosen={chosen}
              reloads={reloads}
              draft={drafts.get(chosen)}
              onDraft={(draft) => setDrafts((all) => new Map(all).set(chosen, draft))}
            />
          )}
          {scope && <Feed range={scope.range} />}
        </div>
      </div>
    </>
  );
}

/** A user who may not read what was asked for is shown the nearest thing that it may. */
function useAccess(asked: Scope): { scope: Scope | undefined; readable: Scope[]; denial?: string } {
  const { from, to } = asked.range;
  const { error, isLoading } = useLoad(() => countRange(asked.range), [from, to]);
  const { value: readable } = useLoad(readableScopes, [isDenied(error)]);
  if (isLoading || !isDenied(error) || !readable) return { scope: asked, readable: readable ?? [] };
  const scope = readable.find(({ range }) => range.from >= from) ?? readable[0];
  return { scope, readable, denial: explain(error, `read ${asked.description}`) };
}

function Search(props: { scope: Scope | undefined; contains: string; onRepeat: () => void }): JSX.Element {
  const { scope, contains, onRepeat } = props;
  const submit = (field: (name: string) => string): void => {
    if (field("prefix") === scope?.prefix && field("containing") === contains) return onRepeat();
    const within = field("prefix") === scope?.prefix ? scope.query : { prefix: field("prefix") };
    const filled = Object.entries({ ...within, contains: field("containing") }).filter(([, text]) => text);
    location.hash = hrefOf("data", Object.fromEntries(filled));
  };
  const field = (name: string, label: string, value: string): JSX.Element => (
    <input
      class="grow"
      name={name}
      aria-label={label}
      placeholder={label}
      autocapitalize="off"
      spellcheck={false}
      defaultValue={value}
    />
  );
  return (
    <Form class="row search" onSubmit={submit}>
      {field("prefix", "Prefix", scope?.prefix ?? "")}
      {field("containing", "Containing", contains)}
      <button type="submit">Search</button>
    </Form>
  );
}
