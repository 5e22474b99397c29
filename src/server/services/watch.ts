import { ByteWriter } from "../../base/bytes.ts";
import type { KvMember } from "../../kv/member.ts";
import { decodeRequest, pb } from "../../kv/messages.ts";
import { type WatchOutlet, type WatchSettings, WatchStream } from "../../kv/watch/watch-stream.ts";
import type { Backend } from "../backend.ts";
import type { Call, Methods, Receiver } from "../call.ts";
import { Outlet } from "./streams.ts";

export function watchService(backend: Backend, { watches }: KvMember, settings: WatchSettings): Methods {
  const heads = new ByteWriter(16 * 1024);

  function watch(call: Call): Receiver {
    const outlet = new Outlet(call);
    const responses: WatchOutlet = {
      get isFull() {
        return outlet.isFull;
      },
      send: (revision, fields, events) => outlet.send(heads.raw(backend.header(revision)).raw(fields).finish(), events),
    };
    const stream = new WatchStream(watches, responses, settings);
    const release = backend.endWithoutLeader(call);
    return {
      message: (bytes) => stream.handle(decodeRequest(pb.WatchRequest, bytes)),
      // The watches outlast the client's side of the stream.
      finished() {},
      drained() {
        outlet.drained();
        stream.drained();
      },
      closed() {
        release();
        stream.close();
      },
    };
  }

  return { "/etcdserverpb.Watch/Watch": { stream: watch } };
}
