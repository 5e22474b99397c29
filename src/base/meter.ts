/** Hears what a member measures, to feed a metrics system. It is called on hot paths: be quick, and never throw. */
export interface Meter {
  /** A command was handed to this member. */
  proposed(): void;
  /** Follows each `proposed`. It has failed if its caller got an error, a timeout included. */
  proposalSettled(hasFailed: boolean): void;
  /** How long the disk took to write and sync a record of the log. */
  logSynced(durationMs: number): void;
  /** Here and below, `peer` is a member's `uid`. */
  roundTrip(peer: string, durationMs: number): void;
  /** A message was dropped, because there is no connection or too much is queued on it. */
  sendFailed(peer: string): void;
  /** The connection to a peer was lost. */
  peerDisconnected(peer: string): void;
  /** Bytes went to a peer, or came from it. TLS's own bytes are not counted. */
  peerTraffic?(peer: string, sentBytes: number, receivedBytes: number): void;
  /** With the `backups` option: one was saved at this time since 1970. After a start, it first hears of the latest file. */
  backupSaved?(atMs: number): void;
  backupFailed?(reason: string): void;
}
