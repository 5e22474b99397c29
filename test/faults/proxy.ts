import { once } from "node:events";
import net from "node:net";
import { crc32 } from "node:zlib";
import { onTestFinished } from "vitest";
import { ByteReader } from "../../src/base/bytes.ts";
import { FrameReader } from "../../src/runtime/net/frames.ts";
import { readGreeting } from "../../src/runtime/net/greetings.ts";

/** The network between members: a proxy before each peer port. Like TCP, a cut link holds bytes back and loses none. */
export function proxiedNetwork(count) {
  const cuts = new Set();
  const flows = new Set();

  /** One direction of a connection. A null in its backlog is the close. */
  function forward(source, target, link, backlog = []) {
    const flow = {
      source,
      link,
      flush() {
        if (cuts.has(link)) return void source.pause();
        for (const bytes of backlog.splice(0)) {
          if (bytes) target.write(bytes);
          else if (flows.delete(flow)) target.destroySoon();
        }
        source.resume();
      },
    };
    const take = (bytes) => {
      if (cuts.has(link)) count("network.held-back");
      backlog.push(bytes);
      flow.flush();
    };
    flows.add(flow);
    source.on("data", take).on("close", () => take(null));
    flow.flush();
  }

  /** Every caller comes from 127.0.0.1, so only its greeting tells who it is. */
  function accept(caller, name, port) {
    const reader = new FrameReader(crc32, 2 ** 20);
    const received = [];
    caller.on("error", () => {});
    caller.on("data", function onData(bytes) {
      received.push(bytes);
      reader.push(bytes);
      const payload = reader.next();
      if (!payload) return;
      caller.off("data", onData);
      const from = readGreeting(new ByteReader(payload)).name;
      const callee = net.connect({ port, host: "127.0.0.1", noDelay: true }).on("error", () => {});
      forward(caller, callee, `${from}>${name}`, received);
      forward(callee, caller, `${name}>${from}`);
    });
  }

  onTestFinished(() => flows.forEach(({ source }) => source.destroy()));
  return {
    async expose(name, publicPort, port) {
      const server = net.createServer({ noDelay: true }, (caller) => accept(caller, name, port));
      onTestFinished(() => void server.close());
      await once(server.listen(publicPort, "127.0.0.1"), "listening");
    },
    cut: (from, to) => cuts.add(`${from}>${to}`),
    /** Breaks the connections, and what they held back is lost. */
    reset(from, to) {
      for (const { source, link } of flows) if ([`${from}>${to}`, `${to}>${from}`].includes(link)) source.destroy();
    },
    heal() {
      cuts.clear();
      for (const flow of flows) flow.flush();
    },
  };
}
