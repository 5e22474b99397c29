import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect } from "vitest";
import { silentLogger } from "../../src/base/logger.ts";
import { seededRandom } from "../../src/base/random.ts";
import { openDisk } from "../../src/node/disk.ts";
import { WriteAheadLog } from "../../src/storage/write-ahead-log.ts";
import { entry } from "../raft/cluster.ts";
import { manualClock } from "../runtime/manual-clock.ts";
import { temporaryDirectory } from "../support/resources.ts";

export const segment = (number) => `log-${String(number).padStart(16, "0")}`;
export const failure = (code, text = "") => expect.objectContaining({ code, message: expect.stringContaining(text) });

export function write(firstIndex, texts, { term = 1, snapshotIndex = 0, resetsLog = false } = {}) {
  const state = { term, votedFor: "a", commitIndex: 0, snapshot: { index: snapshotIndex, term: 0 } };
  return { state, resetsLog, firstIndex, entries: texts.map((text) => entry(term, text)) };
}

export async function textsIn(log, fromIndex = 1) {
  const texts = [];
  for (let entries; (entries = await log.read(fromIndex + texts.length, Infinity, Infinity)).length > 0; ) {
    texts.push(...entries.map(({ data }) => Buffer.from(data).toString()));
  }
  return texts;
}

/** A real directory whose changes are noted in `trace`, and fail when `faults` has an error code for them. */
export async function createRig() {
  const path = temporaryDirectory();
  const real = await openDisk(path);
  const trace = [];
  const faults = new Map();
  const traced = (target, methods, subject = []) => {
    const wrap =
      (method) =>
      async (...args) => {
        const step = [method, ...subject, ...args.filter((arg) => typeof arg === "string")]
          .join(" ")
          .replaceAll(/-0+/g, "-");
        trace.push(step);
        if (faults.has(step)) throw Object.assign(new Error("injected"), { code: faults.get(step) });
        return target[method](...args);
      };
    return { ...target, ...Object.fromEntries(methods.map((method) => [method, wrap(method)])) };
  };
  const opening = (method) => async (name) => traced(await real[method](name), ["write", "sync", "truncate"], [name]);
  const disk = traced({ ...real, open: opening("open"), create: opening("create") }, [
    "rename",
    "remove",
    "syncDirectory",
  ]);
  const host = { disk, crc32, random: seededRandom(1), clock: manualClock() };
  const events = [];
  const logger = { ...silentLogger, warn: ({ event }) => events.push(event) };
  const options = { segmentBytes: 1e6, logger, onError: ({ code }) => events.push(code) };
  const read = (name) => readFileSync(join(path, name));
  const rig = {
    path,
    host,
    trace,
    faults,
    events,
    options,
    read,
    names: () => readdirSync(path).sort(),
    size: (name) => statSync(join(path, name)).size,
    edit: (name, change) => writeFileSync(join(path, name), change(read(name))),
    flip: (name, at) => rig.edit(name, (bytes) => ((bytes[at < 0 ? bytes.length + at : at] ^= 1), bytes)),
    openLog: (segmentBytes = options.segmentBytes) => WriteAheadLog.open(host, { ...options, segmentBytes }),
    /** Closes the log and puts back the mark, which a crash would not have brought up to date. */
    async crash(log) {
      const mark = read("synced");
      await log.close();
      rig.edit("synced", () => mark);
    },
    async reopened(fromIndex = 1) {
      const log = await rig.openLog();
      return textsIn(log, fromIndex).finally(() => log.close());
    },
  };
  return rig;
}
