import { EventEmitter } from "node:events";
import type { ClientMemory } from "../client-memory.ts";
import type { AccountReport, FromMember } from "./messages.ts";

/** Keeps an account in the member's `ClientMemory` for each connection of one front end. */
export class MirroredAccounts {
  readonly #memory: ClientMemory;
  readonly #notify: (notice: FromMember) => void;
  readonly #connections = new Map<number, RemoteConnection>();
  #wasFull = false;

  constructor(memory: ClientMemory, notify: (notice: FromMember) => void) {
    this.#memory = memory;
    this.#notify = notify;
    memory.onRound.add(this.#startRound);
  }

  update(reports: readonly AccountReport[]): void {
    for (const [id, bytes, stillBytes] of reports) {
      if (bytes === undefined) {
        this.#connections.get(id)?.emit("close");
        this.#connections.delete(id);
        continue;
      }
      const connection = this.#connections.get(id) ?? this.#add(id);
      if (connection.isCut) continue;
      const account = this.#memory.accountOf(connection);
      account.stillBytes = stillBytes;
      account.add(bytes - account.bytes);
    }
    this.sendState();
  }

  /** Tells the front end if the memory has become full, or has room again. */
  sendState(): void {
    const { isFull } = this.#memory;
    if (isFull !== this.#wasFull) this.#notify({ type: "memory", isFull });
    this.#wasFull = isFull;
  }

  closeAll(): void {
    this.#memory.onRound.delete(this.#startRound);
    for (const connection of this.#connections.values()) connection.emit("close");
  }

  readonly #startRound = (): void => this.#notify({ type: "startRound" });

  #add(id: number): RemoteConnection {
    const connection = new RemoteConnection(() => this.#notify({ type: "cut", account: id }));
    this.#connections.set(id, connection);
    return connection;
  }
}

class RemoteConnection extends EventEmitter {
  /** Reports of it that were already on their way no longer count. */
  isCut = false;
  readonly #cut: () => void;

  constructor(cut: () => void) {
    super();
    this.#cut = cut;
  }

  destroy(): void {
    this.isCut = true;
    this.#cut();
  }
}
