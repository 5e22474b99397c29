import { invalid } from "./options.ts";

const MAX_ENDPOINTS = 64;
const DEFAULT_PORT = 2379;

/** Turns endpoints as people write them into distinct origins, such as `http://10.0.0.1:2379`. */
export function toOrigins(endpoints: string | readonly string[], hasTls: boolean): string[] {
  const lists: unknown[] = [endpoints].flat();
  if (!lists.every((list) => typeof list === "string"))
    throw invalid("`endpoints` must be a string or a list of strings");
  const words = lists.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);
  if (words.length === 0) throw invalid("the list of endpoints is empty");
  if (words.length > MAX_ENDPOINTS) throw invalid(`give ${MAX_ENDPOINTS} endpoints at most`);
  // A password must not go out in the clear because one endpoint of several lacks its scheme.
  const scheme = hasTls || words.some((word) => /^https:/i.test(word)) ? "https" : "http";
  return [...new Set(words.map((word) => originOf(word, scheme)))];
}

function originOf(endpoint: string, scheme: string): string {
  const port = /:\d+\/?$/.test(endpoint) ? "" : `:${DEFAULT_PORT}`;
  const url = URL.parse(endpoint.includes("://") ? endpoint : `${scheme}://${endpoint}${port}`);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  const shown = JSON.stringify(endpoint.replace(/[^/]*@/, "...@"));
  throw invalid(`${shown} is not an endpoint; write host:port or a URL such as http://127.0.0.1:2379`);
}
