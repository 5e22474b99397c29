import { rpc } from "./etcd-messages.ts";
import { framed } from "./grpc-client.ts";

/** A streaming call through a `grpcClient`. `next` gives each response in turn, and then `{ error }` with the status. */
export function openStream(client, method, headers = {}) {
  const { path, request, response } = rpc(method);
  const { stream, messages, status } = client.open(path, headers);
  let taken = 0;
  let ended;
  let wake;
  stream.on("data", () => wake?.());
  void status.then((outcome) => {
    ended = outcome;
    wake?.();
  });
  const call = {
    stream,
    status,
    send(message) {
      stream.write(framed(request.encode(message)));
      return call;
    },
    async next() {
      while (taken === messages.length && !ended) await new Promise((resolve) => (wake = resolve));
      return taken < messages.length ? response.decode(messages[taken++]) : { error: ended };
    },
    /** The responses up to and including the first for which `isLast` holds. */
    async until(isLast) {
      const replies = [];
      do replies.push(await call.next());
      while (!isLast(replies.at(-1)) && !replies.at(-1).error);
      return replies;
    },
  };
  return call;
}

/** Every response to one request, and the status. */
export async function readAll(client, method, message = {}) {
  const call = openStream(client, method).send(message);
  call.stream.end();
  const replies = await call.until(() => false);
  return { status: replies.pop().error, replies };
}
