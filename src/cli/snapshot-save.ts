import { Readable } from "node:stream";
import { noBytes } from "../base/bytes.ts";
import { hasCode, messageOf, QuorateError } from "../base/errors.ts";
import { Connection } from "../client/connection.ts";
import { pb, toNumber } from "../kv/messages.ts";
import { saveChecked } from "../node/maintenance.ts";
import { checkDownload, type Progress, type SnapshotFile } from "../server/snapshots/load.ts";
import type { ClusterAccess } from "./endpoint-flags.ts";

const AUTH_IS_OFF = "etcdserver: authentication is not enabled";

export interface SaveOptions extends ClusterAccess {
  readonly file: string;
  /** How long a member may stay silent. The whole may take any time. */
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  readonly onProgress: Progress;
}

/** Saves from the first endpoint that sends a whole and sound snapshot. It may be Quorate or etcd. */
export async function saveSnapshot(options: SaveOptions): Promise<SnapshotFile & { endpoint: string }> {
  const { file, signal } = options;
  const failures: string[] = [];
  for (const endpoint of options.endpoints) {
    try {
      const pieces = download(endpoint, options);
      return { endpoint, ...(await saveChecked(file, pieces, (copy) => checkDownload(copy, "its snapshot", options))) };
    } catch (error) {
      if (signal.aborted) throw new Error(`interrupted, and ${file} was not written`, { cause: error });
      if (hasCode(error, "DISK_FULL")) throw new Error(`the disk has no room for ${file}`, { cause: error });
      if (hasCode(error, "DISK_FAILED")) throw error;
      failures.push(`\n  ${endpoint}: ${messageOf(error)}`);
    }
  }
  throw new Error(`no endpoint gave a snapshot, and ${file} was not written:${failures.join("")}`);
}

async function* download(endpoint: string, options: SaveOptions): AsyncGenerator<Uint8Array> {
  const { tls, auth, timeoutMs, signal, onProgress } = options;
  signal.throwIfAborted();
  let connection: Connection | undefined;
  let isSilent = false;
  const hangUp = (): void => void connection?.destroy();
  const silence = setTimeout(() => {
    isSilent = true;
    hangUp();
  }, timeoutMs);
  signal.addEventListener("abort", hangUp);
  try {
    connection = new Connection(endpoint, tls);
    const token = auth ? await logIn(connection, auth) : "";
    let doneBytes = 0;
    for await (const message of call(connection, "Maintenance/Snapshot", noBytes, token)) {
      const { blob, remainingBytes } = pb.SnapshotResponse.decode(message);
      doneBytes += blob.length;
      onProgress("receiving", doneBytes, doneBytes + toNumber(remainingBytes));
      yield blob;
      silence.refresh();
    }
  } catch (error) {
    // An error without a code would be blamed on the disk.
    const problem = isSilent ? `it was silent for ${timeoutMs / 1000} s` : messageOf(error).replace(/\p{Cc}/gu, " ");
    throw new QuorateError("CLOSED", problem, { cause: error });
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", hangUp);
    await connection?.destroy();
  }
}

async function logIn(connection: Connection, auth: NonNullable<ClusterAccess["auth"]>): Promise<string> {
  const request = pb.AuthenticateRequest.encode({ name: auth.user, password: auth.password }).finish();
  let token = "";
  try {
    for await (const reply of call(connection, "Auth/Authenticate", request, "")) {
      token = pb.AuthenticateResponse.decode(reply).token;
    }
  } catch (error) {
    if (messageOf(error) !== AUTH_IS_OFF) throw error;
  }
  return token;
}

/** Reads no faster than the caller takes the messages. */
function call(connection: Connection, method: string, request: Uint8Array, token: string): AsyncIterable<Uint8Array> {
  const messages = new Readable({ objectMode: true, read: () => stream.resume() });
  const stream = connection.open(`/etcdserverpb.${method}`, token, {
    message: (bytes) => messages.push(bytes) || stream.pause(),
    ended: ({ message }, isComplete) => (isComplete ? messages.push(null) : messages.destroy(new Error(message))),
  });
  stream.send(request);
  stream.end();
  return messages;
}
