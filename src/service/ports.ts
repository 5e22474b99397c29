import type { Logger } from "../base/logger.ts";
import type { Reloadable } from "../node/tls-server.ts";
import type { PeerTls } from "../node/transport.ts";
import { ClientMemory } from "./client-memory.ts";
import { startDashboard } from "./dashboard/dashboard.ts";
import { Journal } from "./dashboard/journal.ts";
import { frontEndsThatPay, ownResources } from "./front-ends/count.ts";
import { FrontEndPool } from "./front-ends/pool.ts";
import { BrowserGuard, type BrowserRules } from "./http/browser-guard.ts";
import { jsonReply } from "./http/exchange.ts";
import { httpHandler, type HttpOptions } from "./http/http-handler.ts";
import type { Routes } from "./http/routes.ts";
import type { LeaderTracker } from "./leader-tracker.ts";
import { MAX_METRICS_CONNECTIONS, maxClientBytes, maxClientConnections } from "./limits.ts";
import type { Exposition } from "./metrics/exposition.ts";
import { MemberMeter } from "./metrics/member-meter.ts";
import { startMetrics } from "./metrics/metrics.ts";
import { ClientPort } from "./net/client-port.ts";
import { type ClientTls, Listener } from "./net/listener.ts";
import { watchCertificates } from "./operator/certificates.ts";
import {
  earlyServiceStatus,
  type ServiceStatus,
  serviceStatus,
  STATUS_PATH,
  type StoreReports,
} from "./operator/status.ts";
import { healthRoutes } from "./probes.ts";
import { Router, type RouterOptions } from "./router.ts";
import type { ServedNode } from "./served-node.ts";
import type { StopSteps } from "./stop-steps.ts";

export interface FrontEndOptions {
  /** The path of the script that runs a `FrontEnd`. */
  readonly script: string;
  /** Gives what that script needs to load the same `tls` as the member has now. */
  readonly tlsFiles: (() => unknown) | undefined;
  /** By default it follows the cores. */
  readonly maxCount: number | undefined;
}

export interface PortOptions extends BrowserRules {
  /** The member's name. */
  readonly id: string;
  readonly listenUrls: readonly string[];
  /** Where clients reach the port. By default, where it listens. */
  readonly advertiseUrls: readonly string[] | undefined;
  /** Further places that serve only the probes and metrics. */
  readonly metricsUrls: readonly string[];
  readonly tls: ClientTls | undefined;
  /** Only so that its expiry can be reported. */
  readonly peerTls: Reloadable<PeerTls> | undefined;
  /** Not for an `Offer` with `jsonCalls`, which need the machine. */
  readonly frontEnds?: FrontEndOptions | undefined;
  readonly logger: Logger;
}

/** The routes that every member has. */
export interface OwnRoutes {
  /** The probes, the metrics and the dashboard's page. */
  readonly open: Routes;
  /** The status and the dashboard's report. */
  readonly reports: Routes;
  /** What takes the place of `reports` until the member has caught up. */
  readonly earlyReports: Routes;
}

/** What a member offers on its ports. */
export interface Offer extends Omit<HttpOptions, "routes" | "guard" | "logger" | "invites"> {
  readonly node: ServedNode;
  readonly leader: LeaderTracker;
  readonly router: Router;
  readonly store?: StoreReports;
  /** Gives all the routes of the client port, each behind its rule. */
  readonly routes: (own: OwnRoutes) => Routes;
}

/**
 * A member's ports for clients and for monitoring. They open before the member starts, so that a port that is taken
 * leaves no data behind and a chosen one can be published. They turn connections away until `serve`.
 */
export class Ports {
  readonly memory: ClientMemory;
  /** These two are to be given to the member. */
  readonly meter: MemberMeter = new MemberMeter();
  readonly memberLogger: Logger;
  readonly #journal: Journal;
  readonly #options: PortOptions;
  readonly #stopping: StopSteps;
  #forClients: readonly Listener[] = [];
  #forMetrics: readonly Listener[] = [];
  #node: ServedNode | undefined;
  #frontEnds: FrontEndPool | undefined;

  private constructor(options: PortOptions, stopping: StopSteps) {
    this.#options = options;
    this.#stopping = stopping;
    this.#journal = new Journal(options.id);
    this.memberLogger = this.#journal.tap(options.logger);
    this.memory = new ClientMemory(maxClientBytes(), options.logger);
  }

  static async open(options: PortOptions, stopping: StopSteps): Promise<Ports> {
    const ports = new Ports(options, stopping);
    ports.#forClients = await ports.#listen(options.listenUrls, maxClientConnections());
    ports.#forMetrics = await ports.#listen(options.metricsUrls, MAX_METRICS_CONNECTIONS);
    for (const listener of ports.#forClients) listener.sendHeartbeats = ports.sendHeartbeats;
    return ports;
  }

  /** Where it listens for clients, with the ports that were chosen. */
  get urls(): string[] {
    return this.#forClients.map(({ url }) => url);
  }

  get advertisedUrls(): readonly string[] {
    return this.#options.advertiseUrls ?? this.urls;
  }

  /** Does nothing until `serve`, since a machine replays its log before there is a node. */
  readonly sendHeartbeats = (): void => this.#node?.keepAlive();

  createRouter(
    leader: LeaderTracker,
    options: Pick<RouterOptions, "methods" | "gate" | "maxRequestBytes" | "requestLog">,
  ): Router {
    const { memory, sendHeartbeats } = this;
    const hasLeader = (): boolean => leader.isExpected;
    return new Router({ ...options, hasLeader, memory, sendHeartbeats, logger: this.#options.logger });
  }

  serve({ node, leader, router, store, routes, ...http }: Offer): void {
    const { logger, tls, peerTls } = this.#options;
    this.#node = node;
    const sources = { node, store, meter: this.meter, certificates: watchCertificates(tls?.credentials, peerTls) };
    const frontEnds = { writeMetrics: (page: Exposition) => this.#frontEnds?.writeMetrics(page) };
    const metrics = startMetrics({ ...sources, router, listeners: this.#forClients, frontEnds });
    this.#stopping.add(() => metrics.stop());
    const status = (): ServiceStatus => serviceStatus(sources);
    const earlyStatus = (): ServiceStatus => earlyServiceStatus(sources);
    const hasStore = store !== undefined;
    const dashboard = startDashboard({ node, router, journal: this.#journal, hasStore, status, earlyStatus });
    this.#stopping.add(() => dashboard.stop());
    const alarms = (): string[] => store?.summary().alarms.map(({ alarm }) => alarm) ?? [];
    const monitoring: Routes = { ...healthRoutes(node, leader, alarms), ...metrics.routes };
    const guard = new BrowserGuard(this.#options, this.#ownUrls);
    const own: OwnRoutes = {
      open: { ...monitoring, ...dashboard.pageRoutes },
      reports: { [STATUS_PATH]: () => jsonReply(status()), ...dashboard.routes },
      earlyReports: { [STATUS_PATH]: () => jsonReply(earlyStatus()), ...dashboard.earlyRoutes },
    };
    const served: HttpOptions = { ...http, routes: routes(own), invites: dashboard.invites, guard, logger };
    const ports = [new ClientPort(this.#forClients, router, httpHandler(served))];
    this.#frontEnds = this.#frontEndPool(node, router, served);
    if (this.#forMetrics.length > 0) {
      const noCalls = this.createRouter(leader, { methods: {} });
      ports.push(new ClientPort(this.#forMetrics, noCalls, httpHandler({ routes: monitoring, guard, logger })));
    }
    this.#stopping.add(async () => {
      this.#frontEnds?.goAway();
      await Promise.all(ports.map((port) => port.close()));
      await this.#frontEnds?.stop();
    });
  }

  get #ownUrls(): string[] {
    return [...this.urls, ...this.advertisedUrls, ...this.#options.metricsUrls];
  }

  #frontEndPool(node: ServedNode, router: Router, http: HttpOptions): FrontEndPool | undefined {
    const { frontEnds, cors, hostWhitelist, logger } = this.#options;
    if (!frontEnds) return undefined;
    const { script, tlsFiles, maxCount } = frontEnds;
    const setup = {
      urls: this.urls,
      browserRules: { cors, hostWhitelist },
      ownUrls: this.#ownUrls,
      methods: router.methods,
      gatewayPaths: http.gateway?.paths,
      routes: Object.keys(http.routes),
      maxMessageBytes: router.maxMessageBytes,
      maxClientBytes: this.memory.maxBytes,
    };
    const resources = ownResources();
    const context = { script, setup, tlsFiles, listeners: this.#forClients, router, http, logger };
    return new FrontEndPool(context, () => maxCount ?? frontEndsThatPay(node.status(), resources));
  }

  async #listen(urls: readonly string[], maxConnections: number): Promise<Listener[]> {
    const { tls, logger } = this.#options;
    const listeners = urls.map((url) => new Listener(url, tls, logger));
    for (const listener of listeners) {
      listener.limit(Math.ceil(maxConnections / listeners.length), logger);
      await listener.open();
      this.#stopping.add(() => listener.close(0));
    }
    return listeners;
  }
}
