import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Histogram } from "../../src/service/metrics/histogram.ts";
import { Exposition } from "../../src/service/metrics/exposition.ts";
import { openStream } from "../support/grpc-streams.ts";
import { post } from "../support/http-client.ts";
import { scrape } from "../support/metrics.ts";
import { eventually } from "../support/resources.ts";
import { freeUrl, leaderOf, serveCluster, serverInProcess } from "../support/servers.ts";

const PUT = 'grpc_method="Put",grpc_service="etcdserverpb.KV",grpc_type="unary"';
const WATCH = 'grpc_method="Watch",grpc_service="etcdserverpb.Watch",grpc_type="bidi_stream"';

test("buckets are cumulative and in seconds, and labels are escaped", () => {
  const durations = new Histogram();
  for (const ms of [1, 1.1, 3, 1e6]) durations.record(ms);
  const page = new Exposition();
  page.histogram("h", "Help.", [[{ a: '"\\\n' }, durations]]);
  const buckets = { 0.0005: 0, 0.001: 1, 0.002: 2, 0.004: 3, 32.768: 3, "+Inf": 4 };
  for (const [le, count] of Object.entries(buckets))
    expect(page.text).toContain(String.raw`h_bucket{a="\"\\\n",le="${le}"} ${count}` + "\n");
});

test("the metrics follow what clients do, on both ports, and memory is given back", async () => {
  const metricsUrl = await freeUrl();
  const { server, client } = await serverInProcess({ listenMetricsUrls: [metricsUrl], services: { quotaBytes: 1e8 } });
  await client.call("KV/Put", { key: "a", value: "v".repeat(1e6) });
  await post(`${server.url}/v3/kv/put`, { key: "Yg==" });
  await client.attempt("KV/Put", { key: "" });
  await client.call("KV/Range", { key: "a" });
  const watch = openStream(client, "Watch/Watch").send({ createRequest: { key: "a" } });
  await watch.next();

  const metrics = await scrape(server.url);
  expect(metrics).toMatchObject({
    etcd_server_has_leader: 1,
    etcd_server_leader_changes_seen_total: 1,
    etcd_server_proposals_pending: 0,
    etcd_server_proposals_failed_total: 0,
    etcd_server_quota_backend_bytes: 1e8,
    etcd_mvcc_db_total_size_in_bytes: (await client.call("Maintenance/Status")).dbSize,
    etcd_debugging_mvcc_keys_total: 2,
    etcd_debugging_mvcc_current_revision: 3,
    etcd_debugging_mvcc_watcher_total: 1,
    [`grpc_server_started_total{${PUT}}`]: 3,
    [`grpc_server_handled_total{grpc_code="OK",${PUT}}`]: 2,
    [`grpc_server_handled_total{grpc_code="InvalidArgument",${PUT}}`]: 1,
    [`grpc_server_handling_seconds_count{${PUT}}`]: 3,
  });
  expect(metrics.etcd_disk_wal_fsync_duration_seconds_count).toBeGreaterThanOrEqual(2);

  watch.stream.destroy();
  // What remains is the scrape itself.
  await eventually(async () => (await scrape(metricsUrl)).quorate_client_memory_bytes === 6 * 1024);
  expect(await scrape(metricsUrl)).toMatchObject({
    etcd_debugging_mvcc_watcher_total: 0,
    [`grpc_server_handled_total{grpc_code="Canceled",${WATCH}}`]: 1,
  });
});

test("the loss of a leader, and then of the quorum, shows in the metrics and is explained in the log", async () => {
  const members = await serveCluster(["--election-timeout", "500"]);
  const leader = await leaderOf(members);
  const [first, second] = members.filter((member) => member !== leader);
  const metricsOf = ({ client }) => scrape(client.url);
  const old = await metricsOf(leader);
  const id = old.text.match(/server_id="(\w+)"/)[1];
  const manual = readFileSync(new URL("../../docs/monitoring.md", import.meta.url), "utf8");
  const documented = [...manual.matchAll(/`((?:etcd|grpc|process|nodejs|quorate)_\w+)`/g)].map(([, name]) => name);
  const exported = [...old.text.matchAll(/^# TYPE (\w+)/gm)].map(([, name]) => name);
  // These members have no certificates and no schedule of backups.
  const absent = process.platform === "linux" ? /_certificate_|_backup_/ : /_certificate_|_backup_|_front_end|_fds$/;
  expect(new Set(exported)).toEqual(new Set(documented.filter((name) => !absent.test(name))));
  await eventually(async () => (await metricsOf(first))[`etcd_network_peer_round_trip_time_seconds_count{To="${id}"}`]);
  await leader.client.call("KV/Put", { key: "large", value: "x".repeat(200_000) });
  await first.client.call("KV/Range", { key: "large" });
  const sent = Object.entries(await metricsOf(leader)).filter(([name]) =>
    name.startsWith("etcd_network_peer_sent_bytes"),
  );
  expect(Math.max(...sent.map(([, bytes]) => bytes))).toBeGreaterThan(200_000);
  const before = await metricsOf(first);

  await leader.program.kill();
  const next = await leaderOf([first, second]);
  await eventually(() => /"election.won".*"cause":"leader-disconnected"/.test(next.program.stderr));
  await eventually(async () => (await metricsOf(next))[`etcd_network_peer_sent_failures_total{To="${id}"}`]);
  await first.client.call("KV/Put", { key: "k" });
  const after = await metricsOf(first);
  expect(after.etcd_server_leader_changes_seen_total).toBeGreaterThan(before.etcd_server_leader_changes_seen_total);
  expect(after.text).toMatch(new RegExp(`etcd_network_active_peers{.*Remote="${id}"} 0`));

  await second.program.kill();
  await first.client.attempt("KV/Put", { key: "k" }, { "grpc-timeout": "50m" });
  await eventually(async () => (await metricsOf(first)).etcd_server_has_leader === 0);
  expect((await metricsOf(first)).etcd_server_proposals_failed_total).toBe(1);
});
