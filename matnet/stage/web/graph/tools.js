/** The controls around the graph: plus and minus for layers and nodes, and a batch's pattern. */

/** @import {Frame} from "../player/frame.js" */
/** @import {GraphLayout} from "./layout.js" */
/** @import {Stage} from "../stage.js" */
import { button, el, setText, stepper } from "../drawing/dom.js";

export class GraphTools {
  /** @type {number[]} The hidden layers on screen. */
  #shown = [];
  /** @type {number[] | null} Those that were asked for and have not come. Quick clicks add up. */
  asked = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.pattern = el("span");
    this.batch = stepper(
      el(
        "span",
        { "data-term": "batch" },
        el("span", { class: "roomy" }, "pattern "),
        this.pattern,
      ),
      ["Show the batch's previous pattern", "Show the batch's next pattern"],
      (by) => {
        const size = stage.player.frame?.scene.sizes.p ?? 1;
        stage.choose({ p: ((stage.player.focus.p ?? 0) + by + size) % size });
      },
      "‹›",
    );
    const layers = stepper(
      el("span", { "data-term": "hidden layer" }, "layers"),
      ["Remove a hidden layer", "Add a hidden layer"],
      (by) => {
        const { hidden } = this;
        this.#resize(by < 0 ? hidden.slice(0, -1) : [...hidden, hidden.at(-1) ?? 2]);
      },
    );
    this.header = el("span", { class: "tools live" }, this.batch, layers);
    this.showsWeights = false;
    const toggle = () => {
      this.showsWeights = !this.showsWeights;
      this.values.ariaPressed = `${this.showsWeights}`;
      stage.redraw();
    };
    const title = "Print the weights on the edges";
    this.values = button("values", toggle, { class: "toggle", title, "aria-pressed": "false" });
    this.nodes = el("span", { class: "live" });
    this.footer = el("div", { class: "node-tools" }, this.values, this.nodes);
  }

  get hidden() {
    return this.asked ?? this.#shown;
  }

  /** @param {number[]} hidden */
  #resize(hidden) {
    if (`${hidden}` === `${this.hidden}`) return;
    this.asked = hidden;
    this.stage.handOver("hidden", hidden.join(",") || "none");
  }

  /**
   * @param {Frame} frame
   * @param {GraphLayout} layout
   */
  arrange({ scene }, layout) {
    this.#shown = scene.layers.slice(1, -1).map(({ nodes }) => nodes);
    if (`${this.asked}` === `${this.#shown}`) this.asked = null;
    const steppers = this.#shown.map((nodes, index) => {
      const titles = ["Remove a node from", "Add a node to"].map(
        (words) => `${words} hidden layer ${index + 1}`,
      );
      const tool = stepper(layout.spacing < 70 ? "" : `${nodes}`, titles, (by) =>
        this.#resize(this.hidden.map((size, at) => (at === index ? Math.max(1, size + by) : size))),
      );
      tool.style.left = `${layout.columns[index + 1].x}px`;
      return tool;
    });
    this.nodes.replaceChildren(...(layout.spacing < 46 ? [] : steppers));
    this.values.hidden = !layout.canPrintWeights;
  }

  /**
   * @param {number} pattern
   * @param {number} size Of the batch.
   */
  draw(pattern, size) {
    const { run, frame } = this.stage.player;
    this.batch.hidden = run?.perEpoch === frame?.scene.panel.rows;
    setText(this.pattern, `${pattern + 1} of ${size}`);
  }
}
