import http2 from "node:http2";
import type { Socket } from "node:net";
import type { Router } from "../router.ts";
import { serveStream } from "./grpc-call.ts";

const MiB = 1024 * 1024;

const OPTIONS = {
  // In megabytes. At the default of 10, one large response that is still queued makes the connection refuse new calls.
  maxSessionMemory: 2048,
  // The window lets the largest request arrive without a round trip.
  settings: { initialWindowSize: 2 * MiB, maxConcurrentStreams: 16_384 },
  // Clients reset a stream whenever they give up on a call. Node 20 lacks these, and hangs up after a burst of 1,000.
  streamResetBurst: 100_000,
  streamResetRate: 10_000,
};
const CONNECTION_WINDOW_BYTES = 16 * MiB;

/** Speaks gRPC on sockets that someone else accepts. */
export class GrpcServer {
  readonly #server = http2.createServer(OPTIONS);
  readonly #sessions = new Set<http2.ServerHttp2Session>();

  constructor(router: Router) {
    this.#server.on("stream", (stream, headers) => serveStream(router, stream, headers));
    this.#server.on("session", (session) => {
      this.#sessions.add(session.on("close", () => this.#sessions.delete(session)));
      session.setLocalWindowSize(CONNECTION_WINDOW_BYTES);
    });
  }

  accept(socket: Socket): void {
    this.#server.emit("connection", socket);
  }

  /** Tells clients to start no more calls here. Each connection closes once its calls have ended. */
  goAway(): void {
    for (const session of this.#sessions) session.close();
  }
}
