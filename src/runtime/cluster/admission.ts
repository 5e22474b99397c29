import { QuorateError } from "../../base/errors.ts";
import type { Cancel, Host } from "../../base/host.ts";
import { randomId, seededRandom } from "../../base/random.ts";
import type { Member } from "../../raft/membership.ts";
import type { DataDirectory } from "../../storage/data-directory.ts";
import type { Seat } from "../../storage/identity.ts";
import type { Introduction } from "../net/greetings.ts";
import type { Switchboard } from "../net/switchboard.ts";
import type { Settings } from "../settings.ts";
import type { Tasks } from "../tasks.ts";
import { describeList, sameList } from "./member-list.ts";

const FIRST_RETRY_MS = 20;
const MAX_RETRY_MS = 300;
/** How long a member works on a request to join before it says "ask again". */
export const JOIN_ATTEMPT_MS = 3000;

export interface AdmissionOptions {
  readonly host: Host;
  readonly settings: Settings;
  readonly address: string;
  readonly directory: DataDirectory;
  readonly switchboard: Switchboard;
  readonly tasks: Tasks;
}

/**
 * Gets a data directory its seat in a cluster, by founding one or by joining one.
 *
 * Founding takes two steps. Once a founder has heard every listed member's directory id, it pledges itself on disk
 * to the cluster of exactly those directories. It becomes active once all have pledged the same. A directory
 * pledges only once, so whichever of them are wiped later, no second cluster can form with a member of the first.
 */
export class Admission {
  /** Names, or addresses when joining, each with the reason why it is no help yet. */
  obstacles: ReadonlyMap<string, string> = new Map();
  readonly #options: AdmissionOptions;
  #rounds = 0;
  #wake: Cancel | undefined;

  constructor(options: AdmissionOptions) {
    this.#options = options;
  }

  introduce(): Introduction {
    const { settings, address, directory } = this.#options;
    const { directory: id, origin, seat, standing } = directory.identity;
    const { name, members = {}, profile, learner } = settings;
    const self: Member = { uid: id, name, address, directory: id, role: learner ? "learner" : "trainee", profile };
    return { type: "introduction", self, members, origin, pledgedTo: seat?.clusterId, isActive: standing === "active" };
  }

  describeWait(): string {
    const purpose = this.#options.settings.members
      ? "to found the cluster, which takes every listed member"
      : "to join";
    const obstacles = [...this.obstacles].map(([who, why]) => `${who} (${why})`);
    return `waiting for ${obstacles.join(", ") || "the others"} ${purpose}`;
  }

  /** One round of asking. Returns whether the directory is now active. */
  async attempt(): Promise<boolean> {
    const { settings, directory } = this.#options;
    const before = this.describeWait();
    const { standing } = directory.identity;
    await (settings.members ? this.#found(settings.members) : this.#join(settings.join, true));
    this.#rounds++;
    if (directory.identity.standing === "active") return true;
    if (directory.identity.standing !== standing) return this.attempt();
    const waitingFor = [...this.obstacles.keys()];
    if (this.describeWait() !== before)
      settings.logger.info({ event: "cluster.waiting", waitingFor }, this.describeWait());
    return false;
  }

  async keepTrying(): Promise<void> {
    const { host, tasks } = this.#options;
    do {
      tasks.throwIfStopped();
      await new Promise<void>((resolve) => {
        const cancel = host.clock.after(Math.min(FIRST_RETRY_MS * this.#rounds, MAX_RETRY_MS), resolve);
        this.#wake = () => {
          cancel();
          resolve();
        };
      });
      tasks.throwIfStopped();
    } while (!(await this.attempt()));
  }

  /** Cuts a wait short, so that a stop is noticed. */
  wake(): void {
    this.#wake?.();
  }

  async #found(members: Readonly<Record<string, string>>): Promise<void> {
    const { settings, switchboard, directory } = this.#options;
    const own = this.introduce();
    const others = Object.entries(members).filter(([name]) => name !== settings.name);
    const replies = await Promise.all(others.map(([, address]) => switchboard.request(address, { type: "enquiry" })));
    const obstacles = new Map<string, string>();
    const founders = [own];
    const running: string[] = [];
    let objection: QuorateError | undefined;

    for (const [position, [name, address]] of others.entries()) {
      const reply = replies[position]!;
      if (reply.type !== "introduction") {
        if (reply.type === "refusal" && reply.code !== "TIMEOUT")
          objection ??= new QuorateError(reply.code, reply.message);
        obstacles.set(name, reply.type === "refusal" ? reply.message : "an unexpected answer");
      } else if (reply.isActive && reply.pledgedTo === own.pledgedTo) {
        // It has seen every pledge, this one's among them.
        return directory.updateIdentity({ standing: "active" });
      } else if (reply.isActive) running.push(address);
      else if (Object.keys(reply.members).length === 0) obstacles.set(name, "it is waiting to join a cluster");
      else {
        const problem = disagreement(own, reply, name, address);
        if (problem) objection ??= new QuorateError("MEMBERS_MISMATCH", `${name} ${problem}`);
        if (problem) obstacles.set(name, `it ${problem}`);
        else founders.push(reply);
      }
    }
    // Once a cluster runs, what other newcomers were started with is beside the point.
    if (running.length > 0) return this.#join(running, false);
    // The newcomer takes the blame. One that was waiting already goes on waiting, and says why.
    if (objection && this.#rounds === 0) throw objection;
    this.obstacles = obstacles;
    if (obstacles.size === 0) await this.#advanceFounding(founders, members);
  }

  async #advanceFounding(founders: readonly Introduction[], list: Readonly<Record<string, string>>): Promise<void> {
    const { directory, settings } = this.#options;
    const members = founders
      .map(({ self }): Member => ({ ...self, address: list[self.name]!, role: "voter" }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    const entropy = members.flatMap(({ uid }) =>
      [uid.slice(0, 8), uid.slice(8)].map((hex) => Number.parseInt(hex, 16)),
    );
    const clusterId = randomId(seededRandom(...entropy));
    if (founders.some(({ pledgedTo }) => pledgedTo !== undefined && pledgedTo !== clusterId)) {
      const message =
        "a founder's directory was replaced while the cluster was being founded. Nothing has been stored yet";
      throw new QuorateError("MEMBERS_MISMATCH", `${message}: empty every founder's directory and start them again.`);
    }
    const unpledged = founders.filter(({ pledgedTo }) => pledgedTo === undefined);
    this.obstacles = new Map(unpledged.map(({ self }) => [self.name, "it has not heard from everyone yet"]));
    if (!directory.identity.seat) {
      const founding = { index: directory.log.lastIndex, membership: { members, outgoing: [] } };
      const seat: Seat = { clusterId, founding, uid: directory.identity.directory, admittedAt: 0 };
      await directory.updateIdentity({ standing: "pledged", seat });
    } else if (unpledged.length === 0) {
      await directory.updateIdentity({ standing: "active" });
      settings.logger.info({ event: "cluster.founded", clusterId }, `founded cluster ${clusterId}`);
    }
  }

  async #join(addresses: readonly string[], addsItself: boolean): Promise<void> {
    const { settings, switchboard, directory, host } = this.#options;
    if (directory.log.lastIndex > 0) {
      const message = `${host.disk.location} holds a restored backup, which can found a cluster but cannot join a running one`;
      throw new QuorateError("MEMBERS_MISMATCH", message);
    }
    const request = { type: "join", self: this.introduce().self, rejoin: settings.rejoin, addsItself } as const;
    const obstacles = new Map<string, string>();
    for (const address of addresses) {
      const reply = await switchboard.request(address, request, 2 * JOIN_ATTEMPT_MS);
      if (reply.type === "welcome") {
        const { clusterId } = reply.seat;
        await directory.updateIdentity({ standing: "active", seat: reply.seat });
        return settings.logger.info({ event: "cluster.joined", clusterId }, `joined cluster ${clusterId}`);
      }
      if (reply.type === "refusal" && reply.code !== "TIMEOUT") throw new QuorateError(reply.code, reply.message);
      obstacles.set(address, reply.type === "refusal" ? reply.message : "an unexpected answer");
    }
    this.obstacles = obstacles;
  }
}

function disagreement(own: Introduction, other: Introduction, name: string, address: string): string | undefined {
  if (other.self.name !== name) return `is not at ${address}; ${JSON.stringify(other.self.name)} is`;
  if (!sameList(own.members, other.members)) {
    return `has the members ${describeList(other.members)}, and this member has ${describeList(own.members)}`;
  }
  if (other.self.directory === own.self.directory) return "runs on a copy of this member's directory";
  return other.origin === own.origin ? undefined : "was not restored from the same backup as this member";
}
