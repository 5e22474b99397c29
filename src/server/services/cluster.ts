import type { MemberStatus } from "../../index.ts";
import { decodeRequest, idFromHex, pb, type Reply } from "../../kv/messages.ts";
import { type Backend, callOptions } from "../backend.ts";
import type { Call, Methods } from "../call.ts";

/** What a member publishes to the others, so that any of them can list it. */
export function memberMetadata(clientUrls: readonly string[]): Record<string, string> {
  return { clientUrls: clientUrls.join(",") };
}

export function clusterService(backend: Backend): Methods {
  const { node, machine } = backend;
  const listing = (members: readonly MemberStatus[]): Reply => ({
    revision: machine.store.revision,
    body: pb.MemberListResponse.encode({ members: members.map(describe) }).finish(),
  });

  function memberList(bytes: Uint8Array, call: Call): void {
    const { linearizable } = decodeRequest(pb.MemberListRequest, bytes);
    if (linearizable) backend.answer(call, node.members.list(callOptions(call)).then(listing));
    else backend.respond(call, listing(node.status().members));
  }

  return { "/etcdserverpb.Cluster/MemberList": { unary: memberList } };
}

function describe({ uid, id, started, address, metadata, voter }: MemberStatus): pb.Member.$Properties {
  return {
    ID: idFromHex(uid),
    // Clients take a member without a name to be one that has not started.
    name: started ? id : "",
    peerURLs: [`http://${address}`],
    clientURLs: metadata.clientUrls?.split(",") ?? [],
    isLearner: !voter,
  };
}
