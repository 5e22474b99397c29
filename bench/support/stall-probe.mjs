// Loaded into a server with --import. Writes its longest event-loop stall so far to a file in its working directory.
import { writeFile } from "node:fs/promises";
import { monitorEventLoopDelay } from "node:perf_hooks";

const delay = monitorEventLoopDelay({ resolution: 5 });
process.on("SIGUSR2", () => void writeFile(`stall-${process.pid}`, String(delay.max / 1e6)));
// Loading the server's code is no stall: nothing is served yet.
setTimeout(() => delay.enable(), 2000).unref();
