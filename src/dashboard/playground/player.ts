import { signal } from "@preact/signals";
import { messageOf } from "../../base/errors.ts";
import { isRoutine } from "../components/vocabulary.ts";
import type { Frame } from "./frame.ts";
import { nextTask } from "./next-task.ts";
import { type Deed, MAX_ACTIONS, MAX_RUN_MS, type Script } from "./script.ts";
import { Session } from "./session.ts";

/** Simulated time for each unit of real time. `"auto"` slows down while a message worth reading is in flight. */
export type Speed = number | "auto";

const AUTO_IDLE_SPEED = 1 / 8;
const AUTO_FLIGHT_MS = 1100;
/** A tab that was hidden carries on from where it was. */
const MAX_TICK_MS = 100;

/** Plays a session against the real clock. It goes back by running the script again from its start. */
export class Player {
  readonly frame = signal<Frame | undefined>(undefined);
  readonly script;
  /** Where the run last stood still. */
  readonly restedAtMs;
  readonly isPlaying = signal(false);
  readonly speed = signal<Speed>("auto");
  readonly problem = signal<string | undefined>(undefined);
  #session!: Session;
  #queue: Promise<void> = Promise.resolve();
  #seekMs: number | undefined;
  /** Counts plays and pauses, so that a loop can tell that it has been replaced. */
  #plays = 0;

  constructor(script: Script, atMs: number) {
    this.script = signal(script);
    this.restedAtMs = signal(atMs);
    this.#enqueue(() => this.#replay(script, atMs));
  }

  play(untilMs = MAX_RUN_MS): void {
    const play = ++this.#plays;
    let before = performance.now();
    const tick = async (): Promise<void> => {
      if (play !== this.#plays) return;
      const now = performance.now();
      await this.#advance(Math.min(now - before, MAX_TICK_MS), untilMs);
      before = now;
      if (this.#session.nowMs < untilMs) requestAnimationFrame(() => this.#enqueue(tick));
      else if (play === this.#plays) this.isPlaying.value = false;
    };
    this.isPlaying.value = true;
    this.#enqueue(tick);
  }

  /** Stops on a whole millisecond, which a URL can name. */
  pause(): void {
    if (!this.isPlaying.value) return;
    this.#plays++;
    this.isPlaying.value = false;
    this.#enqueue(() => this.#session.advanceTo(Math.ceil(this.#session.nowMs)));
  }

  /** Of the seeks that pile up while a slider is dragged, only the last is made. */
  seek(atMs: number): void {
    this.pause();
    const isQueued = this.#seekMs !== undefined;
    this.#seekMs = atMs;
    if (isQueued) return;
    this.#enqueue(() => {
      const targetMs = this.#seekMs!;
      this.#seekMs = undefined;
      const session = this.#session;
      return targetMs < session.nowMs ? this.#replay(session.script, targetMs) : session.advanceTo(targetMs);
    });
  }

  step(): void {
    this.pause();
    this.#enqueue(() => this.#session.advanceToNextMoment());
  }

  stepBack(): void {
    this.pause();
    this.#enqueue(() => this.#replay(this.#session.script, this.#session.previousMomentMs));
  }

  act(deed: Deed): void {
    this.#enqueue(async () => {
      const { script, nowMs } = this.#session;
      if (script.actions.filter(({ atMs }) => atMs <= nowMs).length < MAX_ACTIONS) await this.#session.act(deed);
      else this.problem.value = `A run may have ${MAX_ACTIONS} actions at most.`;
    });
  }

  async #advance(elapsedMs: number, untilMs: number): Promise<void> {
    const session = this.#session;
    const isEventful = this.frame.value!.flights.some(({ kind }) => !isRoutine(kind));
    const autoSpeed = isEventful ? session.script.delayMs / AUTO_FLIGHT_MS : AUTO_IDLE_SPEED;
    const speed = this.speed.value === "auto" ? autoSpeed : this.speed.value;
    await session.advanceTo(Math.max(session.nowMs, Math.min(session.nowMs + elapsedMs * speed, untilMs)));
  }

  async #replay(script: Script, atMs: number): Promise<void> {
    this.#session = await Session.open(script, nextTask);
    await this.#session.advanceTo(atMs);
  }

  #enqueue(work: () => Promise<void>): void {
    this.#queue = this.#queue
      .then(work)
      .then(() => {
        this.script.value = this.#session.script;
        this.frame.value = this.#session.frame();
        if (!this.isPlaying.value) this.restedAtMs.value = Math.ceil(this.#session.nowMs);
      })
      .catch((error: unknown) => {
        this.isPlaying.value = false;
        this.problem.value = `The simulation failed: ${messageOf(error)}`;
      });
  }
}
