import { noBytes } from "../base/bytes.ts";
import { QuorateError } from "../base/errors.ts";
import type { ApplyContext, Snapshot, StateMachine } from "../machine/state-machine.ts";
import { CommandTag } from "./commands.ts";
import { EtcdError } from "./errors.ts";
import { decodeRequest, decodeTxn, pb, type Reply, toNumber, type TxnRequest } from "./messages.ts";
import { Operations } from "./operations.ts";
import { ResponseBudget } from "./response-budget.ts";
import { captureSnapshot, restoreSnapshot } from "./snapshot.ts";
import { Store } from "./store.ts";
import { validateDelete, validatePut, validateTxn } from "./validate.ts";

export interface Alarm {
  /** A member's uid: sixteen hex digits. */
  readonly member: string;
  readonly type: "NOSPACE" | "CORRUPT";
}

export interface KvMachineOptions {
  /** Runs a callback on a later turn, so that compaction frees memory in slices. Without it, that is one step. */
  readonly defer?: (callback: () => void) => void;
  /** A larger response is replaced by an error. 1 GiB by default. */
  readonly maxResponseBytes?: number;
}

/** etcd's key-value model. Commands come from `encodeCommand`; one that is refused changes nothing. */
export class KvMachine implements StateMachine<Reply | EtcdError> {
  readonly #defer: KvMachineOptions["defer"];
  readonly #budget: ResponseBudget;
  #store = new Store();
  #operations: Operations;
  #reclaiming: Promise<void> | undefined;

  constructor(options: KvMachineOptions = {}) {
    this.#defer = options.defer;
    this.#budget = new ResponseBudget(options.maxResponseBytes ?? 2 ** 30);
    this.#operations = new Operations(this.#store, this.#budget);
  }

  /** For reading only. A restore replaces it. */
  get store(): Store {
    return this.#store;
  }

  /** The alarms that are raised. */
  get alarms(): readonly Alarm[] {
    return [];
  }

  apply(command: Uint8Array, { resultWanted }: Pick<ApplyContext, "resultWanted">): Reply | EtcdError {
    try {
      return this.#reply(this.#execute(command[0], command.subarray(1), resultWanted));
    } catch (error) {
      if (error instanceof EtcdError) return error;
      throw error;
    } finally {
      this.#store.endCommand();
    }
  }

  /** Answers a request that has passed `validateRange`. Throws EtcdError. */
  range(request: pb.RangeRequest): Reply {
    return this.#reply(this.#operations.range(request));
  }

  /** Answers a transaction that has passed `validateTxn` and has only ranges in it. Throws EtcdError. */
  readOnlyTxn(request: TxnRequest): Reply {
    return this.#reply(this.#operations.txn(request, true));
  }

  /** Resolves once the compactions so far have given their memory back. */
  reclaimed(): Promise<void> {
    return this.#reclaiming ?? Promise.resolve();
  }

  snapshot(): Snapshot {
    const chunks = captureSnapshot(this.#store);
    return { chunks: () => chunks };
  }

  async restore(chunks: AsyncIterable<Uint8Array>): Promise<void> {
    this.#store = await restoreSnapshot(chunks);
    this.#operations = new Operations(this.#store, this.#budget);
  }

  #reply(body: Uint8Array): Reply {
    return { revision: this.#store.revision, body: this.#budget.settle(body) };
  }

  #execute(tag: number | undefined, bytes: Uint8Array, wanted: boolean): Uint8Array {
    switch (tag) {
      case CommandTag.put: {
        const request = decodeRequest(pb.PutRequest, bytes);
        validatePut(request);
        return this.#operations.put(request, wanted);
      }
      case CommandTag.deleteRange: {
        const request = decodeRequest(pb.DeleteRangeRequest, bytes);
        validateDelete(request);
        return this.#operations.delete(request, wanted);
      }
      case CommandTag.txn: {
        const request = decodeTxn(bytes);
        // The limit on operations is a setting of the server, and applying must not depend on one.
        validateTxn(request, Infinity);
        return this.#operations.txn(request, wanted);
      }
      case CommandTag.compact:
        this.#store.compact(toNumber(decodeRequest(pb.CompactionRequest, bytes).revision));
        this.#reclaim();
        return noBytes;
      default:
        throw new QuorateError("UNKNOWN_COMMAND", `command ${tag} in the log needs a newer version of Quorate`);
    }
  }

  #reclaim(): void {
    const defer = this.#defer;
    if (!defer) {
      while (this.#store.reclaimSlice());
      return;
    }
    this.#reclaiming ??= new Promise((resolve) => {
      const step = (): void => {
        if (this.#store.reclaimSlice()) return defer(step);
        this.#reclaiming = undefined;
        resolve();
      };
      defer(step);
    });
  }
}
