import http2 from "node:http2";
import type { Socket } from "node:net";
import { destroySoon } from "../../node/destroy-soon.ts";
import { commonNameOf, originalOf, standIn } from "../net/client-identity.ts";
import { Hold } from "../client-memory.ts";
import type { HttpHandler } from "../http/http-handler.ts";
import { MAX_HEADER_BYTES, MAX_STREAMS_PER_CONNECTION } from "../limits.ts";
import type { CallEntry } from "../router.ts";
import { destroyOnReset, serveStream, STREAM_WINDOW_BYTES } from "./grpc-call.ts";
import { Openings } from "./openings.ts";

const MiB = 1024 * 1024;

const OPTIONS = {
  // In megabytes. At the default of 10, one large response that is still queued makes the connection refuse new calls.
  maxSessionMemory: 2048,
  settings: {
    initialWindowSize: STREAM_WINDOW_BYTES,
    maxConcurrentStreams: MAX_STREAMS_PER_CONNECTION,
    maxHeaderListSize: MAX_HEADER_BYTES,
  },
  // Clients reset a stream whenever they give up on a call. Node 20 lacks these, and hangs up after a burst of 1,000.
  streamResetBurst: 100_000,
  streamResetRate: 10_000,
};
const CONNECTION_WINDOW_BYTES = 16 * MiB;

/** Speaks HTTP/2 on sockets that someone else accepts: mostly gRPC, but browsers and curl choose it under TLS too. */
export class GrpcServer {
  readonly #server = http2.createServer(OPTIONS);
  readonly #connections = new Set<http2.ServerHttp2Session>();
  readonly #openings = new Openings(http2.getPackedSettings(OPTIONS.settings), (stream, socket) => {
    if (stream !== socket) this.#server.prependOnceListener("session", (made) => standIn(made.socket, socket));
    this.#server.emit("connection", stream);
  });

  constructor(router: CallEntry, serveHttp: HttpHandler) {
    this.#server.on("session", (connection) => {
      const commonName = commonNameOf(connection.socket);
      let isCut = false;
      // Memory runs out in the middle of the connection's own callbacks.
      const account = router.memory.accountOf(
        {
          once: (event, listener) => connection.once(event, listener),
          destroy() {
            isCut = true;
            destroySoon(connection);
          },
        },
        originalOf(connection.socket),
      );
      connection.on("stream", (stream, headers) => {
        // A reset by the client is reported as an error, and concerns this call alone.
        stream.on("error", ignore);
        const hold = new Hold(account);
        // Making room for the hold may have closed this very connection.
        if (isCut || stream.closed || stream.destroyed) return hold.release();
        const isGrpc = headers[":method"] === "POST" && headers["content-type"]?.startsWith("application/grpc");
        if (isGrpc) return serveStream(router, stream, headers, commonName, hold);
        destroyOnReset(stream);
        // Only here, because a listener for `request` would make every gRPC call pay for these two.
        serveHttp(new http2.Http2ServerRequest(stream, headers, {}, []), new http2.Http2ServerResponse(stream), hold);
      });
      this.#connections.add(connection.on("close", () => this.#connections.delete(connection)));
      connection.setLocalWindowSize(CONNECTION_WINDOW_BYTES);
    });
  }

  accept(socket: Socket): void {
    this.#openings.add(socket);
  }

  /** Tells clients to start no more calls here. Each connection closes once its calls have ended. */
  goAway(): void {
    this.#openings.goAway();
    for (const connection of this.#connections) connection.close();
  }
}

function ignore(): void {}
