import { expect, test } from "vitest";
import { scrape } from "../support/metrics.ts";
import { serverInProcess } from "../support/servers.ts";
import { realEtcd } from "./etcd.ts";

/** For each metric that has a sample: its type and the names of its labels. */
async function shapesAt(client) {
  await client.call("KV/Put", { key: "k" });
  const { text } = await scrape(client.url);
  const shapes = {};
  for (const [, name, type, sample] of text.matchAll(/^# TYPE (\w+) (\w+)\n(.+)/gm))
    shapes[name] = [type, new Set(sample.match(/\w+(?==")/g))];
  return shapes;
}

test("every metric with one of etcd's names has etcd's type and labels", async () => {
  const theirs = await shapesAt(await realEtcd("--metrics=extensive"));
  const ours = Object.entries(await shapesAt((await serverInProcess()).client));
  const shared = ours.filter(([name]) => !/^(quorate|nodejs)_/.test(name));
  expect(shared.length).toBeGreaterThan(20);
  expect(shared.map(([name]) => [name, theirs[name]])).toEqual(shared);
});
