/** A notation's pseudocode, with the running lines marked and its values live. */

import { Dependencies } from "../drawing/dependencies.js";
/** @import {Frame} from "../player/frame.js" */
/** @import {Scene} from "../types.js" */
import { el, fit, panel, setText } from "../drawing/dom.js";
import { fixed, short } from "../drawing/format.js";

export class Algorithms {
  listings = el("div", { class: "listings", "data-term": "algorithm" });
  root = panel("algorithms", [], this.listings);
  built = new Dependencies();
  fitted = new Dependencies();
  /** @type {{name: string, text: string, element: HTMLElement}[]} */
  lines = [];

  /**
   * @param {Frame} frame
   * @param {Record<string, number>} rule
   * @param {unknown} room Changes whenever the panel's room does.
   */
  draw({ scene, step, data }, rule, room) {
    if (this.built.changed(scene)) this.#build(scene);
    /** @type {Record<string, string>} */
    const values = { epoch: `${data.epoch}`, loss: fixed(data.loss, 4) };
    for (const { name, text, element } of this.lines) {
      const filled = text.replace(/{(\w+)}/g, (_, key) => values[key] ?? short(rule[key], 8));
      setText(element, filled);
      element.ariaCurrent = step.code.includes(name) ? "step" : null;
    }
    const running = this.listings.querySelector("[aria-current]")?.parentElement;
    for (const each of this.listings.children) each.classList.toggle("running", each === running);
    const length = this.listings.textContent?.length;
    if (this.fitted.changed(scene, room, length, running))
      fit(this.listings, ["large", "", "small", "one", "small one"]);
  }

  /** @param {Scene} scene */
  #build(scene) {
    this.lines = [];
    const listings = Object.entries(scene.algorithms).map(([title, code]) => {
      const lines = Object.entries(code).map(([name, text]) => ({ name, text, element: el("p") }));
      this.lines.push(...lines);
      return el("div", {}, el("h2", {}, `Algorithm ${title}`), ...lines.map((x) => x.element));
    });
    this.listings.replaceChildren(...listings);
  }
}
