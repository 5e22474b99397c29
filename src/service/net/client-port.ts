import { setImmediate } from "node:timers/promises";
import { GrpcServer } from "../grpc/grpc-server.ts";
import type { HttpHandler } from "../http/http-handler.ts";
import { Http1Server } from "../http/http1-server.ts";
import type { Listener } from "./listener.ts";
import type { CallEntry } from "../router.ts";

/** How long a stopping server lets calls finish. */
const DRAIN_MS = 2000;
const IDLE_CHECK_MS = 20;

/** Hands each of the listeners' connections to a transport. */
export class ClientPort {
  readonly #listeners: readonly Listener[];
  readonly #router: CallEntry;
  readonly #http2: GrpcServer;
  readonly #http1: Http1Server;

  constructor(listeners: readonly Listener[], router: CallEntry, handler: HttpHandler) {
    this.#listeners = listeners;
    this.#router = router;
    this.#http2 = new GrpcServer(router, handler);
    this.#http1 = new Http1Server(handler, router.memory);
    for (const listener of listeners) {
      listener.accept = (socket, isHttp2) => (isHttp2 ? this.#http2 : this.#http1).accept(socket);
    }
  }

  /** Takes no new calls, and gives those under way a short while to finish. */
  async close(): Promise<void> {
    // The caller may be running within a callback of node:http2, where closing a session is unsafe.
    await setImmediate();
    const closed = this.#listeners.map((listener) => listener.close(DRAIN_MS));
    this.#http2.goAway();
    this.#http1.goAway();
    this.#router.endStreams();
    // HTTP/1.1 has no way to say "finish, then leave".
    const idleCheck = setInterval(() => this.#http1.goAway(), IDLE_CHECK_MS);
    await Promise.all(closed);
    clearInterval(idleCheck);
  }
}
