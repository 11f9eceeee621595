/** The network: nodes with their values or response maps, and edges coloured by weight. */

/** @import {Point} from "../drawing/canvas.js" */
/** @import {Frame} from "../player/frame.js" */
/** @import {Pointed, Spotlight} from "../pointing.js" */
/** @import {Stage} from "../stage.js" */
import { Bitmap, Canvas } from "../drawing/canvas.js";
import { Dependencies } from "../drawing/dependencies.js";
import { el, panel } from "../drawing/dom.js";
import { fixed, rough } from "../drawing/format.js";
import { Example } from "./example.js";
import { Flow } from "./flow.js";
import { GraphLayout } from "./layout.js";
import { drawLayer } from "./nodes.js";
import { GraphTools } from "./tools.js";

/** Places along an edge for its weight, the best first. */
const PLACES = [0.38, 0.26, 0.33, 0.2, 0.5, 0.6, 0.45, 0.55, 0.67, 0.74, 0.8, 0.14, 0.86];

export class Graph {
  layout = /** @type {GraphLayout | null} */ (null);
  laidOut = new Dependencies();
  bitmaps = /** @type {Bitmap[]} */ ([]);

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.canvas = new Canvas(stage, "The network's nodes and edges");
    this.tools = new GraphTools(stage);
    this.example = new Example(stage);
    const header = [el("h2", { "data-term": "network" }, "Network"), this.tools.header];
    const drawing = el("div", { class: "drawing" }, this.canvas.root, this.tools.footer);
    this.root = panel("network", header, el("div", { class: "parts" }, this.example.root, drawing));
    this.flow = new Flow(stage);
    this.canvas.root.append(this.flow.root);
    this.canvas.find = (point) => this.#pointedAt(point);
  }

  /** @type {(point: Point) => Pointed | null} */
  #pointedAt(point) {
    const { frame } = this.stage.player;
    if (!frame || !this.layout) return null;
    const node = this.layout.nodeAt(point);
    if (node) {
      const { values, nodes } = frame.scene.layers[node.layer];
      const at = { [node.layer]: node.index };
      return node.index < nodes ? { quantity: values, at, from: "graph" } : null;
    }
    const edge = this.layout.edgeAt(point);
    if (!edge) return null;
    const at = { [edge.layer - 1]: edge.sender, [edge.layer]: edge.node };
    const quantity = frame.partAt(frame.scene.layers[edge.layer].weights, at);
    return { quantity, at, from: "graph" };
  }

  /** @param {Spotlight} spotlight */
  draw(spotlight) {
    const { canvas } = this;
    const { frame } = spotlight;
    this.example.draw(frame);
    this.tools.draw(spotlight.pattern, frame.scene.sizes.p);
    if (!canvas.begin()) return;
    const { width, height, palette } = canvas;
    const windows = JSON.stringify(frame.data.windows);
    const moved = this.laidOut.changed(frame.scene, windows, width, height, palette);
    if (moved || !this.layout) {
      this.layout = new GraphLayout(frame, canvas);
      this.bitmaps = this.layout.columns.map(() => new Bitmap());
      this.tools.arrange(frame, this.layout);
    }
    this.#drawEdges(spotlight, this.layout);
    this.flow.draw(frame, this.layout);
    canvas.taken.push(...this.layout.nodeBoxes);
    for (const [layer, bitmap] of this.bitmaps.entries()) {
      drawLayer(canvas, spotlight, this.layout, layer, bitmap);
    }
    if (this.tools.showsWeights && this.layout.canPrintWeights)
      this.#printWeights(frame, this.layout);
  }

  /** @type {(frame: Frame, layout: GraphLayout) => void} Each at the first free place on its edge. */
  #printWeights(frame, layout) {
    const { canvas } = this;
    const size = layout.spacing > 200 ? 14 : layout.spacing > 110 ? 11 : 10;
    const style = { size, backing: 0.85, colour: canvas.palette.ink };
    for (const edge of layout.edges) {
      const { layer, node, sender } = edge;
      const array = frame.shown(frame.scene.layers[layer].weights[0]);
      const weight = frame.value(array, { [layer - 1]: sender, [layer]: node }) ?? 0;
      const text = layout.spacing > 200 ? fixed(weight, 4) : rough(weight, 2);
      PLACES.some((share) => {
        const { x, y } = layout.along(edge, share);
        return canvas.label([text], x, y, style);
      });
    }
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
