import http from "node:http";
import type { Socket } from "node:net";
import { type Accounts, Hold } from "../client-memory.ts";
import type { HttpHandler } from "./http-handler.ts";

const OPTIONS = {
  // A watch may keep its request open for ever. The gateway times the bodies of other calls.
  requestTimeout: 0,
  headersTimeout: 60_000,
  // Closing an idle connection can cross with a write, which its client then dares not repeat.
  keepAliveTimeout: 0,
};

/** Speaks HTTP/1.1 on sockets that someone else accepts. */
export class Http1Server {
  readonly #server: http.Server;

  constructor(handler: HttpHandler, memory: Accounts) {
    this.#server = http.createServer(OPTIONS, (request, response) => {
      // Requests that were read along with an earlier one still arrive after their connection was cut.
      if (request.socket.destroyed) return;
      handler(request, response, new Hold(memory.accountOf(request.socket, request.socket)));
    });
    // Node starts to track connections, for its timeouts and for closing the idle ones, on this event.
    this.#server.emit("listening");
  }

  accept(socket: Socket): void {
    this.#server.emit("connection", socket);
    socket.resume();
  }

  /** Closes the connections that have no request under way. May be called again. */
  goAway(): void {
    this.#server.close();
  }
}
