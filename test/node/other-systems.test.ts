// What differs on Windows and macOS, against mocks of the file calls that behave as those systems document.
import * as files from "node:fs/promises";
import { afterEach, expect, test, vi } from "vitest";
import { lockDirectory } from "../../src/node/directory-lock.ts";
import { openDisk } from "../../src/node/disk.ts";

vi.mock("node:fs/promises");
vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));
vi.mock("node:path", async (original) => {
  const { win32 } = await original<typeof import("node:path")>();
  // A loop that never ends would otherwise hang the worker, since it waits for nothing that lets a timer fire.
  const dirname = vi.fn((path) => {
    if (dirname.mock.calls.length > 100) throw new Error("the walk up the directories does not end");
    return win32.dirname(path);
  });
  return { ...win32, dirname };
});

const { platform } = process;
const runOn = (value) => Object.defineProperty(process, "platform", { value });
const failure = (code) => Object.assign(new Error(code), { code });
const mocked = vi.mocked(files);
afterEach(() => {
  runOn(platform);
  vi.resetAllMocks();
});

test.each([
  ["C:\\app\\data\\a", "\\\\?\\C:\\app\\data"],
  ["C:\\app\\data\\a", "C:\\app\\data"],
  ["C:\\data", "\\\\?\\C:\\data"],
  ["\\\\host\\share\\data\\a", "\\\\?\\UNC\\host\\share\\data"],
])("Windows: the first start in %s ends, when mkdir answers %s", async (path, firstCreated) => {
  runOn("win32");
  mocked.mkdir.mockResolvedValue(firstCreated);
  expect((await openDisk(path)).location).toBe(path);
});

test.each([
  ["rename", "rename"],
  ["remove", "unlink"],
])("Windows: %s waits for a file that is in use, but not for ever, and for nothing else", async (method, call) => {
  runOn("win32");
  const disk = await openDisk("C:\\data");
  mocked[call].mockRejectedValueOnce(failure("EPERM")).mockRejectedValueOnce(failure("EBUSY"));
  await disk[method]("from", "to");
  expect(mocked[call]).toHaveBeenCalledTimes(3);
  mocked[call].mockRejectedValueOnce(failure("EIO"));
  await expect(disk[method]("from", "to")).rejects.toThrow("EIO");
  mocked[call].mockRejectedValue(failure("EPERM"));
  await expect(disk[method]("from", "to")).rejects.toThrow("EPERM");
});

test.each([
  ["win32", 0x1000_0000, "EBUSY"],
  ["darwin", 0x20, "EAGAIN"],
])("%s: the lock is an exclusive open, and needs neither the addon nor a socket", async (system, flag, code) => {
  runOn(system);
  let isOpen = false;
  mocked.readdir.mockResolvedValue([]);
  mocked.open.mockImplementation(async (_, flags) => {
    if (isOpen && flags & flag) throw failure(code);
    isOpen = true;
    return { close: async () => void (isOpen = false) };
  });
  const unlock = await lockDirectory("data");
  await expect(lockDirectory("data")).rejects.toMatchObject({ code: "DIRECTORY_LOCKED" });
  await unlock();
  await lockDirectory("data");
});

test.each([
  ["linux", [1, 1, 2, 3]],
  ["darwin", [1, 2, 3, 4]],
  ["win32", [1, 2, 3, 4]],
])("on %s, the log's sync is left out only where the write has done it", async (system, expected) => {
  runOn(system);
  const handle = {
    writev: vi.fn(async () => ({ bytesWritten: 1 })),
    truncate: async () => {},
    datasync: vi.fn(async () => {}),
  };
  mocked.open.mockResolvedValue(handle as never);
  const file = await (await openDisk("data")).open("log", "sync-each-write");
  const write = () => file.write(0, [Uint8Array.of(1)]);
  const failedWrite = () => (
    handle.writev.mockRejectedValueOnce(failure("EIO")), expect(write()).rejects.toThrow("EIO")
  );
  const syncs = [];
  for (const step of [write, write, () => file.truncate(0), failedWrite]) {
    await step();
    await file.sync();
    syncs.push(handle.datasync.mock.calls.length);
  }
  expect(syncs).toEqual(expected);
});
