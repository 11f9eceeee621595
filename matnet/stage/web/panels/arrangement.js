/** Puts the panels where the plan says, and gives each its buttons to enlarge and to save it. */

import { Dependencies } from "../drawing/dependencies.js";
/** @import {Box} from "../drawing/canvas.js" */
/** @import {Stage} from "../stage.js" */
import { button, el } from "../drawing/dom.js";
import { FOLDED, NARROW, plan } from "./plan.js";
import { savePicture } from "./saving.js";

/** @type {Record<string, string>} */
const TITLES = {
  network: "Network",
  weights: "Weights",
  output: "Output",
  equations: "Equations",
  algorithms: "Algorithms",
  curve: "Loss curve",
};
/** @type {[name: string, below: number][]} The stylesheet's names for the stage's width. */
const WIDTHS = [
  ["phone", 560],
  ["narrow", NARROW],
  ["medium", 1120],
  ["wide", Infinity],
];

export class Arrangement {
  /** @type {string[]} Panels that the view hides. */
  hidden = [];
  /** @type {string | null} */
  enlarged = null;
  playsEpochs = false;
  /** @type {Map<string, Box>} Of the panels that are shown. It is replaced at every change. */
  boxes = new Map();
  /** Buttons for the panels that there is no room for. */
  leftOut = el("span", { class: "links" });
  #room = { width: 0, height: 0 };
  #planned = new Dependencies();

  /**
   * @param {Stage} stage
   * @param {Record<string, HTMLElement>} panels
   */
  constructor(stage, panels) {
    this.stage = stage;
    this.root = el("div", { class: "panels" }, ...Object.values(panels));
    this.parts = Object.entries(panels).map(([name, root]) => {
      const enlarge = button("", () => this.enlarge(this.enlarged ? null : name));
      const title = "Save as a picture";
      const save = button("", () => savePicture(stage, root, name), { title, class: "save" });
      save.ariaLabel = `Save the ${name} panel as a picture`;
      root.querySelector("header")?.append(el("span", { class: "icons" }, save, enlarge));
      const open = button(TITLES[name], () => this.enlarge(name), { title: "Show this panel" });
      this.leftOut.append(open);
      return { name, root, enlarge, open };
    });
    let isInSight = false;
    new ResizeObserver(([{ contentRect }]) => {
      // While it is hidden, as on a slide that is still to come, nothing can be measured.
      if (!isInSight) {
        this.#planned = new Dependencies();
        stage.restyle();
      }
      isInSight = contentRect.width > 0;
      if (!isInSight) return;
      this.#room = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      stage.draw();
    }).observe(this.root);
  }

  /** @param {string | null} name The panel to fill the stage with, or null for all again. */
  enlarge(name) {
    this.enlarged = name;
    this.stage.draw();
    this.parts.find((part) => part.name === name)?.enlarge.focus();
  }

  /** @param {string} name Bring a panel into sight, alone if there is no room for it otherwise. */
  reveal(name) {
    [this.enlarged, this.playsEpochs] = [null, false];
    this.stage.draw();
    if (!this.boxes.has(name)) this.enlarged = name;
    this.stage.draw();
    this.parts.find((part) => part.name === name)?.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} hasAlgorithms */
  apply(hasAlgorithms) {
    const { hidden, playsEpochs, enlarged } = this;
    const { dataset } = this.stage.root;
    const { width } = this.#room;
    const [size] = WIDTHS.find(([, below]) => width < below) ?? [];
    if (width && dataset.size !== size) dataset.size = size;
    // On a phone the panels stand one below the other, and their height is the stylesheet's.
    const height = size === "phone" ? 0 : this.#room.height;
    if (!this.#planned.changed(width, height, `${hidden}`, playsEpochs, enlarged, hasAlgorithms))
      return;

    const gone =
      hasAlgorithms && !hidden.includes("equations") ? hidden : [...hidden, "algorithms"];
    const names = this.parts.map(({ name }) => name).filter((name) => !gone.includes(name));
    this.enlarged = names.find((name) => name === enlarged) ?? null;
    const whole = { x: 0, y: 0, width, height };
    if (this.enlarged) this.boxes = new Map([[this.enlarged, whole]]);
    else if (size !== "phone") this.boxes = plan(whole, names, playsEpochs);
    else {
      const folded = { ...whole, height: playsEpochs ? FOLDED : 0 };
      this.boxes = new Map(names.map((name) => [name, name === "equations" ? folded : whole]));
    }

    for (const { name, root, enlarge, open } of this.parts) {
      const box = this.boxes.get(name);
      root.hidden = !box;
      open.hidden = !!box || !names.includes(name) || !!this.enlarged;
      root.classList.toggle("folded", box?.height === FOLDED);
      root.classList.toggle("enlarged", name === this.enlarged);
      for (const [side, pixels] of Object.entries(box ?? {})) {
        root.style.setProperty(`--${side}`, `${pixels}px`);
      }
      enlarge.title = this.enlarged ? "Show all panels again (Esc)" : "Enlarge";
      enlarge.ariaLabel = this.enlarged ? "Show all panels again" : `Enlarge the ${name} panel`;
    }
  }
}
