import { onTestFinished } from "vitest";
import { silentLogger as logger } from "../../src/base/logger.ts";
import { gatewayPaths } from "../../src/server/services/gateway-paths.ts";
import { ClientMemory } from "../../src/service/client-memory.ts";
import { ClientPort } from "../../src/service/net/client-port.ts";
import { BrowserGuard } from "../../src/service/http/browser-guard.ts";
import { httpHandler } from "../../src/service/http/http-handler.ts";
import { Listener } from "../../src/service/net/listener.ts";
import { Router } from "../../src/service/router.ts";

/** The transports with a test's own handlers behind them. */
export async function portServing(
  methods,
  { routes = {}, url = "http://127.0.0.1:0", clientTls, maxBytes = 2 ** 30 } = {},
) {
  const listener = new Listener(url, clientTls, logger);
  await listener.open();
  const memory = new ClientMemory(maxBytes, logger);
  const router = new Router({ methods, hasLeader: () => true, memory, logger });
  const guard = new BrowserGuard({}, []);
  const port = new ClientPort(
    [listener],
    router,
    httpHandler({ routes, gateway: { router, paths: gatewayPaths }, guard, logger }),
  );
  onTestFinished(() => port.close());
  return { port, memory, listener, router, url: listener.url };
}
