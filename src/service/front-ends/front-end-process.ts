import { type ChildProcess, fork } from "node:child_process";
import type { Socket } from "node:net";
import { messageOf } from "../../base/errors.ts";
import type { Logger } from "../../base/logger.ts";
import type { HttpReply } from "../http/exchange.ts";
import { type HttpOptions, replyOf } from "../http/http-handler.ts";
import type { Listener } from "../net/listener.ts";
import type { Router } from "../router.ts";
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
  type Usage,
} from "./messages.ts";
import { MirroredAccounts } from "./mirrored-accounts.ts";
import { RelayedCalls } from "./relayed-calls.ts";

/** How long after its start connections may wait for a front end. Otherwise a burst of them would all stay with the member. */
const START_PATIENCE_MS = 1000;
/** Counted in intervals, so that the member's own pause is not taken for the front end's silence. */
const SILENT_INTERVALS = 20_000 / REPORT_INTERVAL_MS;
const DOUBTFUL_INTERVALS = 1000 / REPORT_INTERVAL_MS;
const MAX_OUTPUT_LENGTH = 2000;

export interface FrontEndContext {
  /** The path of the script that runs a `FrontEnd`. */
  readonly script: string;
  readonly setup: Setup;
  /** Gives what that script needs to load the TLS settings that are now in force. */
  readonly tlsFiles: (() => unknown) | undefined;
  readonly listeners: readonly Listener[];
  readonly router: Router;
  readonly http: Pick<HttpOptions, "routes" | "invites">;
  readonly logger: Logger;
}

export interface Connection {
  /** Nothing has been read from it. */
  readonly socket: Socket;
  /** The listener's position. */
  readonly listener: number;
  readonly serveInMember: () => void;
}

/** The member's handle on one front end. */
export class FrontEndProcess {
  /** Resolves once the process is gone: with the reason, unless it was stopped. */
  readonly ended: Promise<string | undefined>;
  usage: Usage = { residentBytes: 0, cpuSeconds: 0 };
  /** The start of what Node printed, as on a crash. It would break up the lines of the member's log. */
  output = "";
  readonly #context: FrontEndContext;
  readonly #child: ChildProcess;
  readonly #link: Link<FromFrontEnd, FromMember>;
  readonly #calls: RelayedCalls;
  readonly #accounts: MirroredAccounts;
  /** The member keeps its own descriptor of each open and unread, so that the listener goes on counting it. */
  readonly #sockets = new Map<number, Socket>();
  /** Undefined once the process is ready. */
  #waiting: Set<Connection> | undefined = new Set();
  #lastId = 0;
  #silentIntervals = 0;
  #isLate = false;
  #fault: string | undefined;
  #isStopping = false;

  /** Throws if the system cannot start another process. */
  constructor(context: FrontEndContext) {
    const { script, router, setup, tlsFiles } = context;
    const { memory } = router;
    // A second debugger would want the same port.
    const execArgv = process.execArgv.filter((flag) => !/^--inspect(-brk|-wait)?(=|$)/.test(flag));
    const child = fork(script, { execArgv, stdio: ["ignore", "ignore", "pipe", "pipe", "pipe", "ipc"] });
    child.on("error", (error) => this.#fail(messageOf(error)));
    if (child.pid === undefined) throw new Error("the system refused to start a process");
    this.#context = context;
    this.#child = child;
    const link: Link<FromFrontEnd, FromMember> = new Link(child.stdio[LINK_FD] as Socket, {
      step: (step, id, fields) => this.#calls.onStep(step, id, fields),
      notice: (notice) => this.#onNotice(notice),
      queued: (bytes) => memory.chargeRequest(bytes),
      failed: (error) => this.#fail(`the member could not act on what it sent: ${messageOf(error)}`),
    });
    this.#link = link;
    this.#calls = new RelayedCalls(link, router, setup.methods);
    this.#accounts = new MirroredAccounts(memory, (notice) => link.notify(notice));
    child.stderr!.on("error", () => {});
    child.stderr!.on("data", (chunk) => (this.output = `${this.output}${chunk}`.slice(0, MAX_OUTPUT_LENGTH)));
    const echo = child.stdio[ECHO_FD] as Socket;
    echo.on("error", () => {}).pipe(echo);
    child.once("message", ({ release }: Greeting) => {
      if (release === quorateVersion()) link.notify({ type: "setup", setup, tlsFiles: tlsFiles?.() });
      else this.#fail(`the installed release is now ${release}, and this member still runs ${quorateVersion()}`);
    });
    const watchdog = this.#watch();
    setTimeout(() => this.#stopWaiting(), START_PATIENCE_MS).unref();
    this.ended = new Promise((resolve) =>
      child.once("close", (code, signal) => {
        clearInterval(watchdog);
        this.#release();
        resolve(this.#isStopping ? undefined : (this.#fault ?? `it ended with ${signal ?? `code ${code}`}`));
      }),
    );
  }

  get pid(): number {
    return this.#child.pid!;
  }

  get connections(): number {
    return this.#sockets.size + (this.#waiting?.size ?? 0);
  }

  /** One that may be stuck gets no further connections, long before it is given up. */
  get isAnswering(): boolean {
    return this.#fault === undefined && (this.#waiting ? !this.#isLate : this.#silentIntervals < DOUBTFUL_INTERVALS);
  }

  get hasStarted(): boolean {
    return !this.#waiting;
  }

  take(connection: Connection): void {
    if (this.#waiting) return void this.#waiting.add(connection);
    const { socket, listener } = connection;
    if (socket.destroyed) return;
    const id = ++this.#lastId;
    this.#sockets.set(id, socket);
    this.#child.send(
      { id, listener } satisfies Handover,
      socket,
      { keepOpen: true },
      (error) => error && this.#drop(id),
    );
  }

  /** Tells its clients to start no more calls here. */
  goAway(): void {
    this.#isStopping = true;
    if (this.#waiting) this.#child.kill("SIGKILL");
    else this.#link.notify({ type: "goAway" });
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    this.#child.kill("SIGKILL");
    await this.ended;
  }

  #watch(): NodeJS.Timeout {
    return setInterval(() => {
      this.#silentIntervals = this.#link.heard ? 0 : this.#silentIntervals + 1;
      this.#link.heard = false;
      if (this.#silentIntervals > SILENT_INTERVALS)
        this.#fail(this.#waiting ? "it did not start" : "it stopped answering");
      else if (!this.#waiting) this.#accounts.sendState();
    }, REPORT_INTERVAL_MS);
  }

  #onNotice(notice: FromFrontEnd): void {
    const { router, listeners, logger } = this.#context;
    switch (notice.type) {
      case "ready": {
        // If it is stopping, it has been killed, and the connections are released when it has ended.
        if (this.#isStopping) return;
        const waiting = this.#waiting!;
        this.#waiting = undefined;
        return waiting.forEach((connection) => this.take(connection));
      }
      case "failed":
        return this.#fail(notice.reason);
      case "socketClosed":
        return this.#drop(notice.id);
      case "accounts":
        return this.#accounts.update(notice.accounts);
      case "refused":
        router.memory.refuse();
        return this.#accounts.sendState();
      case "report":
        this.usage = notice.usage;
        return notice.traffic.forEach((traffic, i) => listeners[i]!.addTraffic(traffic));
      case "ask":
        return void this.#answer(notice.question).then((answer) =>
          this.#link.notify({ type: "answer", id: notice.id, answer }),
        );
      case "log":
        return logger[notice.level](notice.fields, notice.message);
    }
  }

  async #answer(question: Question): Promise<boolean | HttpReply> {
    const { http, logger } = this.#context;
    if (question.type === "invites") return http.invites?.(question.path, question.origin) ?? false;
    const { route, path, query, commonName, headers } = question;
    const header = (name: string): string | undefined => headers[name];
    return replyOf(http.routes[route]!, { path, query: new URLSearchParams(query), commonName, header }, logger);
  }

  #drop(id: number): void {
    this.#context.router.sendHeartbeats?.();
    this.#sockets.get(id)?.destroy();
    this.#sockets.delete(id);
  }

  #fail(fault: string): void {
    this.#fault ??= fault;
    this.#child?.kill("SIGKILL");
  }

  #release(): void {
    for (const id of this.#sockets.keys()) this.#drop(id);
    this.#calls.closeAll();
    this.#accounts.closeAll();
    this.#stopWaiting();
  }

  #stopWaiting(): void {
    this.#isLate = true;
    for (const { serveInMember } of this.#waiting ?? []) serveInMember();
    this.#waiting?.clear();
  }
}
