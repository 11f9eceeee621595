/** The equation panel: the steps, the formula, its numbers, and the sum behind one cell. */

import { Dependencies } from "../drawing/dependencies.js";
/** @import {Spotlight} from "../pointing.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Controls} from "../types.js" */
import { button, el, overflows, panel, switcher } from "../drawing/dom.js";
import { ActivationPlot } from "./activation.js";
import { Chips } from "./chips.js";
import { Matrices } from "./matrices.js";
import { MatrixFitter } from "./matrix-layout.js";
import { writeSums } from "./sums.js";
import { Words } from "./words.js";

/** As in the stylesheet. */
const PLOT_WIDTH = 150;
/** @type {[terms: number, fit: string][]} Ways to write a sum. "bare" leaves out its symbols. */
const SUMS = [
  [6, ""],
  [6, "small"],
  [6, "tiny"],
  [4, "tiny"],
  [4, "tiny bare"],
  [2, "tiny"],
  [2, "tiny bare"],
  [1, "tiny bare"],
];

export class Equations {
  #room = { width: 0, height: 0 };
  #measured = new Dependencies();
  #written = new Dependencies();

  /**
   * @param {Stage} stage
   * @param {Controls} controls
   */
  constructor(stage, controls) {
    this.stage = stage;
    this.chips = new Chips(stage);
    const notations = Object.entries(controls.notations);
    const titles = Object.fromEntries(notations.map(([name, { title }]) => [name, title]));
    this.notation = switcher("Notation", titles, (name) => {
      stage.arrangement.playsEpochs = false;
      stage.player.notation = name;
      stage.player.refresh();
    });
    this.notation.root.title = "";
    for (const [name, { about, sample }] of notations) {
      this.notation.buttons[name].dataset.tip = `${about}\n${sample}`;
    }
    this.words = new Words(stage, controls);
    this.matrices = new Matrices(stage);
    this.plot = new ActivationPlot(stage);
    this.sums = el("div", { class: "sums", "data-testid": "sums" });
    this.sums.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement)
        stage.fullView.open((lit) => writeSums(lit, Infinity));
    });
    this.numbers = el("div", { class: "numbers" }, this.matrices.root, this.plot.root);
    const asLatex = () => stage.handOver("latex");
    const copy = button("LaTeX", asLatex, { class: "copy live", title: "Copy this step as LaTeX" });
    const body = el("div", { class: "body" }, this.words.root, this.numbers, this.sums);
    this.root = panel(
      "equations",
      [el("h2", {}, "Equations"), this.chips.root, copy, this.notation.root],
      body,
    );
  }

  /** @param {Spotlight} spotlight */
  draw(spotlight) {
    const { frame, line } = spotlight;
    const { arrangement, palette } = this.stage;
    this.chips.draw(frame);
    if (this.root.classList.contains("folded")) return;
    if (this.#measured.changed(arrangement.boxes, palette)) {
      this.#room = { width: this.numbers.clientWidth - 1, height: this.numbers.clientHeight - 1 };
      this.words.fitted.clear();
    }
    // All is written before anything is measured, so that the browser mostly lays it out once.
    this.#drawNumbers(spotlight);
    for (const [terms, way] of SUMS) {
      this.sums.dataset.fit = way;
      this.sums.replaceChildren(...writeSums(spotlight, terms));
      if (this.#written.changed(frame.step, line, this.#room)) this.words.write(frame, line);
      if (!overflows(this.sums)) break;
    }
  }

  /** @param {Spotlight} spotlight The plot gives way to matrices that are whole without it. */
  #drawNumbers(spotlight) {
    const { width, height } = this.#room;
    /** @param {number} room */
    const within = (room) =>
      new MatrixFitter(spotlight, this.stage.palette.ruler).layOut(room, height);
    const hasPlot = spotlight.frame.step.plot !== null && width >= 480;
    const beside = hasPlot ? within(width - PLOT_WIDTH) : null;
    const alone = beside?.isWhole ? null : within(width);
    const layout = alone && (!beside || alone.isWhole || width < 620) ? alone : beside;
    this.plot.root.hidden = layout !== beside;
    if (layout === beside) this.plot.draw(spotlight);
    if (layout) this.matrices.draw(spotlight, layout);
  }
}
