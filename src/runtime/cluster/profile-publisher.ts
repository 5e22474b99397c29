import { sameEncoding } from "../../base/layout.ts";
import type { Uid } from "../../raft/entry.ts";
import { type Profile, profileLayout } from "../../raft/membership.ts";
import type { LocalMember } from "../local-member.ts";
import { updating } from "./plans.ts";

const RETRY_MS = 1000;

/** Keeps what the membership says about this member in line with how it was started. */
export class ProfilePublisher {
  readonly #member: LocalMember;
  #isPublishing = false;

  constructor(member: LocalMember) {
    this.#member = member;
  }

  /** Called for each committed membership, because an earlier process's profile may commit late. */
  check(uid: Uid, published: Profile | undefined): void {
    const { profile } = this.#member.settings;
    if (this.#isPublishing || !published || sameEncoding(profileLayout, published, profile)) return;
    this.#isPublishing = true;
    // This ends in a rejection only when the member stops.
    this.#publish(uid, profile).then(
      () => (this.#isPublishing = false),
      () => {},
    );
  }

  async #publish(uid: Uid, profile: Profile): Promise<void> {
    for (;;) {
      try {
        await this.#member.changes.change(updating(uid, { profile }), () => ({}));
        return;
      } catch {
        await this.#member.wait(() => false, RETRY_MS, { timeoutMs: Infinity });
      }
    }
  }
}
