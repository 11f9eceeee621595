/**
 * Keeps the position on screen. It asks a source for frames, buffers them, and shows each when due.
 * While it rests it fetches the frames that the step buttons lead to, so that a step is drawn at once.
 * Events: "frame", "state" (playing or busy changed), "message", "said", "lost" and "found".
 */

/** @import {Action, At, Move, Overview, Reply, Scene, Source} from "../types.js" */
import { Frame } from "./frame.js";

/** In milliseconds: how much playing time is buffered. */
const AHEAD = 700;
const AHEAD_AT_TOP_SPEED = 300;
const PROBE_HOLD = 300;
const RETRY = 1000;
const MOST_PREFETCHED = 40;
const LOST = "The connection to matnet is lost. The run goes on from here when it is back.";

export class Player extends EventTarget {
  revision = -1;
  notation = "";
  speed = /** @type {string | null} */ (null);
  /** @type {At} Long axes are sent in full only around these indexes. */
  focus = {};
  playing = false;
  /** Whether an action is on its way. */
  busy = false;
  /** Whether the frame on screen belongs to the run that was opened last. */
  isCurrent = false;
  /** Whether it was playing when the connection was lost. */
  wasPlaying = false;
  /** @type {Action[]} Clicks that reached no run. They are made again once one answers. */
  unanswered = [];
  frame = /** @type {Frame | null} */ (null);
  run = /** @type {Overview | null} */ (null);
  /** @type {number | null} How far a slow seek has got. */
  progress = null;

  /** @type {Action | null} The pattern that is being tried. */
  #probe = null;
  /** @type {Map<string, Scene>} */
  #scenes = new Map();
  /** @type {Frame[]} */
  #buffer = [];
  /** @type {Action[]} */
  #queue = [];
  /** @type {Map<string, Frame>} By origin. It is replaced when its frames may be outdated. */
  #prefetched = new Map();
  /** @type {Move} */
  #lastMove = { do: "next", unit: "equation" };
  #fetching = false;
  #ticking = false;
  #retry = 0;
  #due = 0;
  /** Grows whenever the frames on their way are no longer wanted. */
  #generation = 0;

  /** @param {Source} source */
  constructor(source) {
    super();
    this.source = source;
  }

  /** @param {number} revision Start afresh, at the position that the source knows. */
  open(revision) {
    this.revision = revision;
    this.#scenes.clear();
    this.#queue = [];
    this.isCurrent = false;
    this.playing = false;
    this.focus = {};
    this.change({ do: "show" });
  }

  close() {
    clearTimeout(this.#retry);
    this.revision = -1;
    this.#stop();
  }

  play() {
    this.playing = true;
    this.#interrupt();
    this.#emit("state");
    this.#refill();
  }

  pause() {
    this.wasPlaying = false;
    if (this.playing) this.act({ do: "show" });
  }

  /** @param {Action} action Pause, and do this. */
  act(action) {
    this.playing = false;
    if (action.do !== "next" && action.do !== "back") return this.change(action);
    this.#lastMove = action;
    const frame = this.#prefetched.get(`${this.frame?.data.at} ${action.do} ${action.unit}`);
    if (!frame) return this.change(action);
    this.#show(frame);
    this.#lookAhead(action);
  }

  /** Draw the same moment again, as the view or the focus now is. */
  refresh() {
    this.change(this.#probe ?? { do: "show" });
  }

  /** @param {Action} action Do this at the position on screen, and play on if playing. */
  change(action) {
    this.#interrupt();
    const last = this.#queue.at(-1);
    // Of a drag, only the latest goal matters. Any waiting action redraws, so a plain show can go.
    if (last?.do === action.do && ["seek", "probe"].includes(action.do)) this.#queue.pop();
    if (!(last && action.do === "show" && !action.position)) this.#queue.push(action);
    if (!this.busy) this.#work();
    this.#emit("state");
  }

  #interrupt() {
    this.#generation++;
    this.#buffer = [];
    this.#prefetched = new Map();
    this.#fetching = false;
    this.#due = 0;
  }

  /** Actions go one at a time, as each starts where the one before it led. */
  async #work() {
    this.busy = true;
    for (let action = this.#queue.shift(); action; action = this.#queue.shift()) {
      const frames = await this.#ask(action, () => !this.#queue.length);
      if (!frames.length) continue;
      const isNewProbe = action.do === "probe" && action !== this.#probe;
      this.#probe = action.do === "probe" ? action : null;
      this.isCurrent = true;
      if (isNewProbe && !this.#queue.length) this.#buffer = frames;
      else this.#show(frames[frames.length - 1]);
      this.#queue.push(...this.unanswered.splice(0));
    }
    this.busy = false;
    this.#emit("state");
    this.#refill();
    if (this.isCurrent && !this.playing && !this.#probe && !this.#retry) this.#lookAhead();
  }

  /** @param {Move} [made] A move that is on screen already. The source learns of it this way. */
  async #lookAhead(made) {
    const [{ revision }, prefetched] = [this, this.#prefetched];
    const reply = await this.#send({ do: "ahead", likely: this.#lastMove }).catch(() => null);
    if (made && reply && reply.revision !== revision) {
      // The click was meant for the run that has replaced this one.
      if (this.revision === revision) this.#repeatLater([made]);
      else if (this.revision === reply.revision) this.act(made);
    }
    if (prefetched !== this.#prefetched) return;
    if (!reply) return made && this.change({ do: "show" });
    const before = this.run;
    for (const frame of this.#accept(reply)) prefetched.set(frame.data.origin ?? "", frame);
    for (const origin of [...prefetched.keys()].slice(0, -MOST_PREFETCHED))
      prefetched.delete(origin);
    if (this.run?.curve.length !== before?.curve.length) this.#emit("frame");
  }

  async #refill() {
    this.#showWhenDue();
    const last = this.#buffer.at(-1) ?? this.frame;
    const ahead = this.#buffer.length * (last?.data.hold ?? 0);
    const enough = ahead >= (this.speed === "max" ? AHEAD_AT_TOP_SPEED : AHEAD);
    const ending = this.#buffer.at(-1)?.data.halt;
    if (!this.playing || !last || this.busy || this.#fetching || enough || ending) return;

    const generation = this.#generation;
    const wanted = () => generation === this.#generation;
    this.#fetching = true;
    const frames = await this.#ask({ do: "play", after: last.data.position }, wanted);
    if (!wanted()) return;
    this.#fetching = false;
    this.#probe = null;
    this.#buffer.push(...frames);
    if (frames.length) this.#refill();
  }

  /**
   * @param {Action} first
   * @param {() => boolean} wanted Whether a slow seek should go on.
   * @returns {Promise<Frame[]>}
   */
  async #ask(first, wanted) {
    const { revision } = this;
    for (let action = first; ;) {
      const reply = await this.#send(action).catch(() => null);
      // A reply with a newer revision means that the run was replaced before the request came.
      const missed = !reply || (reply.revision !== revision && !reply.frames.length);
      if (missed && action === first) this.#repeatLater([first]);
      if (revision !== this.revision) return [];
      if (missed) this.#repeatLater(this.#queue);
      this.progress = reply?.again && wanted() ? (reply.progress ?? 0) : null;
      if (!reply) return this.#lose();
      // The page is about to hand over the run that has replaced this one.
      if (reply.revision !== revision) return this.#stop();
      if (reply.said) this.#emit("said", reply.said);
      if (reply.error) {
        this.#emit("message", reply.error);
        return first.do === "play" ? this.#stop() : [];
      }
      if (!reply.again) return first.do !== "play" || wanted() ? this.#accept(reply) : [];
      this.#emit("state");
      if (!wanted()) return [];
      action = reply.again;
    }
  }

  /** @param {Action[]} actions */
  #repeatLater(actions) {
    this.unanswered.push(...actions.filter((action) => !["show", "play"].includes(action.do)));
  }

  /** @param {Action} action */
  #send(action) {
    const { revision, notation, speed, focus } = this;
    const number = performance.timeOrigin + performance.now() + this.#generation;
    const at = this.isCurrent ? (this.frame?.data.position ?? null) : null;
    const scenes = [...this.#scenes.keys()];
    return this.source({ number, revision, at, action, notation, speed, focus, scenes });
  }

  /** @param {Reply} reply */
  #accept(reply) {
    if (!("scenes" in reply)) return [];
    this.run = reply;
    if (this.#retry || this.wasPlaying) {
      clearTimeout(this.#retry);
      this.playing ||= this.wasPlaying;
      [this.#retry, this.wasPlaying] = [0, false];
      this.#emit("found");
    }
    for (const scene of reply.scenes) this.#scenes.set(scene.key, scene);
    return reply.frames.map(
      (data) => new Frame(data, /** @type {Scene} */ (this.#scenes.get(data.scene))),
    );
  }

  #lose() {
    this.wasPlaying ||= this.playing;
    this.#emit("message", LOST);
    this.#stop();
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.change({ do: "show" }), RETRY);
    this.#emit("lost");
    return [];
  }

  #stop() {
    this.playing = false;
    this.#queue = [];
    this.#interrupt();
    this.#emit("state");
    return [];
  }

  #showWhenDue() {
    if (this.#ticking || !(this.playing || this.#buffer.length)) return;
    this.#ticking = true;
    requestAnimationFrame((now) => {
      this.#ticking = false;
      const frame = now >= this.#due - 5 ? this.#buffer.shift() : undefined;
      if (frame) {
        this.#due = Math.max(this.#due, now - 8) + (frame.data.hold ?? PROBE_HOLD);
        this.#show(frame);
        if (frame.data.halt) this.pause();
      }
      this.#refill();
    });
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.frame = frame;
    this.#emit("frame");
  }

  /**
   * @param {string} name
   * @param {string} [detail]
   */
  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
