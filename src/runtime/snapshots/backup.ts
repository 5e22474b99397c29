import type { CallOptions } from "../api.ts";
import type { LocalMember } from "../local-member.ts";

const PIECE_BYTES = 1024 * 1024;
/** Writing a large state takes longer than a call usually may. */
const BACKUP_TIMEOUT_MS = 60 * 60 * 1000;

/** A backup is a snapshot file, taken for the purpose unless the last one is current. */
export async function* streamBackup(member: LocalMember, options: CallOptions | undefined): AsyncGenerator<Uint8Array> {
  const budget = member.calls.budget(options, BACKUP_TIMEOUT_MS);
  const neededIndex = await member.read(() => member.replica.applied.index, options);
  const engine = member.engine!;
  engine.snapshots.request(neededIndex);
  engine.scheduleTurn();
  await member.wait(() => engine.raft.snapshot.index >= neededIndex, Infinity, budget());

  const { snapshots } = member.directory;
  const { index } = engine.raft.snapshot;
  const release = snapshots.hold(index);
  try {
    // An old file may have rotted, and a backup is the worst place to find that out late.
    await snapshots.read(index);
    for (let offset = 0; offset < snapshots.sizeOf(index); offset += PIECE_BYTES) {
      await member.wait(() => true, 0, budget());
      yield await snapshots.readBytes(index, offset, PIECE_BYTES);
    }
  } finally {
    release();
  }
}
