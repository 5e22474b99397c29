import type { Raft } from "../../raft/raft.ts";

/**
 * Of two members that ask for pre-votes at once, the one with the higher id sits the round out. No setting turns that
 * off, so to show textbook Raft this makes a member take its own id for the lowest while it reads a pre-vote.
 */
export function removeTieBreak(raft: Raft): void {
  const receive = raft.receive.bind(raft);
  raft.receive = (from, message, now) => {
    if (message.type === "preVote") Object.defineProperty(raft, "uid", { value: "", configurable: true });
    receive(from, message, now);
    Reflect.deleteProperty(raft, "uid");
  };
}
