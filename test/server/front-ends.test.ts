import { EventEmitter } from "node:events";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { silentLogger } from "../../src/base/logger.ts";
import { ClientMemory, Hold } from "../../src/service/client-memory.ts";
import { frontEndsThatPay } from "../../src/service/front-ends/count.ts";
import { Link } from "../../src/service/front-ends/link.ts";
import { MirroredAccounts } from "../../src/service/front-ends/mirrored-accounts.ts";
import { ReportedMemory } from "../../src/service/front-ends/reported-memory.ts";
import { eventually } from "../support/resources.ts";
import { configured } from "./configured.ts";

const GiB = 1024 ** 3;
const APART = ["a.test:1", "b.test:1", "c.test:1"];

test.each([
  [0, 1, 64, APART],
  [0, 1.5, 64, APART],
  [1, 2, 64, APART],
  [6, 64, 64, APART],
  [2, 8, 2.5, APART],
  [0, 8, 0.5, APART],
  [0, 4, 64, ["127.0.0.1:1", "localhost:2", "[::1]:3"]],
  [3, 8, 64, ["a.test:1", "a.test:2", "b.test:1"]],
  [1, 8, 2, ["a.test:1", "a.test:2", "b.test:1"]],
  [0, 8, 64, []],
])("%d front ends pay with %d cores and %d GiB, for the first of %j", (count, cores, memory, addresses) => {
  const members = addresses.map((address, position) => ({ id: `m${position}`, address }));
  expect(frontEndsThatPay({ id: "m0", members }, { cores, memoryBytes: memory * GiB })).toBe(count);
});

test("--front-ends takes a number from 0 to 64", async () => {
  const countOf = async (flags) => (await configured(flags)).frontEnds.maxCount;
  expect(await countOf("")).toBeUndefined();
  expect([await countOf("--front-ends 0"), await countOf("--front-ends 64")]).toEqual([0, 64]);
  for (const bad of ["65", "-1", "many"]) await expect(countOf(`--front-ends=${bad}`)).rejects.toThrow("--front-ends");
});

test("of a front end's connections, one that stands still is closed and one that moves at the same size is not", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const memory = new ClientMemory(10e6, silentLogger);
  const mirror = new MirroredAccounts(memory, (notice) => {
    if (notice.type === "startRound") reported.startRound();
    if (notice.type === "cut") reported.cut(notice.account);
  });
  const reported = new ReportedMemory(10e6, ({ accounts }) => mirror.update(accounts));
  const [stuck, moving] = [8e6, 9e6].map((bytes) => {
    const connection = Object.assign(new EventEmitter(), { destroy: vi.fn() });
    const hold = new Hold(reported.accountOf(connection));
    hold.output(bytes);
    return Object.assign(connection, { hold });
  });
  expect(memory.admits()).toBe(false);
  moving.hold.output(9e6);
  reported.report();
  vi.runAllTimers();
  expect([stuck, moving].map(({ destroy }) => destroy.mock.calls.length)).toEqual([1, 0]);
  mirror.closeAll();
  expect(memory.bytes).toBe(0);
});

test("a front end admits nothing more while requests that fill the memory wait for the member", () => {
  const reported = new ReportedMemory(10e6, () => {});
  expect(reported.admits()).toBe(true);
  reported.queuedBytes = 10e6;
  expect(reported.admits()).toBe(false);
});

test("bytes that make no sense end the link, and throw nothing at the process", async () => {
  const [pipe, failed] = [new PassThrough(), vi.fn()];
  new Link(pipe, { failed });
  pipe.write("this is not a frame");
  await eventually(() => failed.mock.calls.length === 1);
  expect(pipe.destroyed).toBe(true);
});
