import { noBytes } from "../../base/bytes.ts";
import { CommandTag, encodeCommand } from "../../kv/commands.ts";
import { EtcdError } from "../../kv/errors.ts";
import { KvMachine } from "../../kv/machine.ts";
import { pb, type Reply } from "../../kv/messages.ts";
import { History } from "../checks/history.ts";
import type { Model } from "../checks/linearizability.ts";
import type { Fail } from "../checks/violation.ts";
import type { Client, Workload } from "./workload.ts";

type KvCall =
  | { readonly type: "get" | "delete"; readonly key: string }
  | { readonly type: "put"; readonly key: string; readonly value: string }
  /** A transaction that puts if the key holds `expected`. */
  | { readonly type: "putIf"; readonly key: string; readonly value: string; readonly expected: string };

/** A key's value, or null if it is absent. */
type Cell = string | null;

const KEYS = ["a", "b", "c"];
const [utf8Encoder, utf8Decoder] = [new TextEncoder(), new TextDecoder()];

/** A transaction returns whether it succeeded, and the others return what the key held before. */
const model: Model<Cell, KvCall, Cell | boolean> = {
  initial: null,
  partition: ({ key }) => key,
  step(cell, call) {
    if (!("value" in call)) return { state: call.type === "get" ? cell : null, output: cell };
    if (call.type === "put") return { state: call.value, output: cell };
    return cell === call.expected ? { state: call.value, output: true } : { state: cell, output: false };
  },
};

/** etcd's calls on the server's machine: puts, gets, deletes, transactions and compactions. */
export function kvWorkload(fail: Fail): Workload<KvMachine> {
  const history = new History<KvCall, Cell | boolean>();
  const lastWritten = new Map<string, string>();
  let values = 0;
  let latestRevision = 0;

  /** Revisions order the calls on all keys: none may fall behind one that was reported before the call began. */
  async function bodyOf(request: Promise<Reply | EtcdError>, writes: boolean): Promise<Uint8Array> {
    const floor = latestRevision + Number(writes);
    const reply = await request;
    if (reply instanceof EtcdError) throw reply;
    if (reply.revision < floor)
      fail("revisions", `a call got revision ${reply.revision}, and ${floor} at least was due`);
    latestRevision = Math.max(latestRevision, reply.revision);
    return reply.body;
  }

  async function perform(client: Client<KvMachine>, call: KvCall): Promise<Cell | boolean> {
    const key = utf8Encoder.encode(call.key);
    const value = "value" in call ? utf8Encoder.encode(call.value) : noBytes;
    const propose = (tag: CommandTag, request: { finish(): Uint8Array }): Promise<Uint8Array> =>
      bodyOf(client.propose(encodeCommand(tag, request.finish())), call.type === "put");
    switch (call.type) {
      case "get": {
        const request = pb.RangeRequest.decode(pb.RangeRequest.encode({ key }).finish());
        const reading = client.read((machine) => machine.range(request));
        return cellOf(pb.RangeResponse.decode(await bodyOf(reading, false)).kvs[0]);
      }
      case "put": {
        const body = await propose(CommandTag.put, pb.PutRequest.encode({ key, value, prevKv: true }));
        return cellOf(pb.PutResponse.decode(body).prevKv);
      }
      case "delete": {
        const body = await propose(CommandTag.deleteRange, pb.DeleteRangeRequest.encode({ key, prevKv: true }));
        return cellOf(pb.DeleteRangeResponse.decode(body).prevKvs[0]);
      }
      case "putIf": {
        const compare = [{ key, target: pb.Compare.CompareTarget.VALUE, value: utf8Encoder.encode(call.expected) }];
        const request = { compare, success: [{ requestPut: { key, value } }] };
        return pb.TxnResponse.decode(await propose(CommandTag.txn, pb.TxnRequest.encode(request))).succeeded;
      }
    }
  }

  return {
    createMachine: () => new KvMachine(),
    stateOf: (machine) => ({ store: [...(machine.snapshot().chunks() as Iterable<Uint8Array>)] }),
    compareEvery: 16,
    async visit(client) {
      const { dice } = client;
      if (dice.chance(0.06)) {
        const request = pb.CompactionRequest.encode({ revision: Math.max(1, latestRevision - dice.below(4)) });
        await client.propose(encodeCommand(CommandTag.compact, request.finish()));
        return;
      }
      const type = dice.pick(["get", "get", "get", "put", "put", "put", "putIf", "putIf", "delete"] as const);
      const key = dice.pick(KEYS);
      const value = String(++values).padEnd(dice.skewed(0, 100), ".");
      const call =
        type === "get" || type === "delete"
          ? { type, key }
          : { type, key, value, expected: lastWritten.get(key) ?? "" };
      if ("value" in call) lastWritten.set(key, value);
      await history.record(call, type !== "get", () => perform(client, call));
    },
    finish: () => history.check(model, fail),
  };
}

function cellOf(kv: pb.PutResponse["prevKv"]): Cell {
  return kv ? utf8Decoder.decode(kv.value ?? noBytes) : null;
}
