import { randomBytes } from "node:crypto";
import { MULTIPLEX_PATH, wire } from "../../client/protocol.ts";
import { CommandTag } from "../../kv/commands.ts";
import { EtcdError } from "../../kv/errors.ts";
import { decodeRequest } from "../../kv/messages.ts";
import { SESSION_ID_BYTES } from "../../kv/session/ticket.ts";
import type { Backend } from "../backend.ts";
import type { Call, Methods } from "../call.ts";
import type { Router } from "../router.ts";
import { MultiplexStream } from "./multiplex-stream.ts";

/** Room in a message for the token, the session and the framing. */
const ENVELOPE_BYTES = 64 * 1024;

/** What `quorate/client` needs beyond etcd's API. `router` is the one that these methods become part of. */
export function multiplexService(backend: Backend, router: () => Router): Methods {
  const streams = new Set<MultiplexStream>();
  let clusterId: string | undefined;
  // The backend listens first, and so knows by now.
  backend.node.on("leader", () => streams.forEach((stream) => stream.sendStatus()));

  function status(): wire.Status.$Properties {
    clusterId ??= backend.node.status().clusterId;
    return { clusterId, hasLeader: backend.hasLeader, maxRequestBytes: router().maxMessageBytes - ENVELOPE_BYTES };
  }

  function multiplex(call: Call): MultiplexStream {
    const stream = new MultiplexStream(call, router(), status, () => streams.delete(stream));
    streams.add(stream);
    stream.sendStatus();
    return stream;
  }

  function openSession(_request: Uint8Array, call: Call): void {
    const session = randomBytes(SESSION_ID_BYTES);
    const body = wire.OpenSessionResponse.encode({ session }).finish();
    const opened = backend.propose(CommandTag.sessionOpen, session, call);
    backend.answer(
      call,
      opened.then((reply) => (reply instanceof EtcdError ? reply : { revision: reply.revision, body })),
    );
  }

  function closeSession(request: Uint8Array, call: Call): void {
    const { session } = decodeRequest(wire.CloseSessionRequest, request);
    backend.answer(call, backend.propose(CommandTag.sessionClose, session.subarray(0, SESSION_ID_BYTES), call));
  }

  return {
    [MULTIPLEX_PATH]: { stream: multiplex },
    "/quoratepb.Client/OpenSession": { unary: openSession },
    "/quoratepb.Client/CloseSession": { unary: closeSession },
  };
}
