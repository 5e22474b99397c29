import net from "node:net";
import { messageOf, QuorateError } from "../../base/errors.ts";
import type { Logger } from "../../base/logger.ts";
import { listenOn } from "../../node/listen.ts";
import { createTlsServer, type Reloadable } from "../../node/tls-server.ts";
import type { Credentials, TlsProtocol } from "../../node/credentials.ts";
import { identify } from "./client-identity.ts";
import { addressOf, parseUrl, urlOf } from "./urls.ts";

/** How `https` URLs are served. */
export interface ClientTls extends TlsProtocol {
  /** The certificate and key, or a function that gives the current ones. */
  readonly credentials: Reloadable<Credentials>;
  /** Takes the common name in a client's certificate for the name of its user. */
  readonly namesUsers?: boolean | undefined;
}

/** Takes a connection whose protocol is known. */
export type Accept = (socket: net.Socket, isHttp2: boolean) => void;

export type Traffic = Pick<net.Socket, "bytesRead" | "bytesWritten">;

const SOCKET_OPTIONS = { noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 };
const HTTP2_OPENING = "PRI ";
const FIRST_BYTES_TIMEOUT_MS = 60_000;
const REFUSAL_LOG_INTERVAL_MS = 1000;

/** One listening socket. It is opened before the member starts, and turns connections away until it has `accept`. */
export class Listener {
  /** With the port that was chosen, if 0 was asked for. */
  url: string;
  accept: Accept | undefined;
  /** If set, it gets each new connection unread, and calls `serve` unless another process is to serve it. */
  assign: ((socket: net.Socket, serve: () => void) => void) | undefined;
  /** Called as connections come and go, since thousands of them can fill one turn of the event loop. */
  sendHeartbeats: (() => void) | undefined;
  refusedConnections = 0;
  readonly #server: net.Server;
  readonly #sockets = new Set<net.Socket>();
  readonly #silent = new Set<net.Socket>();
  #pastTraffic: Traffic = { bytesRead: 0, bytesWritten: 0 };

  constructor(url: string, tls: ClientTls | undefined, logger: Logger) {
    this.url = url;
    const isPlain = parseUrl(url).scheme === "http";
    if (!isPlain && !tls) throw new QuorateError("INVALID_ARGUMENT", `${url} needs a certificate: give clientTls`);
    const secure = isPlain ? undefined : this.#secureServer(tls!, logger);
    this.#server = net.createServer({ ...SOCKET_OPTIONS, pauseOnConnect: true }, (socket) => {
      this.#sockets.add(socket);
      socket.on("close", () => {
        this.#sockets.delete(socket);
        this.addTraffic(socket);
      });
      const serve = (): void => (secure ? void secure.emit("connection", socket) : this.#sniff(socket));
      if (this.assign) this.assign(socket, serve);
      else serve();
    });
  }

  /** Serves a connection that another process has accepted. Such a listener is never opened. */
  adopt(socket: net.Socket): void {
    this.#server.emit("connection", socket);
  }

  addTraffic(traffic: Traffic): void {
    this.#pastTraffic = sumOf(this.#pastTraffic, traffic);
  }

  /** A connection past the limit is closed as soon as it is accepted. */
  limit(maxConnections: number, logger: Logger): void {
    const warn = sparingly(logger);
    this.#server.maxConnections = maxConnections;
    this.#server.on("drop", () => {
      this.refusedConnections++;
      const fields = { event: "client.refused", url: this.url, maxConnections };
      warn(fields, `refused a connection: ${this.url} has its limit of ${maxConnections}`);
    });
  }

  get connections(): number {
    return this.#sockets.size;
  }

  /** Of all connections so far. */
  get traffic(): Traffic {
    return [...this.#sockets].reduce(sumOf, this.#pastTraffic);
  }

  async open(): Promise<void> {
    const endpoint = parseUrl(this.url);
    try {
      // Node might choose ::1, where etcd chooses this.
      const host = endpoint.host === "localhost" ? "127.0.0.1" : endpoint.host;
      await listenOn(this.#server, host, endpoint.port);
    } catch (cause) {
      const message = `cannot listen for clients on ${addressOf(endpoint)}: ${messageOf(cause)}`;
      throw new QuorateError("LISTEN_FAILED", message, { cause });
    }
    this.url = urlOf({ ...endpoint, port: (this.#server.address() as net.AddressInfo).port });
  }

  /** Takes no more connections, and resolves when the last has closed. After `graceMs` it cuts them. */
  async close(graceMs: number): Promise<void> {
    this.accept = undefined;
    for (const socket of this.#silent) socket.destroy();
    const deadline = setTimeout(() => this.#sockets.forEach((socket) => socket.destroy()), graceMs);
    this.#server.close();
    await Promise.all([...this.#sockets].map((socket) => new Promise((resolve) => socket.once("close", resolve))));
    clearTimeout(deadline);
  }

  #handOver(socket: net.Socket, isHttp2: boolean): void {
    const { sendHeartbeats } = this;
    sendHeartbeats?.();
    if (sendHeartbeats) socket.on("end", sendHeartbeats).on("error", sendHeartbeats).on("close", sendHeartbeats);
    this.accept?.(socket, isHttp2);
  }

  /** Without TLS, only the first bytes tell the two protocols apart. */
  #sniff(socket: net.Socket): void {
    if (!this.accept) return void socket.destroy();
    let opening: Buffer = Buffer.alloc(0);
    const timer = setTimeout(() => socket.destroy(), FIRST_BYTES_TIMEOUT_MS);
    const settle = (): void => {
      clearTimeout(timer);
      this.#silent.delete(socket);
    };
    const onData = (chunk: Buffer): void => {
      opening = Buffer.concat([opening, chunk]);
      if (opening.length < HTTP2_OPENING.length) return;
      settle();
      socket.off("data", onData).off("close", settle).pause().unshift(opening);
      this.#handOver(socket, opening.toString("latin1", 0, HTTP2_OPENING.length) === HTTP2_OPENING);
    };
    this.#silent.add(
      socket
        .on("data", onData)
        .on("close", settle)
        .on("error", () => {})
        .resume(),
    );
  }

  #secureServer({ credentials, namesUsers, ...protocol }: ClientTls, logger: Logger): net.Server {
    const options = { ...SOCKET_OPTIONS, ...protocol, ALPNProtocols: ["h2", "http/1.1"] };
    const warn = sparingly(logger);
    return createTlsServer(credentials, options, {
      accepted: (socket) => {
        if (namesUsers) identify(socket);
        if (this.accept) this.#handOver(socket, socket.alpnProtocol === "h2");
        else socket.destroy();
      },
      refused: (reason) => warn({ event: "client.refused", reason }, `refused a client's TLS connection: ${reason}`),
      revoked: (reason) => warn({ event: "client.revoked", reason }, `ended a client's TLS connection: ${reason}`),
    });
  }
}

function sumOf(a: Traffic, b: Traffic): Traffic {
  return { bytesRead: a.bytesRead + b.bytesRead, bytesWritten: a.bytesWritten + b.bytesWritten };
}

/** Warns once a second at most, since clients decide how often there is cause. */
function sparingly(logger: Logger): Logger["warn"] {
  let quietUntil = 0;
  return (fields, message) => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + REFUSAL_LOG_INTERVAL_MS;
    logger.warn(fields, message);
  };
}
