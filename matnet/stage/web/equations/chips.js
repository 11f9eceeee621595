/** A chip for each step of an update. Where there is no room for their names, they are dots. */

import { Dependencies } from "../drawing/dependencies.js";
/** @import {Frame} from "../player/frame.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Scene} from "../types.js" */
import { button, el, fit } from "../drawing/dom.js";

const WAYS = ["", "close", "close unnamed", "close wrapped", "close unnamed dots"];

export class Chips {
  root = el("nav", { class: "chips", "aria-label": "Steps" });
  /** @type {HTMLButtonElement[]} By step. The start has one too, which is not shown. */
  #chips = [];
  #built = new Dependencies();
  #fitted = new Dependencies();
  #marked = new Dependencies();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {Frame} frame */
  draw({ scene, stepIndex, data }) {
    const { player, arrangement, palette } = this.stage;
    const endsEpoch = data.batch === player.run?.perEpoch;
    // A short last batch has a scene of its own, with the same steps.
    const names = scene.steps.map(({ label }) => label).join();
    if (this.#built.changed(names)) this.#build(scene);
    if (this.#marked.changed(scene, stepIndex, endsEpoch)) {
      for (const [index, chip] of this.#chips.entries()) {
        const { label, sentence } = scene.steps[index];
        chip.className = index < stepIndex ? "done" : "";
        chip.ariaCurrent = index === stepIndex ? "step" : null;
        chip.disabled = index === scene.steps.length - 1 && !endsEpoch;
        chip.title = `${label}: ${chip.disabled ? "Comes after the epoch's last update." : sentence}`;
      }
    }
    if (this.#fitted.changed(names, arrangement.boxes, palette)) fit(this.root, WAYS);
  }

  /** @param {Scene} scene */
  #build({ steps }) {
    const { stage } = this;
    this.#chips = steps.map(({ label, name }) =>
      button(label, () => {
        const update = stage.player.frame?.data.position.update ?? 0;
        stage.step({ do: "show", position: { update, step: name } });
      }),
    );
    const parts = steps.flatMap(({ phase }, index) => {
      const opens = index === 1 || phase !== steps[index - 1]?.phase;
      const name = el("span", { "data-term": phase.toLowerCase() }, phase);
      return !index ? [] : opens ? [name, this.#chips[index]] : [this.#chips[index]];
    });
    this.root.replaceChildren(...parts);
  }
}
