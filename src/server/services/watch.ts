import { ByteWriter } from "../../base/bytes.ts";
import { type EtcdError, StatusCode } from "../../kv/errors.ts";
import type { KeyRange } from "../../kv/keys.ts";
import type { KvMember } from "../../kv/member.ts";
import { decodeRequest, pb } from "../../kv/messages.ts";
import { type WatchOutlet, type WatchSettings, WatchStream } from "../../kv/watch/watch-stream.ts";
import type { Backend } from "../backend.ts";
import type { Call, Methods, Receiver } from "../call.ts";
import { Outlet } from "./streams.ts";

const CODE_NAMES: Record<number, string> = {
  [StatusCode.invalidArgument]: "InvalidArgument",
  [StatusCode.permissionDenied]: "PermissionDenied",
  [StatusCode.unauthenticated]: "Unauthenticated",
};

export function watchService(
  backend: Backend,
  { watches, rightsListeners }: KvMember,
  settings: WatchSettings,
): Methods {
  const heads = new ByteWriter(16 * 1024);

  /** In the form that Go prints, which its client compares with. */
  function refusalOf(call: Call, range: KeyRange): string | undefined {
    try {
      backend.rightsOf(call)?.checkRead(range);
      return undefined;
    } catch (error) {
      const { code, message } = error as EtcdError;
      return `rpc error: code = ${CODE_NAMES[code]} desc = ${message}`;
    }
  }

  function watch(call: Call): Receiver {
    const outlet = new Outlet(call);
    const responses: WatchOutlet = {
      get isFull() {
        return outlet.isFull;
      },
      refusalOf: (range) => refusalOf(call, range),
      send: (revision, fields, events) => outlet.send(heads.raw(backend.header(revision)).raw(fields).finish(), events),
    };
    const stream = new WatchStream(watches, responses, settings);
    const release = backend.endWithoutLeader(call);
    const checkRights = (): void => stream.checkRights();
    rightsListeners.add(checkRights);
    return {
      message(bytes) {
        const request = decodeRequest(pb.WatchRequest, bytes);
        if (request.progressRequest) backend.rightsOf(call);
        stream.handle(request);
      },
      // The watches outlast the client's side of the stream.
      finished() {},
      drained() {
        outlet.drained();
        stream.drained();
      },
      closed() {
        release();
        rightsListeners.delete(checkRights);
        stream.close();
      },
    };
  }

  return { "/etcdserverpb.Watch/Watch": { stream: watch } };
}
