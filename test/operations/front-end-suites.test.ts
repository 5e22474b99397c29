// Runs the server's own suites again, with every connection on a real front end.
import { beforeEach, describe, vi } from "vitest";
import { silentLogger as logger } from "../../src/base/logger.ts";
import { gatewayPaths } from "../../src/server/services/gateway-paths.ts";
import { FrontEndPool } from "../../src/service/front-ends/pool.ts";

const script = vi.hoisted(() => `${import.meta.dirname}/../../dist/cli/run/front-end.js`);

vi.mock("../../src/service/front-ends/pool.ts", async () => {
  const { FrontEndProcess } = await import("../../src/service/front-ends/front-end-process.ts");
  class OneForAll {
    #frontEnd;
    constructor(context) {
      for (const [listener, each] of context.listeners.entries()) {
        each.assign = (socket, serveInMember) =>
          (this.#frontEnd ??= new FrontEndProcess(context)).take({ socket, listener, serveInMember });
      }
    }
    goAway = () => this.#frontEnd?.goAway();
    stop = () => this.#frontEnd?.stop();
    writeMetrics() {}
  }
  return { FrontEndPool: OneForAll };
});

vi.mock("../../src/server/start-server.ts", async (original) => {
  const { startWithFrontEnds } = await original();
  return { startServer: (options = {}) => startWithFrontEnds(options, { script }) };
});

vi.mock("../server/port.ts", async (original) => {
  const actual = await original();
  async function portServing(methods, options = {}) {
    const served = await actual.portServing(methods, options);
    const { routes = {} } = options;
    const { port, memory, listener, router, url } = served;
    const setup = {
      urls: [url],
      browserRules: {},
      ownUrls: [],
      methods: router.methods,
      gatewayPaths,
      routes: Object.keys(routes),
      maxMessageBytes: router.maxMessageBytes,
      maxClientBytes: memory.maxBytes,
    };
    const pool = new FrontEndPool({
      script,
      setup,

      listeners: [listener],
      router,
      http: { routes },
      logger,
    });
    const closePort = port.close.bind(port);
    port.close = async () => {
      pool.goAway();
      await closePort();
      await pool.stop();
    };
    return served;
  }
  return { portServing };
});

// These two need a handler that runs within the transport's own turn. `Call` does not promise that.
const WITHIN_ONE_TURN = [/^can be paused, hears of room to send/, /^ends with an error on a bad message/];
beforeEach(({ task, skip }) => skip(WITHIN_ONE_TURN.some((name) => name.test(task.name))));

for (const suite of ["grpc", "gateway", "http-routes"]) describe(suite, () => import(`../server/${suite}.test.ts`));
