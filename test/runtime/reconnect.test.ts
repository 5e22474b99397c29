import { expect, onTestFinished, test } from "vitest";
import { createNetwork } from "../../src/node/network.ts";
import { claimDirectory } from "../../src/node/storage-host.ts";
import { createTransport } from "../../src/node/transport.ts";
import { LocalMember } from "../../src/runtime/local-member.ts";
import { resolveSettings } from "../../src/runtime/settings.ts";
import { eventually, freePort, temporaryDirectory } from "../support/resources.ts";

/** A network that, when it is about to send `trigger` for the first time, closes that connection instead. */
function breakingAt(trigger) {
  const real = createNetwork(createTransport({}));
  const network = {
    hasBroken: false,
    listen: (address, accept) => real.listen(address, (connection) => accept(watch(connection))),
    connect: (address) => watch(real.connect(address)),
  };
  function watch(connection) {
    const [attach, write] = [connection.attach.bind(connection), connection.write.bind(connection)];
    let handlers;
    connection.attach = (given) => attach((handlers = given));
    connection.write = (frame) => {
      if (network.hasBroken || !Buffer.concat(frame).includes(trigger)) return write(frame);
      network.hasBroken = true;
      setImmediate(() => handlers.closed("broken"));
    };
    return connection;
  }
  return network;
}

test.each([
  ["command", (member, bytes) => member.propose(bytes), "applied"],
  [
    "request",
    (member, request) => member.ask({ type: "machine", request }),
    expect.objectContaining({ type: "failed" }),
  ],
])(
  "a %s that was lost with its connection is sent again as soon as the same leader can be reached",
  async (_, send, reply) => {
    const members = {};
    for (const id of ["a", "b", "c"]) members[id] = `127.0.0.1:${await freePort()}`;
    const start = async (options, network = createNetwork(createTransport({}))) => {
      const machine = { apply: () => "applied", snapshot: () => ({ chunks: () => [] }), restore: async () => {} };
      const { host, unlock } = await claimDirectory(temporaryDirectory());
      const member = await LocalMember.start(
        { ...host, network },
        resolveSettings({ members, ...options }, []),
        machine,
        unlock,
      );
      onTestFinished(() => member.close());
      return member;
    };
    const network = breakingAt("lost at first");
    await start({ id: "a" });
    await start({ id: "b" });
    // With this timeout, c would wait minutes before sending again merely because there was no answer.
    const c = await start({ id: "c", electionTimeoutMs: 60_000 }, network);
    await eventually(() => c.status().appliedIndex > 0);
    expect(await send(c, Buffer.from("lost at first"))).toEqual(reply);
    expect(network.hasBroken).toBe(true);
  },
);
