// Loaded into a server with --import. On SIGUSR2, writes its event loop's longest stall to the working directory,
// and the most CPU time that the loop took in one, which leaves out the wait for a core. Linux only.
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";

const TICK_MS = 5;
const now = () => ({
  wallMs: performance.now(),
  cpuMs: Number.parseInt(readFileSync("/proc/thread-self/schedstat", "latin1"), 10) / 1e6,
});
const longest = { wallMs: 0, cpuMs: 0 };
process.on("SIGUSR2", () => void writeFile(`stall-${process.pid}`, JSON.stringify(longest)));

// Loading the server's code is no stall: nothing is served yet.
setTimeout(() => {
  let before = now();
  setInterval(() => {
    const after = now();
    for (const key in longest) longest[key] = Math.max(longest[key], after[key] - before[key]);
    before = after;
  }, TICK_MS).unref();
}, 2000).unref();
