/**
 * This folder holds what every layer uses: byte encodings, errors, logging, and the `Host` interface below. It imports
 * from no other folder.
 *
 * The protocol, storage and runtime take their time, randomness, disk and network from a `Host`, and from nowhere else.
 * That is what lets the simulator run the real code and repeat a run from its seed. They may rely only on what these
 * interfaces promise: for example, nothing is durable until it has been synced.
 */
/** Everything a member takes from the world. Node provides one Host and the simulator another. */
export interface Host {
  readonly clock: Clock;
  readonly disk: Disk;
  readonly network: Network;
  /** Uniform in [0, 1). Ids are drawn from it, so two hosts must not share a sequence. */
  readonly random: () => number;
  readonly crc32: Crc32;
}

/** CRC-32 as zlib computes it, continuing from `previous`. */
export type Crc32 = (bytes: Uint8Array, previous: number) => number;

export type Cancel = () => void;

export interface Clock {
  /** Milliseconds from an arbitrary start; never goes back. */
  monotonicMs(): number;
  /** Milliseconds since 1970; may jump either way. */
  wallMs(): number;
  after(delayMs: number, callback: () => void): Cancel;
  /** Runs `callback` as soon as the input that is already waiting has been delivered. */
  defer(callback: () => void): void;
}

/** One data directory. Failures are errors whose `code` is a POSIX name such as `ENOSPC`. */
export interface Disk {
  /** Where the directory is, for messages. */
  readonly location: string;
  list(): Promise<string[]>;
  /** How much more the file system will take. */
  freeBytes(): Promise<number>;
  /**
   * Opens an existing file for reading and writing. `"sync-each-write"` says that every write will be followed by a
   * sync, so that a host may do both in one step. The caller must still ask for the sync.
   */
  open(name: string, hint?: "sync-each-write"): Promise<DiskFile>;
  /** Makes an empty file, emptying any of that name. */
  create(name: string): Promise<DiskFile>;
  /** Makes a folder unless it exists, and returns its path. What is in it is not this interface's concern. */
  makeFolder(name: string): Promise<string>;
  /** Removes a folder and all that is in it, if it exists. Not atomic. */
  removeFolder(name: string): Promise<void>;
  /** Atomic, also for a folder; replaces a file `to`. Open files stay usable. */
  rename(from: string, to: string): Promise<void>;
  remove(name: string): Promise<void>;
  /** Makes earlier creations, renames and removals durable. */
  syncDirectory(): Promise<void>;
}

export interface DiskFile {
  size(): Promise<number>;
  /** Returns fewer bytes only at the end of the file. The caller owns them. */
  read(position: number, length: number): Promise<Uint8Array>;
  /** Writes all the pieces, end to end, or fails having written any part of them. */
  write(position: number, pieces: readonly Uint8Array[]): Promise<void>;
  truncate(size: number): Promise<void>;
  /** Makes earlier writes and the size durable. */
  sync(): Promise<void>;
  close(): Promise<void>;
}

/** Addresses are `host:port`. */
export interface Network {
  listen(address: string, accept: (connection: Connection) => void): Promise<Listener>;
  /** Returns at once. Writes wait for the connection, and a failure to connect is reported as a close. */
  connect(address: string): Connection;
}

export interface Listener {
  close(): Promise<void>;
}

/** A byte stream. A member passes exactly one frame to each `write`, so a simulated network can lose whole frames. */
export interface Connection {
  /** Whether the other end has to prove that it holds the cluster's secret or one of its certificates. */
  readonly authenticated: boolean;
  /**
   * Present where the authority that signs members' certificates also signs clients'. A certificate alone then proves
   * little, and this tells whether the other end's is valid for the host of `address`.
   */
  readonly namesHost?: ((address: string) => boolean) | undefined;
  /** Bytes written and not yet taken by the network. */
  queuedBytes(): number;
  /** Called once, before control returns to the event loop. The handlers own the bytes they get. */
  attach(handlers: ConnectionHandlers): void;
  /** Writes the pieces end to end. They must not change afterwards. Does nothing once closed. */
  write(frame: readonly Uint8Array[]): void;
  /** What the network has already taken is still delivered. No handler is called afterwards. */
  close(): void;
}

export interface ConnectionHandlers {
  data(bytes: Uint8Array): void;
  closed(reason: string): void;
}
