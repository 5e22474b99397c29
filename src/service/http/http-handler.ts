import { messageOf } from "../../base/errors.ts";
import type { Logger } from "../../base/logger.ts";
import { StatusCode } from "../../protocol/errors.ts";
import { commonNameOf } from "../net/client-identity.ts";
import type { Hold } from "../client-memory.ts";
import { isProbe } from "../probes.ts";
import type { CallEntry } from "../router.ts";
import type { BrowserGuard } from "./browser-guard.ts";
import { headerOf, type HttpReply, notFound, type Request, type Response, sendReply } from "./exchange.ts";
import type { Route, RouteRequest, Routes } from "./routes.ts";
import type { Dialect } from "../gateway/dialect.ts";
import { etcdDialect, failureReply } from "../gateway/etcd-dialect.ts";
import { serveGateway } from "../gateway/gateway.ts";

/** The handler releases `hold` once the response has gone. */
export type HttpHandler = (request: Request, response: Response, hold: Hold) => void;

export interface HttpOptions {
  readonly routes: Routes;
  /** Serves RPCs as JSON. `paths` gives the RPC's path for each HTTP path. */
  readonly gateway?: { readonly router: CallEntry; readonly paths: ReadonlyMap<string, string> } | undefined;
  /** Serves a typed machine's calls as JSON. `dialectOf` gives undefined for a path that is none of them. */
  readonly jsonCalls?:
    | { readonly router: CallEntry; readonly dialectOf: (path: string, request: Request) => Dialect | undefined }
    | undefined;
  readonly guard: BrowserGuard;
  /** Opens single paths to origins that the guard would refuse. */
  readonly invites?: (path: string, origin: string) => boolean | Promise<boolean>;
  readonly logger: Logger;
}

const PREFLIGHT: HttpReply = {
  headers: {
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers":
      "accept, authorization, content-type, idempotency-key, grpc-timeout, grpc-metadata-hasleader",
    "access-control-max-age": "600",
  },
  body: "",
};

/** Never rejects. */
export async function replyOf(route: Route, request: RouteRequest, logger: Logger): Promise<HttpReply> {
  try {
    return await route(request);
  } catch (error) {
    logger.error({ event: "route.failed", error }, `an HTTP request failed unexpectedly: ${messageOf(error)}`);
    return { status: 500, body: "internal error; see the server's log\n" };
  }
}

/** Serves every request that is not gRPC. */
export function httpHandler({ routes, gateway, jsonCalls, guard, invites, logger }: HttpOptions): HttpHandler {
  const routeAt = new Map(Object.entries(routes));

  async function answer(route: Route, request: Request, response: Response, path: string, hold: Hold): Promise<void> {
    const query = new URLSearchParams(request.url!.slice(path.length));
    const header = (name: string): string | undefined => headerOf(request, name);
    const reply = await replyOf(route, { path, query, header, commonName: commonNameOf(request.socket) }, logger);
    // The client may have left meanwhile.
    if (hold.isReleased) return;
    sendReply(response, reply);
    hold.output(reply.body.length);
  }

  function serve(request: Request, response: Response, hold: Hold, path: string, isInvited: boolean): void {
    const { method, headers } = request;
    const refusal = guard.refusal(request, isInvited);
    if (refusal) return sendReply(response, refusal);
    if (headers.origin !== undefined && (isInvited || guard.shares(headers.origin))) {
      response.setHeader("access-control-allow-origin", headers.origin);
      response.setHeader("vary", "origin");
      if (method === "OPTIONS") return sendReply(response, PREFLIGHT);
    }
    // HAProxy checks with OPTIONS unless told otherwise, and etcd answers 200 whatever the path.
    if (method === "OPTIONS" && !isProbe(path)) return sendReply(response, { body: "" });
    const rpcPath = gateway?.paths.get(path);
    if (gateway && rpcPath) {
      return method === "POST"
        ? serveGateway(gateway.router, etcdDialect(rpcPath, gateway.router.sendHeartbeats), request, response, hold)
        : sendReply(response, failureReply({ code: StatusCode.unimplemented, message: "Method Not Allowed" }));
    }
    if (gateway && /^\/v3(beta)?\//.test(path)) {
      return sendReply(response, failureReply({ code: StatusCode.notFound, message: "Not Found" }));
    }
    const dialect = jsonCalls?.dialectOf(path, request);
    if (jsonCalls && dialect) {
      // Never GET, which any web page can cause without naming its origin.
      if (method === "POST") return serveGateway(jsonCalls.router, dialect, request, response, hold);
      const refusal = dialect.failure({
        code: StatusCode.invalidArgument,
        message: "use POST, with the argument as the body",
      });
      return sendReply(response, { ...refusal, status: 405, headers: { allow: "POST" } });
    }
    const route = routeAt.get(path) ?? routeAt.get(path.slice(0, path.indexOf("/", 1) + 1));
    if (!route) sendReply(response, notFound);
    else if (method === "GET" || method === "HEAD" || method === "OPTIONS")
      void answer(route, request, response, path, hold);
    else sendReply(response, { status: 405, headers: { allow: "GET, HEAD" }, body: "Method Not Allowed\n" });
  }

  return (request, response, hold) => {
    response.on("close", () => hold.release());
    const { url = "", headers } = request;
    const path = url.split("?", 1)[0]!;
    const invitation = (headers.origin !== undefined && invites?.(path, headers.origin)) ?? false;
    if (typeof invitation === "boolean") return serve(request, response, hold, path, invitation);
    void invitation.then((isInvited) => {
      if (!hold.isReleased && !request.socket.destroyed) serve(request, response, hold, path, isInvited);
    });
  };
}
