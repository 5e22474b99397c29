import { CommandTag } from "../../kv/commands.ts";
import { decodeRequest, decodeTxn, pb } from "../../kv/messages.ts";
import { validateDelete, validatePut, validateRange, validateTxn } from "../../kv/validate.ts";
import type { Backend } from "../backend.ts";
import type { Call, Methods } from "../call.ts";
import { MAX_TXN_OPS } from "../limits.ts";

/** A request is checked before it is proposed, so that a bad one costs no log entry and needs no quorum. */
export function kvService(backend: Backend): Methods {
  function range(bytes: Uint8Array, call: Call): void {
    const request = decodeRequest(pb.RangeRequest, bytes);
    validateRange(request);
    const outcome = backend.read((machine) => machine.range(request), request.serializable, call);
    backend.answer(call, outcome);
  }

  function put(bytes: Uint8Array, call: Call): void {
    validatePut(decodeRequest(pb.PutRequest, bytes));
    backend.answer(call, backend.propose(CommandTag.put, bytes, call));
  }

  function deleteRange(bytes: Uint8Array, call: Call): void {
    validateDelete(decodeRequest(pb.DeleteRangeRequest, bytes));
    backend.answer(call, backend.propose(CommandTag.deleteRange, bytes, call));
  }

  function txn(bytes: Uint8Array, call: Call): void {
    const request = decodeTxn(bytes);
    validateTxn(request, MAX_TXN_OPS);
    const ops = request.success.concat(request.failure);
    if (ops.some((op) => !op.requestRange)) return backend.answer(call, backend.propose(CommandTag.txn, bytes, call));
    // With only conditions in it, nothing has asked for a stale answer.
    const serializable = ops.length > 0 && ops.every((op) => op.requestRange!.serializable);
    const outcome = backend.read((machine) => machine.readOnlyTxn(request), serializable, call);
    backend.answer(call, outcome);
  }

  function compact(bytes: Uint8Array, call: Call): void {
    const { physical } = decodeRequest(pb.CompactionRequest, bytes);
    const outcome = backend.propose(CommandTag.compact, bytes, call);
    backend.answer(call, physical ? outcome.then((reply) => backend.machine.reclaimed().then(() => reply)) : outcome);
  }

  return {
    "/etcdserverpb.KV/Range": { unary: range },
    "/etcdserverpb.KV/Put": { unary: put },
    "/etcdserverpb.KV/DeleteRange": { unary: deleteRange },
    "/etcdserverpb.KV/Txn": { unary: txn },
    "/etcdserverpb.KV/Compact": { unary: compact },
  };
}
