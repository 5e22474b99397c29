import { nextTask } from "../../src/dashboard/playground/next-task.ts";
import { runSeed } from "../../src/sim/seeds.ts";

export const traceHashOf = async (seed) => (await runSeed(seed, nextTask)).traceHash;
