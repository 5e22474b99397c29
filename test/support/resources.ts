import { mkdtempSync, rmSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";

/** A directory that is removed when the current test ends. */
export function temporaryDirectory() {
  const path = mkdtempSync(join(tmpdir(), "quorate-test-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

// Below the range that the kernel uses for outgoing connections, which could take a port while its member restarts.
// The two workers never share a block, so that parallel test files do not pick the same port.
const BLOCK_SIZE = 100;
const worker = Number(process.env.VITEST_POOL_ID ?? 0) % 2;
const blockStart = 10_000 + (2 * (process.pid % 110) + worker) * BLOCK_SIZE;
let portsTried = 0;

export async function freePort() {
  for (let attempt = 0; attempt < BLOCK_SIZE; attempt++) {
    const port = blockStart + (portsTried++ % BLOCK_SIZE);
    const free = await new Promise((resolve) => {
      const server = net.createServer().on("error", () => resolve(false));
      server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
    });
    if (free) return port;
  }
  throw new Error(`no free port from ${blockStart}`);
}

/** Polls until `probe` returns something truthy, and returns that. */
export async function eventually(probe, what = String(probe), timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(10)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${what}`);
}
