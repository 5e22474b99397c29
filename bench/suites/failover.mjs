import { setTimeout as sleep } from "node:timers/promises";
import { GrpcConnection } from "../support/grpc.mjs";
import { kvOperation } from "../support/kv-load.mjs";
import { bothServers, startServers } from "../support/servers.mjs";

const PUT_EVERY_MS = 5;
const SETTLE_MS = 3000;

/**
 * From the signal to the first success of a put begun after it. New puts keep starting on the surviving members,
 * whether or not earlier ones have ended, so no client timeout is in the figure.
 */
const failover = (signal) =>
  bothServers(async (kind, scope) => {
    const [leader, ...survivors] = await startServers(kind, scope);
    const put = kvOperation("put");
    const connections = survivors.map(({ address }) => new GrpcConnection(address, put.path));
    let [sent, onSuccess] = [0, undefined];
    const timer = setInterval(() => {
      const [connection, report] = [connections[sent % connections.length], onSuccess];
      connection.call(put.request(sent++), (answered) => answered && report?.());
      connection.flush();
    }, PUT_EVERY_MS);
    scope.defer(() => clearInterval(timer));
    scope.defer(() => connections.forEach((connection) => connection.close()));

    // The random part keeps the fault from falling at one point of the heartbeat interval.
    await sleep(SETTLE_MS + 100 * Math.random());
    const faultAt = performance.now();
    leader.child.kill(signal);
    await new Promise((resolve, reject) => {
      onSuccess = resolve;
      setTimeout(reject, 30_000, new Error(`${kind} did not recover`)).unref();
    });
    return { outageMs: performance.now() - faultAt };
  });

export const failoverRows = [
  { id: "failover/kill", title: "kill -9 of the leader", contenders: failover("SIGKILL"), lowerIsBetter: true },
  { id: "failover/stop", title: "SIGSTOP of the leader", contenders: failover("SIGSTOP"), lowerIsBetter: true },
];
