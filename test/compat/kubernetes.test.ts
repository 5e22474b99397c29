import { expect, test } from "vitest";
import { eventually } from "../support/resources.ts";
import { leaderOf, serveCluster } from "../support/servers.ts";
import { apiServer, defineWidgets, WIDGETS, widget } from "./kubernetes.ts";

// Config maps come from the API server's watch cache. Secrets bypass it, so that their lists and watches reach us.
const CACHED = "/api/v1/namespaces/default/configmaps";
const DIRECT = "/api/v1/namespaces/default/secrets";
const EVENTS = "/api/v1/namespaces/default/events";
const named = (name) => ({ metadata: { name } });
const nameOf = ({ metadata }) => metadata.name;
const numbered = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}-${String(i).padStart(3, "0")}`);
const summary = (events) => events.map(({ type, object }) => `${type} ${nameOf(object)}`);

test("kube-apiserver runs on three members, and carries on while their leader is killed", async () => {
  const members = await serveCluster();
  const api = await apiServer(
    members.map(({ client }) => client.url),
    "--watch-cache-sizes=secrets#0",
    "--event-ttl=3s",
    "--lease-reuse-duration-seconds=1",
  );

  for (const path of [CACHED, DIRECT]) {
    await listsInPages(api, path);
    await watchesAndConflicts(api, path);
  }
  await defineWidgets(api);
  await api.call("POST", WIDGETS, widget("first", 3));
  expect(await api.kubectl("get", "widgets", "-o", "jsonpath={.items[*].size}")).toBe("3");
  await expiresOldPages(api, members[0].client);

  // An event's lease is granted by one leader and has to be ended by another.
  const event = await api.call("POST", EVENTS, {
    ...named("brief"),
    involvedObject: { kind: "ConfigMap", namespace: "default", name: "page-000" },
  });
  const expiries = await api.watch(EVENTS, event.metadata.resourceVersion);
  await writesThroughFailovers(api, members);
  await eventually(() => expiries.length > 0, "the event to expire");
  expect(summary(expiries)).toEqual(["DELETED brief"]);
  expect(await api.attempt("GET", `${EVENTS}/brief`)).toMatchObject({ code: 404 });
  expect(await api.kubectl("get", "--raw", "/readyz")).toBe("ok");
  for (const { program } of members) expect(program.stderr).not.toMatch(/"level":"error"/);
});

async function listsInPages(api, path) {
  const names = numbered("page", 45);
  await Promise.all(names.map((name) => api.call("POST", path, named(name))));
  const pages = [await api.call("GET", `${path}?limit=20`)];
  // Later pages are of the first one's revision.
  await api.call("DELETE", `${path}/page-030`);
  await api.call("POST", path, named("page-late"));
  for (let token; (token = pages.at(-1).metadata.continue); ) {
    pages.push(await api.call("GET", `${path}?limit=20&continue=${token}`));
  }
  expect(pages.flatMap(({ items }) => items.map(nameOf))).toEqual(names);
  expect(pages.map(({ metadata }) => metadata.remainingItemCount)).toEqual([25, 5, undefined]);
}

async function watchesAndConflicts(api, path) {
  const { metadata } = await api.call("GET", path);
  const created = await api.call("POST", path, named("contested"));
  const events = await api.watch(path, metadata.resourceVersion);
  expect(await api.attempt("POST", path, named("contested"))).toMatchObject({ code: 409, reason: "AlreadyExists" });
  const updates = ["AAAA", "BBBB", "CCCC"].map((by) =>
    api.attempt("PUT", `${path}/contested`, { ...created, data: { by } }),
  );
  const replies = await Promise.all(updates);
  expect(replies.filter(({ reason }) => reason === "Conflict")).toHaveLength(2);
  await api.call("DELETE", `${path}/contested`);
  await eventually(() => events.length >= 3, "three events");
  expect(summary(events)).toEqual(["ADDED contested", "MODIFIED contested", "DELETED contested"]);
  expect(events[2].object.data).toEqual(replies.find(({ data }) => data).data);
}

async function expiresOldPages(api, client) {
  const { metadata } = await api.call("GET", `${DIRECT}?limit=1`);
  const newer = await api.call("POST", DIRECT, named("newer"));
  await client.call("KV/Compact", { revision: newer.metadata.resourceVersion });
  const page = await api.attempt("GET", `${DIRECT}?limit=1&continue=${metadata.continue}`);
  expect(page).toMatchObject({ code: 410, reason: "Expired" });
}

async function writesThroughFailovers(api, members) {
  const watches = new Map();
  for (const path of [CACHED, DIRECT]) {
    watches.set(path, await api.watch(path, (await api.call("GET", path)).metadata.resourceVersion));
  }
  const written = new Map([...watches.keys()].map((path) => [path, []]));
  let isDone = false;
  const writers = [...written].map(async ([path, names]) => {
    while (!isDone) {
      const name = `busy-${String(names.length).padStart(5, "0")}`;
      // A write that the killed member was holding fails, and may have been applied.
      await eventually(async () => {
        const { kind, reason } = await api.attempt("POST", path, named(name));
        return kind !== "Status" || reason === "AlreadyExists";
      });
      names.push(name);
    }
  });
  const moreAreWritten = () => {
    const before = [...written.values()].map(({ length }) => length);
    return eventually(() => [...written.values()].every(({ length }, i) => length >= before[i] + 20), "more writes");
  };
  for (let round = 0; round < 2; round++) {
    await moreAreWritten();
    const leader = await leaderOf(members);
    await leader.program.kill();
    await moreAreWritten();
    await leader.start();
    await leader.client.call("KV/Range", { key: "ready" });
  }
  isDone = true;
  await Promise.all(writers);

  for (const [path, names] of written) {
    const { items } = await api.call("GET", path);
    expect(items.map(nameOf).filter((name) => name.startsWith("busy"))).toEqual(names);
    await eventually(() => watches.get(path).length >= names.length, "the watch to catch up");
    expect(summary(watches.get(path))).toEqual(names.map((name: string) => `ADDED ${name}`));
  }
}
