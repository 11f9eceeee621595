/** The lines under the buttons: the goal, then a hint, a verdict or a problem, and the ways to take things back. */

/** @import {Frame} from "../player/frame.js" */
/** @import {Stage} from "../stage.js" */
import { button, el } from "../drawing/dom.js";

const OPENING = "Opening the run…";

export class Status {
  /** @param {Stage} stage */
  constructor(stage) {
    const { player } = stage;
    this.player = player;
    this.text = el("p", { role: "status", "data-testid": "status" }, OPENING);
    this.progress = el("progress", { "aria-label": "Replaying", hidden: "" });
    this.stop = button("Stop", () =>
      player.act({ do: "seek", epoch: player.frame?.data.epoch ?? 0 }),
    );
    this.undo = button("Undo edit", () => player.act({ do: "undo" }));
    this.bringBack = button("Bring back the previous run", () => stage.tell?.("bringback", true));
    for (const offer of [this.stop, this.undo, this.bringBack]) {
      Object.assign(offer, { className: "offer", hidden: true });
    }
    this.glossary = stage.glossary;
    this.goal = el("p", { class: "goal", "data-testid": "goal" });
    const { tour, help, toolbar, transcript, arrangement } = stage;
    const guides = el("span", { class: "links guides" }, tour.button, help.button, toolbar.share);
    const offers = [this.progress, this.stop, this.bringBack, this.undo, arrangement.leftOut];
    const links = [
      el("span", { class: "links offers" }, ...offers),
      el("span", { class: "links others" }, transcript.button, toolbar.reseed),
    ];
    this.root = el(
      "div",
      { class: "status" },
      el("div", {}, this.goal, guides),
      el("div", {}, this.text, ...links),
    );
    /** @type {string | null} A message stays for as long as the position it was given at. */
    this.announcedAt = null;
    /** @type {[string, string]} */
    this.usual = ["hint", OPENING];
    /** @type {[string, string]} */
    this.announced = this.usual;
  }

  /**
   * @param {string} tone
   * @param {string} text
   * @param {boolean} [now] Whether it is about the frame on screen, even if another is on its way.
   */
  announce(tone, text, now) {
    this.announcedAt = this.player.busy && !now ? "next" : this.#moment();
    this.announced = [tone, text];
    this.#write(tone, text);
  }

  /** Drop what was announced, so that the next frame's own status shows. */
  clear() {
    this.announcedAt = null;
  }

  #moment() {
    const data = this.player.frame?.data;
    return `${data?.at} ${data?.check} ${data?.rate} ${data?.probe}`;
  }

  /** @param {Frame} frame */
  draw({ data, scene }) {
    this.glossary.write(this.goal, scene.panel.goal);
    this.undo.hidden = !this.player.run?.canUndo;
    if (this.announcedAt === "next" && this.player.isCurrent) this.announcedAt = this.#moment();
    if (["next", this.#moment()].includes(this.announcedAt ?? "")) return;
    this.announcedAt = null;
    // While playing, only some frames bring a status. It stands until the next of them.
    this.usual = data.status ?? this.usual;
    this.#write(...this.usual);
  }

  drawState() {
    const { progress } = this.player;
    const wasSeeking = !this.progress.hidden;
    this.progress.hidden = this.stop.hidden = progress === null;
    if (progress !== null) {
      this.progress.value = progress;
      this.#write("hint", "Replaying the run up to that moment…");
    } else if (wasSeeking) this.#write(...(this.announcedAt ? this.announced : this.usual));
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  #write(tone, text) {
    if (this.text.className !== tone) this.text.className = tone;
    this.glossary.write(this.text, text);
  }
}
