import { signal } from "@preact/signals";

export interface Route {
  readonly view: string;
  readonly query: URLSearchParams;
  /** Differs for each navigation, even to the same address. */
  readonly visit: number;
}

let visits = 0;

function currentRoute(): Route {
  const [, view = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { view, query: new URLSearchParams(query), visit: ++visits };
}

/** Routes live in the fragment, so that the page works as static files. */
export const route = signal(currentRoute());
addEventListener("hashchange", () => (route.value = currentRoute()));

export function hrefOf(view: string, query: Record<string, string> = {}): string {
  const search = new URLSearchParams(query).toString();
  return `#/${view}${search && `?${search}`}`;
}

/** Keeps the address true to what a view shows, without starting the view afresh. */
export function rememberInUrl(view: string, query: Record<string, string>): void {
  history.replaceState(null, "", hrefOf(view, query));
}
