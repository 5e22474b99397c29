import http2 from "node:http2";
import { onTestFinished } from "vitest";
import { rpc } from "./etcd-messages.ts";

export function framed(message) {
  const prefix = Buffer.alloc(5);
  prefix.writeUInt32BE(message.length, 1);
  return Buffer.concat([prefix, message]);
}

/** A gRPC client that never retries. It connects when needed, and hangs up when the test ends. */
export function grpcClient(url, tlsOptions?) {
  let session;
  onTestFinished(() => session?.destroy());

  /** A call of any kind, as bytes. `messages` grows as they arrive; a lost connection is code 14. */
  function open(path, headers = {}) {
    if (!session || session.closed || session.destroyed) session = http2.connect(url, tlsOptions).on("error", () => {});
    const stream = session.request({
      ":method": "POST",
      ":path": path,
      "content-type": "application/grpc",
      te: "trailers",
      ...headers,
    });
    const messages = [];
    const received = {};
    let input = [];
    let [length, needed] = [0, 5];
    stream.on("data", (chunk) => {
      input.push(chunk);
      for (length += chunk.length; length >= needed; ) {
        const bytes = Buffer.concat(input);
        needed = 5 + bytes.readUInt32BE(1);
        if (length < needed) break;
        messages.push(bytes.subarray(5, needed));
        [input, length, needed] = [[bytes.subarray(needed)], length - needed, 5];
      }
    });
    for (const event of ["response", "trailers"]) stream.on(event, (fields) => Object.assign(received, fields));
    const status = new Promise((resolve) => {
      const settle = () => {
        const message = decodeURIComponent(received["grpc-message"] ?? "");
        resolve({ code: Number(received["grpc-status"] ?? 14), message });
        if (!stream.writableEnded) stream.close();
      };
      stream.on("end", settle).on("close", settle);
    });
    stream.on("error", () => {});
    return { stream, messages, received, status };
  }

  /** Resolves with the response, or with `{ error: { code, message } }`. */
  async function attempt(method, message = {}, headers = {}) {
    const { path, request, response } = rpc(method);
    const { stream, messages, status } = open(path, headers);
    stream.end(framed(request.encode(message)));
    const error = await status;
    return error.code === 0 ? response.decode(messages[0]) : { error };
  }

  async function call(method, message = {}, headers = {}) {
    const reply = await attempt(method, message, headers);
    if (reply.error) throw new Error(`${method} failed with code ${reply.error.code}: ${reply.error.message}`);
    return reply;
  }

  return { url, open, attempt, call };
}
