import { once } from "node:events";
import net from "node:net";
import { parseAddress } from "../base/address.ts";
import { messageOf, QuorateError } from "../base/errors.ts";
import { GrpcServer } from "./grpc/grpc-server.ts";
import type { Router } from "./router.ts";

/** How long a stopping server lets calls finish. */
const DRAIN_MS = 2000;

/** Listens for clients, and hands each connection to a transport. */
export class ClientPort {
  readonly #router: Router;
  readonly #grpc: GrpcServer;
  readonly #listeners: net.Server[] = [];
  readonly #sockets = new Set<net.Socket>();

  constructor(router: Router) {
    this.#router = router;
    this.#grpc = new GrpcServer(router);
  }

  async listen(address: string): Promise<void> {
    const listener = net.createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 }, (socket) => {
      this.#sockets.add(socket.on("close", () => this.#sockets.delete(socket)));
      this.#grpc.accept(socket);
    });
    try {
      await once(listener.listen(parseAddress(address)), "listening");
    } catch (cause) {
      throw new QuorateError("LISTEN_FAILED", `cannot listen for clients on ${address}: ${messageOf(cause)}`, {
        cause,
      });
    }
    // A failed accept, as when descriptors run out, costs that one connection.
    this.#listeners.push(listener.on("error", () => {}));
  }

  /** Takes no new calls, and gives those under way a short while to finish. */
  async close(): Promise<void> {
    const closed = this.#listeners.map((listener) => new Promise((resolve) => listener.close(resolve)));
    this.#grpc.goAway();
    this.#router.endStreams();
    const deadline = setTimeout(() => this.#sockets.forEach((socket) => socket.destroy()), DRAIN_MS);
    await Promise.all(closed);
    clearTimeout(deadline);
  }
}
