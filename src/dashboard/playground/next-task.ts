import { Queue } from "../../base/queue.ts";

const waiting = new Queue<() => void>();
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => waiting.shift()!();

/** A browser's `setImmediate`: a timer would wait four milliseconds for each event. */
export function nextTask(callback: () => void): void {
  waiting.push(callback);
  port2.postMessage(undefined);
}
