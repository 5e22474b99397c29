import { normalizeAddress } from "../../base/address.ts";
import { messageOf, QuorateError } from "../../base/errors.ts";
import { randomId } from "../../base/random.ts";
import type { Engine } from "../engine.ts";
import type { LocalMember } from "../local-member.ts";
import type { Channel } from "../net/channel.ts";
import { type Greeting, type JoinRequest, refusal } from "../net/greetings.ts";
import { answerAndClose } from "../net/switchboard.ts";
import { checkName, checkProfile } from "../settings.ts";
import { type Admission, JOIN_ATTEMPT_MS } from "./admission.ts";
import { admitting } from "./plans.ts";

/** Answers the first frame of each incoming connection. */
export class Doorkeeper {
  readonly #member: LocalMember;
  readonly #admission: Admission;

  constructor(member: LocalMember, admission: Admission) {
    this.#member = member;
    this.#admission = admission;
  }

  answer(channel: Channel, greeting: Greeting): void {
    const { engine } = this.#member;
    if (greeting.type === "enquiry") answerAndClose(channel, this.#admission.introduce());
    // Such as a greeting in another format. The caller can read the format of ours, and say what is wrong.
    else if (greeting.type !== "hello" && greeting.type !== "join")
      answerAndClose(channel, refusal("UNSUPPORTED_FORMAT", "an unexpected greeting"));
    else if (!engine) answerAndClose(channel, refusal("TIMEOUT", "it is not in a cluster yet"));
    else if (greeting.type === "hello") engine.peers.accept(channel, greeting);
    else void this.#admit(engine, greeting, channel.authenticated).then((reply) => answerAndClose(channel, reply));
  }

  async #admit(engine: Engine, request: JoinRequest, isAuthenticated: boolean): Promise<Greeting> {
    const { host, changes, calls, directory } = this.#member;
    const { self } = request;
    try {
      checkName(self.name, "id");
      checkName(self.directory, "the directory's id");
      checkProfile(self.profile);
      normalizeAddress(self.address);
      const isConnected = (uid: string): boolean => engine.view.isConnected(uid);
      const plan = admitting({ request, isAuthenticated, newUid: () => randomId(host.random), isConnected });
      const { index, membership } = await changes.change(plan, calls.budget({ timeoutMs: JOIN_ATTEMPT_MS }));
      const { uid } = membership.members.find((member) => member.directory === self.directory)!;
      return { type: "welcome", seat: { ...directory.identity.seat!, uid, admittedAt: index } };
    } catch (error) {
      const code = error instanceof QuorateError ? error.code : "INTERNAL";
      if (code === "DATA_LOST" && !this.#member.status().error) return refusal(code, messageOf(error));
      if (code === "MEMBERS_MISMATCH") return refusal(code, messageOf(error));
      const isFinal = code === "JOIN_REFUSED" || code === "MEMBER_EXISTS" || code === "INVALID_ARGUMENT";
      return refusal(isFinal ? "JOIN_REFUSED" : "TIMEOUT", messageOf(error));
    }
  }
}
