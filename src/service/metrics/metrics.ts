import type { Routes } from "../http/routes.ts";
import type { Listener } from "../net/listener.ts";
import type { StatusSources } from "../operator/status.ts";
import type { Router } from "../router.ts";
import { quorateVersion } from "../version.ts";
import { writeCalls, writeClients } from "./call-metrics.ts";
import { CONTENT_TYPE, Exposition, type Labels, type Series } from "./exposition.ts";
import type { PeerCounts } from "./member-meter.ts";
import { ProcessMetrics } from "./process-metrics.ts";

export interface MetricSources extends StatusSources {
  readonly router: Router;
  readonly listeners: readonly Listener[];
  readonly frontEnds: { writeMetrics(page: Exposition): void };
}

/** Serves `/metrics`. A name is etcd's where the meaning is the same, and otherwise starts with `quorate_`. */
export function startMetrics(sources: MetricSources): { readonly routes: Routes; stop(): void } {
  const { node, meter, router, listeners } = sources;
  const processMetrics = new ProcessMetrics();
  let leaderChanges = 0;
  let ledTerm = 0;
  function noteLeader({ leader, term }: { leader: string | undefined; term: number }): void {
    // Finding the same leader again after a broken connection is no change.
    if (leader === undefined || term === ledTerm) return;
    ledTerm = term;
    leaderChanges++;
  }
  noteLeader(node.status());
  node.on("leader", noteLeader);
  node.on("members", (members) => meter.keepPeers(members.map(({ uid }) => uid)));

  function render(): string {
    const page = new Exposition();
    page.counter("etcd_server_leader_changes_seen_total", "Terms in which this member saw a leader.", leaderChanges);
    writeConsensus(page, sources);
    writePeers(page, sources);
    writeUpkeep(page, sources);
    sources.store?.writeMetrics(page);
    writeCalls(page, router);
    writeClients(page, router, listeners);
    sources.frontEnds.writeMetrics(page);
    processMetrics.write(page);
    return page.text;
  }
  return { routes: { "/metrics": () => ({ type: CONTENT_TYPE, body: render() }) }, stop: () => processMetrics.stop() };
}

function writeConsensus(page: Exposition, { node, meter }: MetricSources): void {
  const status = node.status();
  const { uid, role } = status;
  page.gauge("quorate_version", "Quorate's own version.", [[{ version: quorateVersion() }, 1]]);
  page.gauge("etcd_server_id", "This member's id.", uid === undefined ? [] : [[{ server_id: etcdId(uid) }, 1]]);
  page.gauge("etcd_server_has_leader", "Whether this member knows of a leader.", status.leader !== undefined);
  page.gauge("etcd_server_is_leader", "Whether this member leads.", role === "leader");
  page.gauge("etcd_server_is_learner", "Whether this member is a learner.", role === "learner");
  page.gauge("etcd_server_proposals_committed_total", "The last committed entry.", status.commitIndex);
  page.gauge("etcd_server_proposals_applied_total", "The last applied entry.", status.appliedIndex);
  page.gauge("etcd_server_proposals_pending", "Writes made here that wait for their result.", meter.pendingProposals);
  page.counter("etcd_server_proposals_failed_total", "Writes made here that got no result.", meter.failedProposals);
  page.histogram("etcd_disk_wal_fsync_duration_seconds", "How long synced writes took.", [[{}, meter.logSyncs]]);
  page.gauge("quorate_term", "The current term.", status.term);
  page.gauge("quorate_election_timeout_seconds", "The shortest timeout in force.", status.electionTimeoutMs / 1000);
  page.gauge("quorate_log_bytes", "The log on disk.", status.logBytes);
  page.gauge("quorate_snapshot_bytes", "The newest snapshot on disk.", status.snapshotBytes);
  page.gauge("quorate_disk_needed_bytes", "How much more room a snapshot needs, or 0.", status.diskNeededBytes);
}

function writePeers(page: Exposition, { node, meter }: MetricSources): void {
  const { uid: self, members, lastIndex } = node.status();
  const peers = members.filter(({ uid }) => uid !== self);
  const to = (uid: string): Labels => ({ To: etcdId(uid) });
  const between = (uid: string): Labels => ({ Local: etcdId(self!), Remote: etcdId(uid) });
  const each = <Value>(labels: typeof to, value: (counts: PeerCounts) => Value): Series<Value> =>
    peers.map(({ uid }) => [labels(uid), value(meter.peer(uid))]);
  page.gauge(
    "etcd_network_active_peers",
    "Whether that member is connected.",
    peers.map(({ uid, connected }) => [between(uid), Number(connected)]),
  );
  page.counter(
    "etcd_network_disconnected_peers_total",
    "How often the connection to that member was lost.",
    each(between, ({ disconnections }) => disconnections),
  );
  page.counter(
    "etcd_network_peer_sent_failures_total",
    "Messages that could not be sent to that member.",
    each(to, ({ sendFailures }) => sendFailures),
  );
  page.counter(
    "etcd_network_peer_sent_bytes_total",
    "Sent to that member.",
    each(to, ({ sentBytes }) => sentBytes),
  );
  page.counter(
    "etcd_network_peer_received_bytes_total",
    "Received from that member.",
    each(
      (uid) => ({ From: etcdId(uid) }),
      ({ receivedBytes }) => receivedBytes,
    ),
  );
  page.histogram(
    "etcd_network_peer_round_trip_time_seconds",
    "Round trips to that member.",
    each(to, ({ roundTrips }) => roundTrips),
  );
  page.gauge(
    "quorate_peer_lag_entries",
    "On the leader: entries that that member is not known to have.",
    peers.flatMap(({ uid, matchIndex }) => (matchIndex === undefined ? [] : [[to(uid), lastIndex - matchIndex]])),
  );
}

function writeUpkeep(page: Exposition, { meter, certificates }: MetricSources): void {
  const current = certificates();
  page.gauge(
    "quorate_certificate_expiry_timestamp_seconds",
    "When that certificate expires, since 1970.",
    current.map(({ use, expiresAtMs }) => [{ use }, expiresAtMs / 1000]),
  );
  page.gauge(
    "quorate_certificate_expiring",
    "Whether that certificate should have been renewed by now.",
    current.map(({ use, state }) => [{ use }, Number(state !== "valid")]),
  );
  if (!meter.backups) return;
  const { lastSavedAtMs = 0, failure } = meter.backups;
  page.gauge("quorate_backup_last_success_timestamp_seconds", "The last scheduled backup, or 0.", lastSavedAtMs / 1000);
  page.gauge("quorate_backup_failing", "Whether the latest scheduled backup failed.", failure !== undefined);
}

/** etcd prints ids without leading zeros. */
function etcdId(uid: string): string {
  return uid.replace(/^0+(?=.)/, "");
}
