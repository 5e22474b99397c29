import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

/** Browsers limit how often a page may change its address. */
const SETTLE_MS = 150;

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
export function useAddress(href: string): void {
  const { visit } = route.peek();
  useLayoutEffect(() => {
    const before = location.hash;
    // The user may have followed a link whose event is still to come.
    const timer = setTimeout(() => location.hash === before && history.replaceState(null, "", href), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [href, visit]);
}
