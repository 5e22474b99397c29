import { expect, test } from "vitest";
import { resolveFlags } from "../../src/server/flags.ts";
import { jsonLogger } from "../../src/server/json-logger.ts";

function resolve(flags) {
  const warnings = [];
  const logger = jsonLogger("warn", (line) => warnings.push(JSON.parse(line).event));
  return { ...resolveFlags({ name: "a", ...flags }, logger), warnings };
}

const initialCluster = "a=http://10.0.0.1:2380,b=http://10.0.0.2:2380";

test("no flags give one member on loopback", () => {
  expect(resolve({})).toMatchObject({
    member: { dir: "a.quorate", members: { a: "127.0.0.1:2380" }, listen: [], insecure: false },
    clientAddresses: ["127.0.0.1:2379"],
    clientUrls: ["http://127.0.0.1:2379"],
    warnings: [],
  });
});

test("lists may have spaces, capitals, slashes and stray commas", () => {
  const flags = { initialCluster: " a = HTTP://LocalHost:80/, b=http://[::1]:2,\r\n", initialClusterState: "New" };
  expect(resolve(flags).member.members).toEqual({ a: "localhost:80", b: "[::1]:2" });
});

test("plain ports beyond loopback are allowed with a warning, and a secret protects the peer port", () => {
  const flags = { initialCluster, listenClientUrls: "http://0.0.0.0:2379", advertiseClientUrls: "http://a.test:2379" };
  expect(resolve(flags)).toMatchObject({
    member: { insecure: true },
    clientUrls: ["http://a.test:2379"],
    warnings: ["peers.insecure", "clients.insecure"],
  });
  expect(resolve({ initialCluster, secret: "s" })).toMatchObject({ member: { insecure: false }, warnings: [] });
});

test("an existing cluster is joined through the others, never founded", () => {
  const { member } = resolve({ initialCluster, initialClusterState: "existing" });
  expect(member).toMatchObject({ address: "10.0.0.1:2380", join: ["10.0.0.2:2380"] });
  expect(member.members).toBeUndefined();
});

test.each([
  [{ listenClientUrls: "127.0.0.1:2379" }, "--listen-client-urls: .* not of the form"],
  [{ listenPeerUrls: "http://host" }, "--listen-peer-urls: .* not of the form"],
  [{ listenClientUrls: "https://127.0.0.1:2379" }, "https is not supported"],
  [{ advertiseClientUrls: " , " }, "--advertise-client-urls is empty"],
  [{ dataDir: "" }, "--data-dir is empty"],
  [{ initialCluster: "http://host:1" }, "write name=URL"],
  [{ initialCluster, name: "c" }, "lists only a, b"],
  [{ initialClusterState: "old" }, '"new" or "existing"'],
  [{ initialClusterState: "existing" }, "needs a running member"],
  [{ initialCluster, join: "http://host:1" }, "not both"],
  [{ join: "http://host:1", listenPeerUrls: "http://0.0.0.0:2380" }, "give --initial-advertise-peer-urls"],
])("%j is refused", (flags, message) => {
  expect(() => resolve(flags)).toThrow(new RegExp(message));
});
