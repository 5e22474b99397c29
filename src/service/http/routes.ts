import type { MetadataName } from "../call.ts";
import type { HttpReply } from "./exchange.ts";

export interface RouteRequest {
  /** Without the query, and not decoded. */
  readonly path: string;
  readonly query: URLSearchParams;
  /** As on a `Call`. */
  readonly commonName: string | undefined;
  header(name: MetadataName): string | undefined;
}

/** Answers GET and HEAD. It must change nothing, because any web page can cause a GET. */
export type Route = (request: RouteRequest) => HttpReply | Promise<HttpReply>;

/** Routes by path. One of a single segment and a slash, such as `/ui/`, also takes every path below it. */
export type Routes = Readonly<Record<string, Route>>;
