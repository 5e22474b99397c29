import { describe, expect, test } from "vitest";
import { Cluster, entry, words } from "./cluster.ts";

const append = (term, [index, previousTerm], terms, commitIndex = 0) => ({
  type: "append",
  term,
  attempt: 0,
  previous: { index, term: previousTerm },
  entries: terms.map((each) => entry(each)),
  commitIndex,
});

/** Member b, spoken to by leaders that the test plays. */
function follower(log) {
  const cluster = new Cluster("a b c", { logs: { b: log } });
  cluster.delay = ({ from }) => from === "b";
  const acknowledged = () => cluster.delayed.splice(0).map(({ message }) => `${message.index} in t${message.term}`);
  return { cluster, acknowledged };
}

describe("committing", () => {
  test("the proposals of one turn share an append, and commit with the first acknowledgement of three", () => {
    const cluster = new Cluster("a b c").elect("a");
    expect(cluster.transcript(() => cluster.propose("a", "x", "y"))).toMatchInlineSnapshot(`
      "
      a > b append t1 after 1@1 [2@1 3@1]
      a > c append t1 after 1@1 [2@1 3@1]
      b > a accepted t1 3
      a commits 3
      c > a accepted t1 3
      a > b commit t1 3
      b commits 3
      a > c commit t1 3
      c commits 3
      "
    `);
  });

  test("the leader replicates while it writes, and counts itself only afterwards", () => {
    const cluster = new Cluster("a b").elect("a");
    cluster.stallDisk("a");
    const steps = () => {
      cluster.propose("a", "x");
      cluster.finishWrite("a");
    };
    expect(cluster.transcript(steps)).toMatchInlineSnapshot(`
      "
      a > b append t1 after 1@1 [2@1]
      b > a accepted t1 2
      a finishes a write
      a commits 2
      a > b commit t1 2
      b commits 2
      "
    `);
  });

  test("a lone member commits nothing before its disk has it", () => {
    const cluster = new Cluster("a").elect("a");
    cluster.stallDisk("a");
    cluster.propose("a", "x");
    expect(cluster.raft("a").log.commitIndex).toBe(1);
    cluster.finishWrite("a");
    expect(cluster.commands("a")).toEqual(["x"]);
  });

  test("a follower with a slow disk answers heartbeats, and acknowledges only what is on it", () => {
    const cluster = new Cluster("a b").elect("a");
    cluster.stallDisk("b");
    const steps = () => {
      cluster.propose("a", "x");
      cluster.fire("a");
      cluster.finishWrite("b");
    };
    expect(cluster.transcript(steps, /./)).toMatchInlineSnapshot(`
      "
      a > b append t1 after 1@1 [2@1]
      a > b heartbeat t1 round 2
      b > a heartbeatReply t1 round 2
      b finishes a write
      b > a accepted t1 2
      a commits 2
      a > b commit t1 2
      b commits 2
      "
    `);
  });

  test("a follower acknowledges nothing in a term that it could still forget", () => {
    const { cluster, acknowledged } = follower([1]);
    cluster.stallDisk("b");
    cluster.send("a", "b", append(2, [1, 1], []));
    expect(acknowledged()).toEqual([]);
    cluster.finishWrite("b");
    expect(acknowledged()).toEqual(["1 in t2"]);
  });

  test("a follower commits no further than it has checked against this leader", () => {
    const { cluster } = follower([1, 1, 1]);
    cluster.send("a", "b", append(2, [1, 1], [], 3));
    cluster.send("a", "b", { type: "commit", term: 2, commitIndex: 3 });
    cluster.send("a", "b", { type: "heartbeat", term: 2, round: 1, commitIndex: 3, matchIndex: 0, timeoutMs: 150 });
    expect(cluster.raft("b").log.commitIndex).toBe(1);
  });

  describe("Figure 8", () => {
    /** Stage (c): a leads term 4 and has copied its entry of term 2 to a majority, but not its no-op. */
    function stageC() {
      const logs = { a: [1, 2], b: [1, 2], c: [1], d: [1], e: [1, 3] };
      const cluster = new Cluster("a b c d e", { logs, terms: { a: 3, c: 3, d: 3 }, limits: { batchBytes: 1 } });
      cluster.isolate("d e");
      cluster.lose = ({ to, entries }) => to === "c" && entries?.some(({ term }) => term === 4);
      cluster.elect("a").fire("a", 2);
      expect(words("b c").map((uid) => cluster.raft("a").leading.peers.get(uid).replication.matchIndex)).toEqual([
        3, 2,
      ]);
      return cluster;
    }

    test("an earlier term's entry on a majority is not committed, and may yet be replaced", () => {
      const cluster = stageC();
      expect(cluster.raft("a").log.commitIndex).toBe(0);
      cluster.crash("a");
      cluster.heal();
      cluster.campaign("e");
      cluster.elect("e");
      for (const uid of words("b c d e")) expect(cluster.terms(uid)).toEqual([1, 3, 5]);
    });

    test("it commits with an entry of the leader's own term, and then its rival cannot win", () => {
      const cluster = stageC();
      cluster.lose = () => false;
      expect(cluster.transcript(() => cluster.fire("a", 2), /a commits|accepted/)).toMatchInlineSnapshot(`
        "
        c > a accepted t4 2
        c > a accepted t4 3
        a commits 3
        "
      `);
      cluster.crash("a");
      cluster.heal();
      cluster.campaign("e");
      expect(cluster.transcript(() => cluster.campaign("e"), /Reply| is /)).toMatchInlineSnapshot(`
        "
        e is pre-candidate t4
        b > e preVoteReply t4 log-behind
        c > e preVoteReply t4 log-behind
        d > e preVoteReply t5 granted
        "
      `);
    });
  });
});

describe("reconciling", () => {
  test("the leader backs up by whole terms", () => {
    const logs = { a: [1, 1, 4, 4, 4, 5, 5, 5], b: [1, 1, 2, 2, 2, 3, 3, 3, 3, 3] };
    const cluster = new Cluster("a b", { logs });
    expect(cluster.transcript(() => cluster.elect("a"), /append|rejected|accepted|notes/)).toMatchInlineSnapshot(`
      "
      a > b append t6 after 8@5 [9@6]
      b > a rejected t6 try 8@3
      a > b append t6 after 2@1 []
      b > a accepted t6 2
      a > b append t6 after 2@1 [3@4 4@4 5@4 6@5 7@5 8@5 9@6]
      b notes log.truncated 3
      b > a accepted t6 9
      "
    `);
    expect(cluster.terms("b")).toEqual(cluster.terms("a"));
  });

  test("every log of the paper's Figure 7 comes to equal the leader's", () => {
    const digits = (text) => Array.from(text, Number);
    const logs = { a: "1114455666", b: "111445566", c: "1114", d: "11144556666", e: "111445566677", f: "1114444" };
    const all = Object.entries({ ...logs, g: "11122233333" }).map(([uid, text]) => [uid, digits(text)]);
    const cluster = new Cluster("a b c d e f g", { logs: Object.fromEntries(all), terms: { a: 7 } }).elect("a");
    for (const [uid] of all) expect(cluster.disk(uid).entries.map(({ term }) => term)).toEqual(digits("11144556668"));
  });

  test("a leader dies mid-replication: its successor keeps what it got, and the rest is dropped", () => {
    const cluster = new Cluster("a b c").elect("a");
    cluster.cut("a", "c");
    cluster.propose("a", "reached b");
    cluster.cut("a", "b");
    cluster.propose("a", "reached nobody");
    cluster.crash("a");
    cluster.heal();
    const steps = () => {
      cluster.campaign("c");
      cluster.elect("b");
      cluster.restart("a");
      cluster.fire("b", 3);
    };
    expect(cluster.transcript(steps, /append|rejected|notes|leader|behind|commits/)).toMatchInlineSnapshot(`
      "
      b > c preVoteReply t1 log-behind
      b is leader t2
      b > c append t2 after 2@1 [3@2]
      c > b rejected t2 try 1@1
      b > c append t2 after 1@1 []
      b > c append t2 after 1@1 [2@1 3@2]
      c commits 2
      b commits 3
      c commits 3
      b > a append t2 after 3@2 []
      a > b rejected t2 try 3@1
      b > a append t2 after 2@1 []
      b > a append t2 after 2@1 [3@2]
      a commits 3
      a notes log.truncated 3
      "
    `);
    for (const uid of words("a b c")) expect(cluster.commands(uid)).toEqual(["reached b"]);
  });

  test("a late append does not cut what followed it", () => {
    const { cluster } = follower([1, 1, 1]);
    cluster.send("a", "b", append(1, [0, 0], [1]));
    expect(cluster.terms("b")).toEqual([1, 1, 1]);
  });

  test("an append that starts in the compacted part of the log is no conflict", () => {
    const { cluster } = follower([]);
    cluster.send("a", "b", append(1, [0, 0], [1, 1, 1], 3));
    cluster.compact("b");
    cluster.send("a", "b", append(1, [1, 1], [1, 1, 1]));
    expect(cluster.delayed.at(-1).message).toEqual({ type: "accepted", term: 1, index: 4 });
  });

  test("a write in flight does not vouch for entries that were replaced and then restored", () => {
    const { cluster, acknowledged } = follower([1]);
    cluster.stallDisk("b");
    cluster.send("a", "b", append(2, [1, 1], [2]));
    cluster.send("c", "b", append(3, [1, 1], [3]));
    cluster.send("a", "b", append(4, [1, 1], [2, 4]));
    cluster.finishWrite("b");
    expect([acknowledged(), cluster.raft("b").log.durableIndex]).toEqual([[], 1]);
    cluster.finishWrite("b");
    expect(acknowledged()).toEqual(["3 in t4"]);
    expect(cluster.disk("b").entries.map(({ term }) => term)).toEqual([1, 2, 4]);
  });

  test.each([
    ["entries", (cluster) => cluster.send("a", "b", append(2, [1, 1], [2]))],
    ["a snapshot", (cluster) => cluster.adopt("b", { index: 2, term: 2 })],
  ])("what was durable does not vouch for %s that replaced it", (_, replace) => {
    const { cluster, acknowledged } = follower([1, 1, 1]);
    cluster.send("a", "b", append(2, [1, 1], []));
    cluster.stallDisk("b");
    replace(cluster);
    expect(acknowledged()).toEqual(["1 in t2"]);
    cluster.finishWrite("b");
    expect(acknowledged()).toEqual(["2 in t2"]);
  });

  test("late replies rewind nothing", () => {
    const cluster = new Cluster("a b", { logs: { a: [1, 1] } }).elect("a");
    const steps = () => {
      cluster.send("b", "a", { type: "rejected", term: 2, attempt: 0, hint: { index: 0, term: 0 } });
      cluster.send("b", "a", { type: "accepted", term: 2, index: 1 });
    };
    expect(cluster.transcript(steps, /^a/).trim()).toBe("");
    expect(cluster.raft("a").leading.peers.get("b").replication.matchIndex).toBe(3);
  });

  test("an acknowledgement from an earlier term credits nothing", () => {
    const cluster = new Cluster("a b c", { logs: { a: [1, 1] } });
    cluster.lose = ({ type }) => type === "append";
    cluster.elect("a").send("b", "a", { type: "accepted", term: 1, index: 3 });
    expect(cluster.raft("a").log.commitIndex).toBe(0);
  });

  test("a member that has lost what it acknowledged says so instead of answering the heartbeat", () => {
    const cluster = new Cluster("a b").elect("a");
    cluster.propose("a", "x");
    cluster.disk("b").entries.pop();
    cluster.restart("b");
    expect(cluster.transcript(() => cluster.fire("a"), /./)).toMatchInlineSnapshot(`
      "
      a > b heartbeat t1 round 2
      b has lost entry 2
      b > a accepted t1 1
      "
    `);
  });
});

describe("flow control", () => {
  // An entry counts as 65 bytes here.
  const limits = { batchBytes: 130, windowBytes: 260 };

  test("appends go ahead of their acknowledgements, as far as the window", () => {
    const cluster = new Cluster("a b", { limits }).elect("a");
    cluster.delay = ({ type }) => type === "accepted";
    expect(cluster.transcript(() => cluster.propose("a", ...words("1 2 3 4 5 6 7")), /append/)).toMatchInlineSnapshot(`
      "
      a > b append t1 after 1@1 [2@1 3@1]
      a > b append t1 after 3@1 [4@1 5@1]
      "
    `);
    expect(cluster.transcript(() => cluster.releaseDelayed(), /append/)).toMatchInlineSnapshot(`
      "
      a > b append t1 after 5@1 [6@1 7@1]
      a > b append t1 after 7@1 [8@1]
      "
    `);
  });

  test.each(["append", "accepted"])("a full window with every %s lost resumes without a new proposal", (lost) => {
    const cluster = new Cluster("a b", { limits }).elect("a");
    cluster.lose = ({ type }) => type === lost;
    cluster.propose("a", ...words("1 2 3 4 5 6 7"));
    cluster.run(200);
    cluster.heal();
    cluster.run(60);
    expect(cluster.commands("b").join("")).toBe("1234567");
  });

  test("a follower that reconnects is caught up without waiting for a heartbeat", () => {
    const cluster = new Cluster("a b c").elect("a");
    cluster.isolate("c");
    cluster.propose("a", "x");
    cluster.heal();
    cluster.act("a", (raft) => raft.leading.peerConnected("c"));
    expect(cluster.commands("c")).toEqual(["x"]);
  });

  test("a follower that is only slow is not sent its entries twice", () => {
    const cluster = new Cluster("a b").elect("a");
    cluster.stallDisk("b");
    cluster.propose("a", "x");
    expect(cluster.transcript(() => cluster.fire("a", 3), /append/)).toMatchInlineSnapshot(`
      "
      a > b append t1 after 2@1 []
      a > b append t1 after 2@1 []
      "
    `);
  });

  test("entries that have left memory are read back from disk", () => {
    const cluster = new Cluster("a b c").elect("a");
    cluster.isolate("c");
    cluster.propose("a", "x", "y");
    cluster.raft("a").log.evict(65);
    cluster.heal();
    expect(cluster.transcript(() => cluster.fire("a", 2), /loads|append/)).toMatchInlineSnapshot(`
      "
      a > c append t1 after 3@1 []
      a > c append t1 after 1@1 []
      a loads entries from 2 for c
      a > c append t1 after 1@1 [2@1]
      a > c append t1 after 2@1 [3@1]
      "
    `);
    expect(cluster.commands("c")).toEqual(["x", "y"]);
  });
});
