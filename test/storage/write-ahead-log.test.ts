import { constants, existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { encode } from "../../src/base/layout.ts";
import { seededRandom } from "../../src/base/random.ts";
import { openDisk } from "../../src/node/disk.ts";
import { RaftLog } from "../../src/raft/log.ts";
import { membershipLayout } from "../../src/raft/membership.ts";
import { diskFailure } from "../../src/storage/errors.ts";
import { WriteAheadLog } from "../../src/storage/write-ahead-log.ts";
import { eventually } from "../support/resources.ts";
import { createRig, failure, segment, textsIn, write } from "./rig.ts";

/** One record for each text. `starts` are their offsets, if they share the first segment. */
async function filled(texts, segmentBytes?) {
  const rig = await createRig();
  const log = await rig.openLog(segmentBytes);
  const starts = [];
  for (const [position, text] of texts.entries()) {
    starts.push(log.bytes);
    await log.append(write(position + 1, [text]));
  }
  return { rig, log, starts };
}

describe("writing and reading", () => {
  test("term, vote, truncation and entries come back together", async () => {
    const { rig, log } = await filled(["x", "y", "z"]);
    await log.append(write(2, ["Y"], { term: 2 }));
    await log.close();
    const again = await rig.openLog();
    expect([await textsIn(again), again.state]).toMatchObject([["x", "Y"], { term: 2, votedFor: "a" }]);
    await again.close();
  });

  test("a read stops at its last index or its size, and returns at least one entry", async () => {
    const { log } = await filled(["w", "x", "y", "z"]);
    const reads = [log.read(2, 3, Infinity), log.read(1, 4, 1), log.read(1, 4, 130), log.read(5, 9, Infinity)];
    expect((await Promise.all(reads)).map(({ length }) => length)).toEqual([2, 1, 2, 0]);
    await log.close();
  });

  test.each([1, 2, 3])("appends, truncations, snapshots, drops and restarts match a model (seed %i)", async (seed) => {
    const random = seededRandom(seed);
    const below = (limit) => Math.floor(random() * limit);
    const rig = await createRig();
    let log = await rig.openLog(200);
    let [snapshotIndex, texts] = [0, []];
    for (let step = 0; step < 80; step++) {
      const resetsLog = random() < 0.05;
      if (resetsLog) [snapshotIndex, texts] = [snapshotIndex + 1 + below(texts.length + 5), []];
      else if (random() < 0.15) snapshotIndex += texts.splice(0, below(texts.length + 1)).length;
      if (random() < 0.2) texts.length = below(texts.length + 1);
      const added = Array.from({ length: below(4) }, (_, i) => `${step}.${i}`);
      await log.append(write(snapshotIndex + texts.length + 1, added, { snapshotIndex, resetsLog }));
      texts.push(...added);
      if (random() < 0.3) await log.drop(log.segmentsThrough(snapshotIndex, below(2) * 400));
      if (random() < 0.15) log = await log.close().then(() => rig.openLog(200));
      expect([await textsIn(log, snapshotIndex + 1), log.lastIndex]).toEqual([texts, snapshotIndex + texts.length]);
    }
    await log.close();
    expect(rig.names()).not.toContain(segment(1));
  });

  test.each([1, 2, 3])(
    "a start learns every term and membership without reading all entries (seed %i)",
    async (seed) => {
      const random = seededRandom(seed);
      const rig = await createRig();
      const log = await rig.openLog(300);
      const membership = { members: [], outgoing: [] };
      const entries = [];
      for (let step = 0, term = 1; step < 150; step++) {
        if (random() < 0.05)
          [term, entries.length] = [term + 1, Math.max(0, entries.length - Math.floor(random() * 8))];
        const record = write(entries.length + 1, ["x", "y"], { term });
        if (random() < 0.03) record.entries[1].term = ++term;
        if (random() < 0.04)
          Object.assign(record.entries[1], { kind: "membership", data: encode(membershipLayout, membership) });
        await log.append(record);
        entries.push(...record.entries);
      }
      const read = vi.spyOn(log, "read");
      const loaded = async (cacheBytes) => {
        const view = new RaftLog({ index: 0, term: 0 }, { index: 0, membership });
        read.mockClear();
        await log.loadInto(view, cacheBytes);
        const known = entries.map((_, at) => [view.termAt(at + 1), view.memberships.at(at + 1).index]);
        const indexes = [view.lastIndex, view.durableIndex, view.hasUnwritten];
        return {
          known,
          indexes,
          newest: view.slice(entries.length - 3, entries.length, Infinity),
          reads: read.mock.calls.length,
        };
      };
      const [{ reads: allReads, ...whole }, { reads, ...partial }] = [await loaded(Infinity), await loaded(600)];
      expect(whole.known.map(([term]) => term)).toEqual(entries.map(({ term }) => term));
      expect(partial).toEqual(whole);
      expect(reads).toBeLessThan(allReads);
      await log.close();
    },
  );

  test.runIf(process.platform === "linux")(
    "the kernel syncs each write to the log, also in a later segment or run",
    async () => {
      const { path, host, options } = await createRig();
      const open = async () =>
        WriteAheadLog.open({ ...host, disk: await openDisk(path) }, { ...options, segmentBytes: 1 });
      const syncsWrites = (number) => {
        const file = realpathSync(join(path, segment(number)));
        const fd = readdirSync("/proc/self/fd").find(
          (each) => existsSync(`/proc/self/fd/${each}`) && readlinkSync(`/proc/self/fd/${each}`) === file,
        );
        const flags = readFileSync(`/proc/self/fdinfo/${fd}`, "utf8").match(/flags:\s+(\d+)/)[1];
        return (Number.parseInt(flags, 8) & constants.O_DSYNC) !== 0;
      };
      let log = await open();
      for (const index of [1, 2]) {
        await log.append(write(index, ["x"]));
        expect(syncsWrites(index)).toBe(true);
      }
      log = await log.close().then(open);
      expect(syncsWrites(2)).toBe(true);
      await log.close();
    },
  );

  test("the segment with the term and the vote is never dropped", async () => {
    const { log } = await filled(["x", "y"], 1);
    await log.append(write(3, [], { snapshotIndex: 2 }));
    expect(log.segmentsThrough(2, 0).map(({ number }) => number)).toEqual([1, 2]);
    await log.close();
  });

  test("rot found while reading old entries back is an error", async () => {
    const { rig, log } = await filled(["x"]);
    rig.flip(segment(1), log.bytes - 1);
    await expect(log.read(1, 1, Infinity)).rejects.toEqual(failure("CORRUPT"));
    await log.close();
  });
});

describe("the order of syncs", () => {
  test("a new segment is durable, name and all, before a record goes into it", async () => {
    const { rig, log } = await filled(["x"], 1);
    rig.trace.length = 0;
    await log.append(write(2, ["y"]));
    expect(rig.trace).toEqual([
      "write log-2.partial",
      "sync log-2.partial",
      "rename log-2.partial log-2",
      "syncDirectory",
      "write log-2",
      "sync log-2",
    ]);
    await log.close();
  });

  test("segments go oldest first, each for good before the next", async () => {
    const { rig, log } = await filled(["x", "y"], 1);
    await log.append(write(3, [], { snapshotIndex: 2 }));
    rig.trace.length = 0;
    await log.drop(log.segmentsThrough(2, 0));
    expect(rig.trace).toEqual(["remove log-1", "syncDirectory", "remove log-2", "syncDirectory"]);
    await log.close();
  });

  test("a start syncs what a killed process left in the cache before it marks that as synced", async () => {
    const { rig, log } = await filled(["x"]);
    await rig.crash(log);
    rig.trace.length = 0;
    await rig.reopened();
    expect(rig.trace).toEqual([
      "truncate log-1",
      "write log-1",
      "sync log-1",
      "syncDirectory",
      "write synced",
      "sync synced",
    ]);
  });
});

describe("a failing disk", () => {
  test.each([
    ["sync log-1", "EIO", "DISK_FAILED"],
    ["write log-1", "ENOSPC", "DISK_FULL"],
  ])("after %s fails with %s, nothing is retried and a restart has all that came before", async (step, errno, code) => {
    const { rig, log } = await filled(["x"]);
    rig.faults.set(step, errno);
    const error = await log.append(write(2, ["y"])).catch((cause) => diskFailure(rig.host.disk, cause));
    expect(error).toEqual(failure(code, rig.path));
    rig.faults.clear();
    await expect(log.append(write(2, ["y"]))).rejects.toThrow("one at a time");
    await log.close();
    expect(await rig.reopened()).toEqual(["x"]);
  });

  test("a failure to write the mark is reported", async () => {
    const { rig, log } = await filled(["x"]);
    rig.faults.set("sync synced", "EIO");
    await log.close();
    expect(rig.events).toEqual(["EIO"]);
  });
});

describe("recovery", () => {
  test("the zeros written ahead of small records are no tear, and a finished segment has none", async () => {
    const { rig, log } = await filled(["x", "y"], 1000);
    expect([log.bytes < 1000, rig.size(segment(1))]).toEqual([true, 1000]);
    await rig.crash(log);
    const again = await rig.openLog(1000);
    for (let index = 3; index <= 60; index++) await again.append(write(index, ["z"]));
    await rig.crash(again);
    expect(rig.names()).toContain(segment(2));
    expect([(await rig.reopened()).join(""), rig.events]).toEqual([`xy${"z".repeat(58)}`, []]);
  });

  test("a start with a smaller segment size leaves no zeros in the segment that it then finishes", async () => {
    const { rig, log } = await filled(["x", "y"], 1000);
    await rig.crash(log);
    const again = await rig.openLog(10);
    await again.append(write(3, ["z"]));
    await rig.crash(again);
    expect(rig.names()).toContain(segment(2));
    expect([await rig.reopened(), rig.events]).toEqual([["x", "y", "z"], []]);
  });

  test.each([
    ["cut", (bytes, size) => bytes.subarray(0, size)],
    ["left as zeros", (bytes, size) => Buffer.from(bytes).fill(0, size)],
  ])("a last record %s from any byte on is dropped, and the log goes on", async (_, tear) => {
    const { rig, log, starts } = await filled(["x", "torn"], 1000);
    await rig.crash(log);
    const whole = rig.read(segment(1));
    for (let size = starts[1] + 1; size < log.bytes; size++) {
      rig.edit(segment(1), () => tear(whole, size));
      expect([await rig.reopened(), rig.events.splice(0)]).toEqual([["x"], ["log.torn"]]);
    }
    const again = await rig.openLog();
    await again.append(write(2, ["y"]));
    await again.close();
    expect(await rig.reopened()).toEqual(["x", "y"]);
  });

  test.each([
    ["header", 0],
    ["middle", 1024],
  ])("a last record with a hole for its %s is dropped, though good bytes follow", async (_, offset) => {
    const { rig, log, starts } = await filled(["x", "y".repeat(4096)]);
    await rig.crash(log);
    rig.edit(segment(1), (bytes) => bytes.fill(0, starts[1] + offset, starts[1] + offset + 512));
    expect(await rig.reopened()).toEqual(["x"]);
  });

  test("a copy of a record inside a torn one is not taken for a later record", async () => {
    const { rig, log, starts } = await filled(["x"]);
    await log.append(write(2, [rig.read(segment(1)).subarray(starts[0], log.bytes), "end"]));
    await rig.crash(log);
    rig.flip(segment(1), log.bytes - 1);
    expect(await rig.reopened()).toEqual(["x"]);
  });

  test("damage at any byte before the last record is corruption even without the mark, and nothing is cut", async () => {
    const { rig, log, starts } = await filled(["x", "y", "z"], 1000);
    await rig.crash(log);
    const whole = rig.read(segment(1));
    for (let at = 0; at < starts[2]; at++) {
      rig.flip(segment(1), at);
      await expect(rig.openLog()).rejects.toEqual(failure("CORRUPT", segment(1)));
      rig.flip(segment(1), at);
    }
    expect(rig.read(segment(1))).toEqual(whole);
  });

  test.each([
    ["rot in", (bytes, start, end) => bytes.fill(0, end - 1)],
    ["zeros in place of", (bytes, start) => bytes.fill(0, start)],
    ["the loss of", (bytes, start) => bytes.subarray(0, start)],
  ])("50 ms after its sync, %s the last record is corruption", async (_, damage) => {
    const { rig, log, starts } = await filled(["x", "y"]);
    rig.host.clock.advance(50);
    await eventually(() => rig.trace.includes("sync synced"));
    await rig.crash(log);
    rig.edit(segment(1), (bytes) => damage(bytes, starts[1], log.bytes));
    await expect(rig.openLog()).rejects.toEqual(failure("CORRUPT", "had been synced"));
  });

  test("a torn mark does not block a start", async () => {
    const { rig, log } = await filled(["x"]);
    await log.close();
    rig.flip("synced", -1);
    expect(await rig.reopened()).toEqual(["x"]);
  });

  test.each([
    [1, "lacks entry 1"],
    [2, `${segment(2)} in`],
    [3, `${segment(3)} in`],
  ])("the loss of segment %i of 3 is corruption", async (number, message) => {
    const { rig, log } = await filled(["x", "y", "z"], 1);
    await log.close();
    rmSync(join(rig.path, segment(number)));
    await expect(rig.openLog()).rejects.toEqual(failure("CORRUPT", message));
  });

  test("an earlier segment that lost a whole record of no entries is corruption", async () => {
    const { rig, log } = await filled(["x"]);
    const size = log.bytes;
    await log.append(write(2, [], { term: 2 }));
    await log.close();
    const again = await rig.openLog(1);
    await again.append(write(2, ["y"], { term: 2 }));
    await again.close();
    rig.edit(segment(1), (bytes) => bytes.subarray(0, size));
    await expect(rig.openLog()).rejects.toEqual(failure("CORRUPT", "has lost its end"));
  });
});
