import type { JSX } from "preact";
import { Badge, Card, Empty, Form } from "../components/parts.tsx";
import { plural } from "../format.ts";
import { hrefOf } from "../route.ts";
import { preview, unescapeBytes } from "./bytes.ts";
import { findLocks, type Lock, readLock } from "./leases.ts";
import { Problem } from "./problem.tsx";
import { hrefOfKey } from "./scope.ts";
import { useLoad } from "./use-load.ts";

const REFRESH_MS = 1000;

/** The lock called `name`, or without one, all that can be found. */
export function LockList({ name }: { name: string }): JSX.Element {
  const lookUp: typeof findLocks = async () => ({ locks: [await readLock(unescapeBytes(name))], isPartial: false });
  const { value, error, isLoading } = useLoad(name ? lookUp : findLocks, [name], REFRESH_MS);
  return (
    <Card title="Locks and elections">
      <Form
        class="row search"
        onSubmit={(field) => (location.hash = hrefOf("data", { tab: "locks", name: field("name") }))}
      >
        <input class="grow" name="name" aria-label="Name" placeholder="Name" autocapitalize="off" defaultValue={name} />
        <button type="submit">Look up</button>
      </Form>
      <Problem error={error} action={name ? "read this lock" : "list leases; look a lock up by its name"} />
      {value?.locks.map((lock) => (
        <Queue key={lock.name} {...lock} />
      ))}
      {!value?.locks.length && !error && <Empty>{isLoading ? "Loading…" : "No lock or election was found."}</Empty>}
      {value?.isPartial && <p class="hint">There may be more than these. Look any other up by its name.</p>}
    </Card>
  );
}

function Queue({ name, entries, count }: Lock): JSX.Element {
  return (
    <div class="lock">
      <code class="key-name">{preview(name)}</code>
      <ol>
        {entries.map(({ key, value, createRevision }, place) => (
          <li key={key} class="row">
            <Badge tone={place === 0 ? "good" : "quiet"}>{place === 0 ? "holder" : `waiter ${place}`}</Badge>
            <a href={hrefOfKey(key)}>
              <code>{preview(key)}</code>
            </a>
            {value && <span>{preview(value, 80)}</span>}
            <span class="hint">queued at rev {createRevision}</span>
          </li>
        ))}
      </ol>
      <p class="hint">{remarkOn(count, entries.length)}</p>
    </div>
  );
}

function remarkOn(count: number, shown: number): string {
  if (count === 0) return "Nobody holds it.";
  if (shown === 0) return `There are ${plural(count, "key")} under this name, too many to show as a queue.`;
  return count > shown ? `and ${plural(count - shown, "more waiter")}` : "";
}
