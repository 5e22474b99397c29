import { gunzipSync } from "node:zlib";
import { messageOf } from "../../base/errors.ts";
import { etcdErrors, StatusCode } from "../../protocol/errors.ts";
import type { Failure } from "../call.ts";
import type { CallEntry } from "../router.ts";

/** Unpacks a request. It stops at the size that a plain one may have, since gzip can shrink a message a thousandfold. */
export function inflate(
  packed: Uint8Array,
  { maxMessageBytes, memory, sendHeartbeats }: CallEntry,
): Uint8Array | Failure {
  // A plain message is checked as it arrives, but this one takes its memory all at once.
  if (!memory.admits()) return etcdErrors.tooManyRequests;
  sendHeartbeats?.();
  try {
    const bytes = gunzipSync(packed, { maxOutputLength: maxMessageBytes });
    // A short result is a view of a buffer of 16 KiB, which it would keep alive.
    return bytes.length < bytes.buffer.byteLength ? Buffer.from(bytes) : bytes;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_BUFFER_TOO_LARGE")
      return { code: StatusCode.internal, message: `grpc: failed to decompress the message: ${messageOf(error)}` };
    const message = `grpc: received message after decompression larger than max ${maxMessageBytes}`;
    return { code: StatusCode.resourceExhausted, message };
  }
}
