/** The network: nodes with their values or response maps, and edges coloured by weight. */

/** @import {Palette} from "./palette.js" */
/** @import {Pointed, Spotlight} from "./pointing.js" */
/** @import {Stage} from "./stage.js" */
import { Canvas } from "./canvas.js";
import { el, panel } from "./dom.js";
import { Flow } from "./graph-flow.js";
import { GraphLayout } from "./graph-layout.js";
import { LayerNodes } from "./graph-nodes.js";
import { GraphTools } from "./graph-tools.js";
import { Watch } from "./watch.js";

export class Graph {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.canvas = new Canvas("The network's nodes and edges", () => stage.redraw());
    this.tools = new GraphTools(stage);
    const header = [el("h2", {}, "Network"), this.tools.header];
    this.root = panel("network", header, this.canvas.root, this.tools.footer);
    /** @type {GraphLayout | null} */
    this.layout = null;
    this.laidOut = new Watch();
    /** @type {LayerNodes[]} */
    this.layers = [];
    this.flow = new Flow();
    this.canvas.root.append(this.flow.root);

    const { element } = this.canvas;
    element.addEventListener("pointermove", (event) => {
      const pointed = this.#pointedAt(event);
      element.style.cursor = pointed ? "pointer" : "";
      stage.point(pointed);
    });
    element.addEventListener("pointerleave", () => stage.point(null));
    element.addEventListener("click", (event) => stage.pick(this.#pointedAt(event), event));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pointed | null}
   */
  #pointedAt(event) {
    const { frame } = this.stage.player;
    if (!frame || !this.layout) return null;
    const point = this.canvas.pointOf(event);
    const node = this.layout.nodeAt(point);
    if (node) {
      const { values, nodes } = frame.scene.layers[node.layer];
      const at = { [node.layer]: node.index };
      return node.index < nodes ? { quantity: values, at, from: "graph" } : null;
    }
    const edge = this.layout.edgeAt(point);
    if (!edge) return null;
    const at = { [edge.layer - 1]: edge.sender, [edge.layer]: edge.node };
    return {
      quantity: frame.partAt(frame.scene.layers[edge.layer].weights, at),
      at,
      from: "graph",
    };
  }

  /**
   * @param {Spotlight} spotlight
   * @param {Palette} palette
   */
  draw(spotlight, palette) {
    const { canvas } = this;
    const { frame } = spotlight;
    if (!canvas.begin(palette)) return;
    const windows = JSON.stringify(frame.data.windows);
    const moved = this.laidOut.changed(frame.scene, windows, canvas.width, canvas.height, palette);
    if (moved || !this.layout) {
      const layout = new GraphLayout(frame, canvas);
      this.layout = layout;
      this.layers = layout.columns.map((_, layer) => new LayerNodes(canvas, layout, layer));
      this.tools.arrange(frame, this.layout);
    }
    const chosen = spotlight.pointed?.at.p ?? this.stage.player.focus.p ?? 0;
    const pattern = Math.min(chosen, frame.scene.sizes.p - 1);
    this.tools.draw(pattern, frame.scene.sizes.p);
    this.#drawEdges(spotlight, this.layout);
    this.flow.draw(frame, this.layout, palette);
    for (const layer of this.layers) layer.draw(spotlight, pattern);
  }

  /**
   * @param {Spotlight} spotlight
   * @param {GraphLayout} layout
   */
  #drawEdges(spotlight, layout) {
    const { frame } = spotlight;
    const { canvas } = this;
    const { context, palette } = canvas;
    const arrays = frame.scene.layers.map((layer) => frame.shown(layer.weights[0] ?? null));
    const thickest = Math.max(1, Math.min(6, 45 / Math.sqrt(layout.edges.length) - 1.1));
    const lit = [];
    for (const edge of layout.edges) {
      const { layer, node, sender } = edge;
      const weight = frame.value(arrays[layer], { [layer - 1]: sender, [layer]: node }) ?? 0;
      const shade = weight / frame.data.scales.weights;
      const width = Math.max(1, 0.7 + (thickest - 0.7) * Math.abs(shade));
      const resting = frame.step.edges !== null && frame.step.edges !== layer;
      const strength = (0.25 + 0.75 * Math.abs(shade) ** 0.7) * (resting ? 0.5 : 1);
      const colour = weight ? palette.fill(Math.sign(shade) * strength) : palette.line;
      layout.trace(context, edge);
      canvas.stroke(colour, width);
      if (spotlight.lightsEdge(layer, node, sender)) lit.push({ edge, width, shade });
    }
    for (const { edge, width, shade } of lit) {
      layout.trace(context, edge);
      canvas.stroke(palette.accent, width + 4);
      canvas.stroke(palette.fill(Math.sign(shade) * (0.3 + 0.7 * Math.abs(shade))), width);
    }
  }
}
