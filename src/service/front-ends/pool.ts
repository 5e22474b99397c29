// A member does its work on one thread. TLS, HTTP and JSON cost more than most calls do themselves, so on a machine with
// cores to spare they move to front ends: child processes, to which the member hands connections that it has accepted.
//
// - A front end runs the same transports as the member, on a `Relay` in place of the router. Every call still enters
//   the member's router, so rights, limits and metrics have one home.
// - A front end that is missing or broken costs speed, and its own connections. The member can always serve by itself.
// - They are processes because Node cannot hand a socket to a thread.

import { messageOf } from "../../base/errors.ts";
import type { Exposition } from "../metrics/exposition.ts";
import { type Connection, type FrontEndContext, FrontEndProcess } from "./front-end-process.ts";

/** So many connections stay with the member, where a call is quickest. As many again justify each further front end. */
const CONNECTIONS_PER_PROCESS = 4;
/** A lone front end would be the bottleneck, so the member keeps one connection for each so many that it has. */
const FRONT_END_SHARE = 2;
/** The wait after a failure doubles for as long as front ends fail to start at all. */
const RETRY_AFTER_MS = 10_000;
const MAX_RETRY_AFTER_MS = 600_000;

/** Decides which process serves each new connection, and starts front ends as they are needed. */
export class FrontEndPool {
  readonly #context: FrontEndContext;
  readonly #maxCount: () => number;
  readonly #running = new Set<FrontEndProcess>();
  #ownConnections = 0;
  #retryAtMs = 0;
  #retryAfterMs = RETRY_AFTER_MS;
  #pastCpuSeconds = 0;

  constructor(context: FrontEndContext, maxCount: () => number) {
    this.#context = context;
    this.#maxCount = maxCount;
    for (const [position, listener] of context.listeners.entries()) {
      listener.assign = (socket, serve) => {
        const serveInMember = (): void => {
          if (socket.destroyed) return;
          this.#ownConnections++;
          socket.once("close", () => this.#ownConnections--);
          serve();
        };
        this.#assign({ socket, listener: position, serveInMember });
      };
    }
  }

  goAway(): void {
    // A front end that started from now on would never be told.
    this.#retryAtMs = Infinity;
    for (const frontEnd of this.#running) frontEnd.goAway();
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#running].map((frontEnd) => frontEnd.stop()));
  }

  writeMetrics(page: Exposition): void {
    const total = (of: (frontEnd: FrontEndProcess) => number): number =>
      [...this.#running].reduce((sum, each) => sum + of(each), 0);
    const connections = total((each) => each.connections);
    const residentBytes = total(({ usage }) => usage.residentBytes);
    const cpuSeconds = this.#pastCpuSeconds + total(({ usage }) => usage.cpuSeconds);
    page.gauge("quorate_front_ends", "Running front ends.", this.#running.size);
    page.gauge("quorate_front_end_connections", "Client connections that front ends serve.", connections);
    page.gauge("quorate_front_end_resident_memory_bytes", "Resident memory of all front ends.", residentBytes);
    page.counter("quorate_front_end_cpu_seconds_total", "CPU time of all front ends.", cpuSeconds);
  }

  #assign(connection: Connection): void {
    const frontEnd = this.#ownConnections < CONNECTIONS_PER_PROCESS ? undefined : this.#choose();
    if (frontEnd) frontEnd.take(connection);
    else connection.serveInMember();
  }

  #choose(): FrontEndProcess | undefined {
    const [idlest] = [...this.#running]
      .filter((each) => each.isAnswering)
      .sort((a, b) => a.connections - b.connections);
    const isNeeded = !idlest || idlest.connections >= CONNECTIONS_PER_PROCESS;
    const mayStart = isNeeded && performance.now() >= this.#retryAtMs && this.#running.size < this.#maxCount();
    const chosen = (mayStart ? this.#start() : undefined) ?? idlest;
    if (!chosen) return undefined;
    const isMembersTurn = this.#running.size === 1 && this.#ownConnections * FRONT_END_SHARE <= chosen.connections;
    return isMembersTurn ? undefined : chosen;
  }

  #start(): FrontEndProcess | undefined {
    try {
      const frontEnd = new FrontEndProcess(this.#context);
      const { pid } = frontEnd;
      this.#running.add(frontEnd);
      this.#context.logger.info({ event: "frontend.started", pid }, `started a front end with the process id ${pid}`);
      void frontEnd.ended.then((fault) => {
        this.#running.delete(frontEnd);
        this.#pastCpuSeconds += frontEnd.usage.cpuSeconds;
        if (fault !== undefined) this.#failed(fault, frontEnd);
      });
      return frontEnd;
    } catch (error) {
      this.#failed(messageOf(error));
      return undefined;
    }
  }

  #failed(reason: string, frontEnd?: FrontEndProcess): void {
    if (frontEnd?.hasStarted) this.#retryAfterMs = RETRY_AFTER_MS;
    this.#retryAtMs = Math.max(this.#retryAtMs, performance.now() + this.#retryAfterMs);
    this.#retryAfterMs = Math.min(2 * this.#retryAfterMs, MAX_RETRY_AFTER_MS);
    const fields = { event: "frontend.failed", reason, pid: frontEnd?.pid, output: frontEnd?.output || undefined };
    this.#context.logger.warn(fields, `serving without one of the front ends: ${reason}`);
  }
}
