/** Signals travel along the edges that a step uses, once. Their own canvas spares the rest. */

/** @import {Frame} from "./frame.js" */
/** @import {GraphLayout} from "./graph-layout.js" */
/** @import {Palette} from "./palette.js" */

import { Canvas } from "./canvas.js";

const MILLISECONDS = 550;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Flow {
  canvas = new Canvas("", () => {});
  root = this.canvas.root;
  #moment = "";
  #began = 0;
  #scheduled = 0;

  constructor() {
    this.root.classList.add("flow");
    this.root.ariaHidden = "true";
  }

  /**
   * @param {Frame} frame
   * @param {GraphLayout} layout
   * @param {Palette} palette
   */
  draw(frame, layout, palette) {
    const { canvas } = this;
    const { step, data } = frame;
    const moment = `${data.at} ${step.name} ${data.probe && data.point}`;
    if (moment !== this.#moment) [this.#moment, this.#began] = [moment, performance.now()];
    const share = (performance.now() - this.#began) / MILLISECONDS;
    const moving = !!step.flow && share < 1 && !stillness.matches;

    cancelAnimationFrame(this.#scheduled);
    canvas.element.hidden = !moving;
    if (!moving || !canvas.begin(palette)) return;
    for (const edge of layout.edges.filter(({ layer }) => layer === step.edges)) {
      const { x, y } = layout.along(edge, step.flow > 0 ? share : 1 - share);
      canvas.dot(x, y, layout.curved ? 3 : 1.5, palette.accent);
    }
    this.#scheduled = requestAnimationFrame(() => this.draw(frame, layout, palette));
  }
}
