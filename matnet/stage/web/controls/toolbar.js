/** Play, the step buttons, the read-outs, and the speed and rate controls. */

import { Dependencies } from "../drawing/dependencies.js";
/** @import {Frame} from "../player/frame.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Controls, Overview, Unit} from "../types.js" */
import { button, el, setText } from "../drawing/dom.js";
import { fixed, short, whole } from "../drawing/format.js";

/** @param {string} term */
function readout(term) {
  const [label, value] = [el("small", { class: "term" }), el("b")];
  return { label, value, root: el("div", { class: "readout", "data-term": term }, label, value) };
}

export class Toolbar {
  #sized = new Dependencies();

  /**
   * @param {Stage} stage
   * @param {Controls} controls
   */
  constructor(stage, { speeds, rate: label }) {
    const { player } = stage;
    this.player = player;
    this.speeds = speeds;
    /** @type {Unit} What Back undoes: the kind of the last step. */
    this.unit = "equation";
    /** @param {Unit} unit */
    const next = (unit) => () => {
      this.unit = unit;
      if (unit === "epoch") player.act({ do: "next", unit });
      else stage.step({ do: "next", unit });
    };
    /** @type {Record<string, HTMLButtonElement>} By shortcut. */
    this.keys = {};
    /** @type {(name: string, key: string, shown: string, action: () => void) => HTMLButtonElement} */
    const control = (name, key, shown, action) => {
      const attributes = { title: `${name} (${shown})`, "aria-keyshortcuts": key };
      this.keys[key] = button(name, action, attributes);
      return this.keys[key];
    };

    this.play = control("", "Space", "Space", () =>
      player.playing ? player.pause() : player.play(),
    );
    this.play.className = "play";
    const steps = [
      control("Back", "ArrowLeft", "←", () => player.act({ do: "back", unit: this.unit })),
      control("Next equation", "ArrowRight", "→", next("equation")),
      control("Next pattern", "P", "P", next("pattern")),
      control("Next epoch", "E", "E", next("epoch")),
      control("Restart", "R", "R", () => player.act({ do: "restart" })),
    ];
    /** @type {(name: string, key: string, event: string) => HTMLButtonElement} */
    const live = (name, key, event) => {
      const made = control(name, key, key, () => stage.handOver(event));
      made.classList.add("live");
      return made;
    };

    this.reseed = live("New seed", "N", "reseed");
    this.epoch = readout("epoch");
    this.batch = readout("batch");
    this.loss = readout("loss");
    this.testLoss = readout("test loss");
    this.share = live("Share", "S", "share");
    const max = `${speeds.length - 1}`;
    this.speed = el("input", { type: "range", min: "0", max, "aria-label": "Speed" });
    this.speedLabel = el("small", { "data-term": "speed" });
    this.speed.addEventListener("input", () => {
      player.speed = speeds[this.speed.valueAsNumber][0];
      player.refresh();
    });

    this.rate = el("input", { type: "text", inputmode: "decimal", "aria-label": "Learning rate" });
    const slider = { type: "range", min: "-4", max: "1.5", step: "0.05" };
    this.slider = el("input", { ...slider, "aria-label": "Rate, on a log scale" });
    this.editingRate = false;
    for (const input of [this.rate, this.slider]) {
      input.addEventListener("input", () => {
        this.editingRate = true;
        if (input === this.slider) this.rate.value = short(10 ** input.valueAsNumber, 2);
      });
      input.addEventListener("change", () => {
        this.editingRate = false;
        player.change({ do: "rate", value: this.rate.value });
      });
      // Brought back to where it began, a control reports no change.
      for (const end of input === this.slider ? ["pointerup", "pointercancel", "blur"] : ["blur"]) {
        input.addEventListener(end, () => setTimeout(() => this.#stopEditingRate(stage)));
      }
    }
    const name = el("span", { class: "term", "data-term": "learning rate" }, label);
    const readouts = [this.epoch, this.batch, this.loss, this.testLoss].map(({ root }) => root);

    this.root = el(
      "div",
      { class: "toolbar" },
      el("div", { class: "buttons steps" }, this.play, ...steps),
      el("div", { class: "readouts" }, ...readouts),
      el("div", { class: "dial" }, this.speedLabel, this.speed),
      el("div", { class: "dial live" }, el("small", {}, name, this.rate), this.slider),
    );
  }

  /** @param {Stage} stage */
  #stopEditingRate(stage) {
    if (!this.editingRate) return;
    this.editingRate = false;
    stage.redraw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const key =
      event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const typing = target.closest(
      "input:not([type=range]), textarea, select, dialog, [role=dialog]",
    );
    const own =
      key === "Space"
        ? target.closest("button, summary, a")
        : key.startsWith("Arrow") && target.closest("input, [role=slider]");
    const control = this.keys[key];
    if (!control?.offsetParent || typing || own || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    control.click();
  }

  drawState() {
    const { playing, speed, run } = this.player;
    const name = playing ? "Pause" : "Play";
    Object.assign(this.play, { ariaLabel: name, title: `${name} (Space)` });
    const index = this.speeds.findIndex(([each]) => each === (speed ?? run?.speed));
    if (index < 0) return;
    const [, label, unit] = this.speeds[index];
    if (playing) this.unit = unit;
    this.speed.valueAsNumber = index;
    this.speed.ariaValueText = label;
    setText(this.speedLabel, `Speed: ${label}`);
  }

  /**
   * @param {Frame} frame
   * @param {Overview} run
   */
  draw({ data, scene }, { perEpoch }) {
    setText(this.epoch.label, "Epoch");
    setText(this.epoch.value, whole(data.epoch));
    if (this.#sized.changed(scene.panel, perEpoch, scene.loss)) {
      const hasBatches = perEpoch < scene.panel.rows;
      setText(this.batch.label, hasBatches ? "Batch" : "Pattern");
      this.batch.root.dataset.term = hasBatches ? "batch" : "pattern";
      this.batch.value.style.minWidth = `${2 * whole(perEpoch).length + 2.8}ch`;
      setText(this.testLoss.label, `Test ${scene.loss.split(" ")[0].toLowerCase()}`);
      this.testLoss.root.hidden = data.testLoss === null;
    }
    setText(this.batch.value, `${whole(data.batch)} of ${whole(perEpoch)}`);
    const isOlder = data.lossTime !== data.time;
    setText(this.loss.label, isOlder ? `At epoch ${data.lossTime.toFixed(2)}` : scene.loss);
    setText(this.loss.value, fixed(data.loss, 4));
    setText(this.testLoss.value, fixed(data.testLoss ?? 0, 4));
    if (!this.editingRate && (this.rate.value !== `${data.rate}` || !this.player.playing)) {
      this.rate.value = `${data.rate}`;
      this.slider.valueAsNumber = Math.log10(data.rate || 1e-9);
    }
  }
}
