import type { Cancel, Host } from "../../base/host.ts";
import type { Logger } from "../../base/logger.ts";
import type { Meter } from "../../base/meter.ts";
import { randomId } from "../../base/random.ts";
import type { Uid } from "../../raft/entry.ts";
import type { Member } from "../../raft/membership.ts";
import type { Seat } from "../../storage/identity.ts";
import type { ElectionTiming } from "../../timing/election-timing.ts";
import type { Channel } from "./channel.ts";
import { type Greeting, type Hello, type Refusal, refusal } from "./greetings.ts";
import { Link } from "./link.ts";
import { type Lane, laneOf, type PeerMessage } from "./messages.ts";
import { answerAndClose, type Switchboard } from "./switchboard.ts";

const FIRST_REDIAL_MS = 10;
const MAX_REDIAL_MS = 500;

export interface PeerEvents {
  message(from: Uid, message: PeerMessage): void;
  /** Whatever was sent to this peer before may have been lost. */
  connected(peer: Uid): void;
  disconnected(peer: Uid): void;
  /** A member of the cluster says that this one was removed. */
  removed(): void;
}

export interface PeersOptions {
  readonly host: Host;
  readonly switchboard: Switchboard;
  readonly seat: Seat;
  readonly name: string;
  readonly features: readonly string[];
  readonly timing: ElectionTiming;
  readonly maxQueuedBytes: number;
  readonly logger: Logger;
  readonly meter?: Meter | undefined;
  readonly events: PeerEvents;
  readonly isRemoved: (peer: Hello) => boolean;
}

/** The attempts to keep one lane to one member open. */
interface Dialler {
  member: Member;
  readonly lane: Lane;
  delayMs: number;
  /** Set while waiting or dialling. */
  cancel: Cancel | undefined;
  lastProblem: string | undefined;
}

/**
 * Connections to the other members. It dials those that it is told of, and accepts any member of the cluster: the
 * leader may be one that joined while this member was away.
 */
export class Peers {
  readonly #options: PeersOptions;
  readonly #process: string;
  readonly #links = new Map<Uid, Link>();
  #diallers: Dialler[] = [];

  constructor(options: PeersOptions) {
    this.#options = options;
    this.#process = randomId(options.host.random);
  }

  /** Undefined unless the peer is connected. */
  linkTo(uid: Uid): Link | undefined {
    const link = this.#links.get(uid);
    return link?.channel("control") ? link : undefined;
  }

  dial(members: readonly Member[]): void {
    const former = this.#diallers;
    this.#diallers = members.flatMap((member) =>
      (["control", "bulk"] as const).map((lane): Dialler => {
        const dialler = former.find((old) => old.member.uid === member.uid && old.lane === lane);
        if (dialler) return Object.assign(dialler, { member });
        return { member, lane, delayMs: 0, cancel: undefined, lastProblem: undefined };
      }),
    );
    for (const dialler of former) if (!this.#diallers.includes(dialler)) dialler.cancel?.();
    this.#redial();
  }

  /** They will dial again, and learn why from the refusal. */
  dropRemoved(): void {
    for (const link of this.#links.values()) if (this.#options.isRemoved(link.hello)) link.close("removed");
  }

  accept(channel: Channel, hello: Hello): void {
    const refused = this.#check(hello);
    if (refused) return answerAndClose(channel, refused);
    channel.greet(this.#hello(hello.from, hello.lane));
    this.#establish(channel, hello, hello.from);
  }

  /** Drops the message if there is no connection or too much is queued; every sender retries. */
  send(to: Uid, message: PeerMessage): void {
    const channel = this.#links.get(to)?.channel(laneOf(message));
    if (channel && channel.queuedBytes <= this.#options.maxQueuedBytes) channel.send(message);
    else this.#options.meter?.sendFailed(to);
  }

  flush(): void {
    for (const link of this.#links.values()) link.flush();
  }

  keepAlive(now: number): void {
    for (const link of this.#links.values()) link.keepAlive(now);
  }

  #hello(to: Uid, lane: Lane): Hello {
    const { seat, name, features } = this.#options;
    const { clusterId, uid: from, admittedAt } = seat;
    return { type: "hello", clusterId, from, name, to, admittedAt, process: this.#process, lane, features };
  }

  #check(hello: Hello): Refusal | undefined {
    const { seat, isRemoved } = this.#options;
    if (hello.clusterId !== seat.clusterId) {
      return refusal("IDENTITY_MISMATCH", `it belongs to cluster ${seat.clusterId}, not ${hello.clusterId}`);
    }
    if (isRemoved(hello)) return refusal("REMOVED", "the caller was removed from the cluster");
    if (hello.to !== seat.uid || hello.from === seat.uid) {
      return refusal("IDENTITY_MISMATCH", `it is member ${seat.uid}, not ${hello.to}`);
    }
    return undefined;
  }

  #redial(): void {
    for (const dialler of this.#diallers) {
      if (dialler.cancel || this.#links.get(dialler.member.uid)?.channel(dialler.lane)) continue;
      dialler.cancel = this.#options.host.clock.after(dialler.delayMs, () => this.#attempt(dialler));
    }
  }

  #attempt(dialler: Dialler): void {
    const { switchboard, seat, events } = this.#options;
    const { member, lane } = dialler;
    let isOver = false;
    const finish = (problem: string | undefined): void => {
      if (isOver) return;
      isOver = true;
      dialler.cancel = undefined;
      dialler.delayMs = problem
        ? Math.min(Math.max(2 * dialler.delayMs, FIRST_REDIAL_MS), MAX_REDIAL_MS)
        : FIRST_REDIAL_MS;
      this.#report(dialler, problem);
      this.#redial();
    };
    const onReply = (channel: Channel, reply: Greeting): void => {
      if (reply.type === "hello" && reply.from === member.uid && reply.lane === lane && !this.#check(reply)) {
        this.#establish(channel, reply, seat.uid);
        return finish(undefined);
      }
      channel.close(reply.type === "refusal" ? reply.message : "an unexpected greeting");
      if (reply.type === "refusal" && reply.code === "REMOVED") events.removed();
    };
    if (this.#links.get(member.uid)?.channel(lane)) finish(undefined);
    else switchboard.dial(member.address, this.#hello(member.uid, lane), onReply, finish);
  }

  /** Once for each new problem, not for every attempt. */
  #report(dialler: Dialler, problem: string | undefined): void {
    const isNews = problem !== dialler.lastProblem && dialler.lane === "control" && this.#diallers.includes(dialler);
    dialler.lastProblem = problem;
    if (!isNews || !problem) return;
    const { name, address } = dialler.member;
    const fields = { event: "peer.unreachable", peer: name, address, problem };
    this.#options.logger.warn(fields, `cannot reach ${name} at ${address}: ${problem}`);
  }

  #establish(channel: Channel, hello: Hello, dialledBy: Uid): void {
    const { events, host, timing, meter } = this.#options;
    const { from, lane } = hello;
    const known = this.#links.get(from);
    if (known && known.hello.process !== hello.process) known.close("the peer restarted");
    const link = this.#links.get(from) ?? new Link(hello);
    this.#links.set(from, link);
    channel.establish({
      message: (message) => {
        if (message.type === "pong") {
          const roundTripMs = link.onPong(message.serial, host.clock.monotonicMs(), timing.minElectionMs);
          if (roundTripMs !== undefined) meter?.roundTrip(from, roundTripMs);
        } else if (message.type !== "ping") events.message(from, message);
        else if (message.serial > 0) {
          channel.send({ type: "pong", serial: message.serial });
          channel.flush();
        }
      },
      closed: () => {
        link.remove(channel);
        if (link.isEmpty) this.#links.delete(from);
        // When both had dialled, the other connection takes over.
        if (link.channel(lane)) events.connected(from);
        else if (lane === "control") {
          meter?.peerDisconnected(from);
          events.disconnected(from);
        }
        this.#redial();
      },
    });
    link.add(channel, lane, dialledBy);
    events.connected(from);
  }
}
