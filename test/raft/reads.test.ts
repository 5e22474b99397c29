import { expect, test } from "vitest";
import { Cluster } from "./cluster.ts";

test("the reads of one turn share a round of heartbeats, and log nothing", () => {
  const cluster = new Cluster("a b c").elect("a");
  const readTwice = (raft) => [1, 2].forEach((id) => raft.leading.confirmRead({ from: "a", id }));
  expect(cluster.transcript(() => cluster.act("a", readTwice), /./)).toMatchInlineSnapshot(`
    "
    a > b heartbeat t1 round 2
    a > c heartbeat t1 round 2
    b > a heartbeatReply t1 round 2
    a may serve read 1 from 1
    a may serve read 2 from 1
    c > a heartbeatReply t1 round 2
    "
  `);
});

test("a new leader holds reads until its no-op commits", () => {
  const cluster = new Cluster("a b", { logs: { a: [1, 1], b: [1, 1] } });
  cluster.delay = ({ type }) => type === "append";
  cluster.elect("a").read("a", 1);
  expect(cluster.confirmedReads).toEqual([]);
  expect(cluster.transcript(() => cluster.releaseDelayed(), /^a [cm]/)).toMatchInlineSnapshot(`
    "
    a commits 3
    a may serve read 1 from 3
    "
  `);
});

test("replies to an earlier round confirm no read on a leader that was deposed meanwhile", () => {
  const cluster = new Cluster("a b c").elect("a");
  cluster.delay = ({ to }) => to === "a";
  cluster.fire("a");
  cluster.lose = ({ from }) => from === "a";
  cluster.elect("b").propose("b", "x");
  cluster.read("a", 1);
  cluster.releaseDelayed();
  expect(cluster.confirmedReads).toEqual([]);
});

test("there is no lease: a leader cut off an instant ago serves no read", () => {
  const cluster = new Cluster("a b c").elect("a");
  cluster.isolate("a");
  cluster.read("a", 1);
  cluster.run(1000);
  expect(cluster.confirmedReads).toEqual([]);
});

test("a read does not survive into its leader's next term", () => {
  const cluster = new Cluster("a b c").elect("a");
  cluster.isolate("a");
  cluster.read("a", 1);
  cluster.fire("a", 11);
  cluster.heal();
  cluster.elect("a").read("a", 2);
  expect(cluster.confirmedReads).toEqual([2]);
});

test("a learner's reply confirms nothing", () => {
  const cluster = new Cluster("a b", { learners: "c d" }).elect("a");
  cluster.isolate("b");
  cluster.read("a", 1);
  expect(cluster.confirmedReads).toEqual([]);
});
