import { readSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { messageOf } from "../../base/errors.ts";
import type { Logger } from "../../base/logger.ts";
import { currentOf } from "../../node/tls-server.ts";
import { METADATA_NAMES } from "../call.ts";
import { BrowserGuard } from "../http/browser-guard.ts";
import type { HttpReply } from "../http/exchange.ts";
import { httpHandler } from "../http/http-handler.ts";
import type { Route } from "../http/routes.ts";
import { ClientPort } from "../net/client-port.ts";
import { type ClientTls, Listener, type Traffic } from "../net/listener.ts";
import { quorateVersion } from "../version.ts";
import { Link } from "./link.ts";
import {
  ECHO_FD,
  type FromFrontEnd,
  type FromMember,
  type Greeting,
  type Handover,
  LINK_FD,
  type Question,
  REPORT_INTERVAL_MS,
  type Setup,
} from "./messages.ts";
import { Relay } from "./relay.ts";
import { ReportedMemory } from "./reported-memory.ts";

/** The whole of a front end's process. It has no state of its own, and lives exactly as long as its member. */
export class FrontEnd<TlsFiles> {
  readonly #loadTls: (files: TlsFiles) => Promise<ClientTls>;
  readonly #link: Link<FromMember, FromFrontEnd>;
  readonly #answers = new Map<number, (answer: boolean | HttpReply) => void>();
  #lastQuestion = 0;
  #serving: { readonly relay: Relay; readonly port: ClientPort } | undefined;

  constructor(loadTls: (files: TlsFiles) => Promise<ClientTls>) {
    this.#loadTls = loadTls;
    // Ctrl-C and systemd signal every process, but the member still needs this one to finish its calls.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
    const pipe = new Socket({ fd: LINK_FD }).on("close", () => process.exit());
    this.#link = new Link(pipe, {
      step: (step, id, fields) => this.#serving!.relay.onStep(step, id, fields),
      notice: (notice) => this.#onNotice(notice),
      queued: (bytes) => this.#serving && (this.#serving.relay.memory.queuedBytes += bytes),
      failed(error) {
        throw error;
      },
    });
    process.send!({ release: quorateVersion() } satisfies Greeting, () => {});
  }

  #onNotice(notice: FromMember): void {
    const memory = this.#serving?.relay.memory;
    if (notice.type === "setup") {
      this.#serve(notice.setup, notice.tlsFiles as TlsFiles | undefined).catch((error: unknown) =>
        this.#link.notify({ type: "failed", reason: messageOf(error) }),
      );
    } else if (notice.type === "memory") memory!.isFull = notice.isFull;
    else if (notice.type === "startRound") memory?.startRound();
    else if (notice.type === "cut") memory!.cut(notice.account);
    else if (notice.type === "goAway") void this.#serving?.port.close();
    else {
      this.#answers.get(notice.id)!(notice.answer);
      this.#answers.delete(notice.id);
    }
  }

  async #serve(setup: Setup, tlsFiles: TlsFiles | undefined): Promise<void> {
    const link = this.#link;
    const logger = this.#membersLogger();
    const tls = tlsFiles === undefined ? undefined : await this.#loadTls(tlsFiles);
    const listeners = setup.urls.map((url) => new Listener(url, tls, logger));
    const memory = new ReportedMemory(setup.maxClientBytes, (notice) => link.notify(notice));
    const relay = new Relay(link, setup, memory);
    const handler = httpHandler({
      routes: Object.fromEntries(setup.routes.map((route) => [route, this.#membersRoute(route)])),
      gateway: setup.gatewayPaths && { router: relay, paths: setup.gatewayPaths },
      guard: new BrowserGuard(setup.browserRules, setup.ownUrls),
      invites: (path, origin) => this.#ask<boolean>({ type: "invites", path, origin }),
      logger,
    });
    this.#serving = { relay, port: new ClientPort(listeners, relay, handler) };
    process.on("message", ({ id, listener }: Handover, socket) => {
      const closed = (): void => link.notify({ type: "socketClosed", id });
      // It is missing if the member closed it while it waited to be sent.
      if (socket instanceof Socket) listeners[listener]!.adopt(socket.on("close", closed));
      else closed();
    });
    let reported = listeners.map(({ traffic }) => traffic);
    setInterval(() => {
      if (!link.heard) waitForMember();
      link.heard = false;
      // Otherwise it could miss a revocation, if the files are unusable by the time of the next connection.
      if (tls) currentOf(tls.credentials);
      memory.report();
      const totals = listeners.map(({ traffic }) => traffic);
      const traffic = totals.map((total, i) => trafficSince(reported[i]!, total));
      reported = totals;
      const { user, system } = process.cpuUsage();
      const usage = { residentBytes: process.memoryUsage.rss(), cpuSeconds: (user + system) / 1e6 };
      link.notify({ type: "report", traffic, usage });
    }, REPORT_INTERVAL_MS);
    link.notify({ type: "ready" });
  }

  #membersLogger(): Logger {
    const at = (level: keyof Logger): Logger["info"] => {
      return (fields, message) => this.#link.notify({ type: "log", level, fields, message });
    };
    return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
  }

  #membersRoute(route: string): Route {
    return (request) => {
      const { path, query, commonName } = request;
      const headers = Object.fromEntries(METADATA_NAMES.map((name) => [name, request.header(name)]));
      return this.#ask<HttpReply>({ type: "route", route, path, query: query.toString(), commonName, headers });
    };
  }

  #ask<Answer extends boolean | HttpReply>(question: Question): Promise<Answer> {
    const id = ++this.#lastQuestion;
    this.#link.notify({ type: "ask", id, question });
    return new Promise((resolve) => this.#answers.set(id, (answer) => resolve(answer as Answer)));
  }
}

/**
 * Blocks for as long as the member does not run. A front end that went on answering pings for a frozen member would keep
 * its clients from moving to another.
 */
function waitForMember(): void {
  const byte = new Uint8Array(1);
  try {
    writeSync(ECHO_FD, byte);
    readSync(ECHO_FD, byte);
  } catch {
    // A signal has cut the wait short, or the member has gone and the link is about to close.
  }
}

function trafficSince(before: Traffic, now: Traffic): Traffic {
  return { bytesRead: now.bytesRead - before.bytesRead, bytesWritten: now.bytesWritten - before.bytesWritten };
}
