/** One layer of the graph: its nodes, with their response maps, values and names. */

/** @import {Canvas, TextStyle} from "./canvas.js" */
/** @import {GraphLayout, GraphNode} from "./graph-layout.js" */
/** @import {Spotlight} from "./pointing.js" */
/** @import {At} from "./types.js" */
import { Sheet } from "./canvas.js";
import { fixed, rough, whole } from "./format.js";
import { ROOMY } from "./graph-layout.js";

/** A circle of this radius has its value written inside. */
const HOLDS_A_NUMBER = 12;

export class LayerNodes {
  sheet = new Sheet();

  /**
   * @param {Canvas} canvas
   * @param {GraphLayout} layout
   * @param {number} layer
   */
  constructor(canvas, layout, layer) {
    this.canvas = canvas;
    this.layout = layout;
    this.layer = layer;
    this.column = layout.columns[layer];
  }

  /**
   * @param {Spotlight} spotlight
   * @param {number} pattern Which of the batch.
   */
  draw(spotlight, pattern) {
    const { canvas, layer, column } = this;
    const { frame } = spotlight;
    const { nodes, values } = frame.scene.layers[layer];
    const { maps } = frame.data.panel;
    const shades = maps?.layers[layer - 1];
    if (maps && shades) this.sheet.hold(canvas.palette.image(shades, maps.side));
    canvas.context.imageSmoothingEnabled = !frame.scene.panel.imageSide;
    this.#drawHeading(spotlight);

    const array = frame.shown(values);
    const scale = Math.max(frame.largest(array ?? ""), 1);
    for (const [place, node] of column.nodes.entries()) {
      const at = { p: pattern, [layer]: node.index };
      const value = frame.value(array, at);
      const lit = spotlight.lightsNode(layer, node.index);
      if (node.index === nodes) this.#drawBias(node);
      else if (shades) this.#drawMap(node, place, lit);
      else this.#drawCircle(node, value, scale, lit);

      const isOutside = node.index < nodes && (shades || column.radius < HOLDS_A_NUMBER);
      this.#label(spotlight, node, at, isOutside && value !== undefined ? fixed(value, 3) : "");
      this.#labelSignal(spotlight, node, at);
      if (node.afterGap) {
        const middle = (node.y + column.nodes[place - 1].y) / 2;
        canvas.text("⋮", node.x + column.radius + 4, middle, { backing: 0.65 });
      }
    }
  }

  /** @param {Spotlight} spotlight */
  #drawHeading({ frame }) {
    const { canvas, layer, column, layout } = this;
    const { nodes, weights } = frame.scene.layers[layer];
    const drawn = column.nodes.filter(({ index }) => index < nodes).length;
    const count = layout.spacing < 90 ? `${drawn}/${nodes}` : `${drawn} of ${whole(nodes)}`;
    if (drawn < nodes) canvas.text(count, column.x, layout.spacing < 90 ? 20 : 11, { size: 11 });
    if (!layer || layout.spacing < 26) return;
    const colour = frame.step.edges === layer ? canvas.palette.accent : canvas.palette.muted;
    const style = { serif: true, bold: true, size: layout.spacing < 70 ? 12 : 15, colour };
    canvas.text(frame.scene.quantities[weights[0]].symbol, column.x - layout.spacing / 2, 9, style);
  }

  /** @param {GraphNode} node */
  #drawBias({ x, y }) {
    const { canvas } = this;
    const { radius } = this.column;
    canvas.context.setLineDash([3, 3]);
    canvas.dot(x, y, radius, canvas.palette.paper, canvas.palette.muted);
    canvas.context.setLineDash([]);
    const size = Math.floor(Math.min(13, 1.5 * radius));
    canvas.text("1", x, y + 0.5, { size, colour: canvas.palette.ink });
  }

  /**
   * @param {GraphNode} node
   * @param {number} place
   * @param {boolean} lit
   */
  #drawMap(node, place, lit) {
    const { canvas } = this;
    const { radius } = this.column;
    const [x, y, size] = [node.x - radius, node.y - radius, 2 * radius].map(Math.round);
    const side = this.sheet.canvas.width;
    canvas.context.drawImage(this.sheet.canvas, 0, place * side, side, side, x, y, size, size);
    const box = { x: x + 0.5, y: y + 0.5, width: size - 1, height: size - 1 };
    canvas.outline(box, lit ? canvas.palette.accent : canvas.palette.muted, lit ? 3 : 1);
  }

  /**
   * @param {GraphNode} node
   * @param {number | undefined} value
   * @param {number} scale
   * @param {boolean} lit
   */
  #drawCircle({ x, y }, value, scale, lit) {
    const { canvas } = this;
    const { palette } = canvas;
    const { radius } = this.column;
    const fill = value ? palette.fill((0.6 * value) / scale) : palette.paper;
    canvas.dot(x, y, radius, fill, lit ? palette.accent : palette.muted, lit ? 3 : 1);
    if (value === undefined || radius < HOLDS_A_NUMBER) return;
    const text = rough(value, radius >= 20 ? 3 : 2);
    const size = Math.floor(Math.min(13, (3.7 * radius) / text.length));
    canvas.text(text, x, y + 0.5, { size, colour: palette.ink });
  }

  /**
   * @param {Spotlight} spotlight
   * @param {GraphNode} node
   * @param {At} at
   * @param {string} number The node's value, unless it is written inside.
   */
  #label({ frame }, { index, x, y }, at, number) {
    const { canvas, layer, layout } = this;
    const { radius, slot } = this.column;
    const { layers, quantities, targets } = frame.scene;
    const isOutput = layer === layers.length - 1;
    // The next layer's signals are written in the same gap.
    const sharesGap = frame.shown(layers[layer + 1]?.signal ?? null);
    const name = frame.nodeName(layer, index);
    const serif = !layers[layer].names?.[index];
    const size = Math.floor(Math.min(13, slot - 2));
    /** @type {TextStyle} */
    const style = { serif, size, backing: 0.65, colour: canvas.palette.ink };
    /** @type {TextStyle} */
    const beside = { ...style, align: "left" };

    if (!layer) {
      canvas.text(name, x - radius - 6, y, { serif, size, align: "right", room: layout.leftRoom });
    }
    if (isOutput && !layout.labelsBelowOutputs) {
      canvas.text(`${name}  ${number}`, x + radius + 5, y, { ...beside, room: layout.rightRoom });
    } else if (isOutput) {
      const room = 2 * Math.min(canvas.width - x, layout.spacing - radius);
      const target = frame.value(frame.shown(targets), at) ?? Number.NaN;
      const text = room > 80 ? `${frame.nodeSymbol(layer, index)} = ${number}` : number;
      canvas.text(number ? text : name, x, y + radius + 10, { ...style, room });
      if (Number.isNaN(target)) return;
      const wanted = `${quantities[targets].symbol} = ${fixed(target, 3)}`;
      canvas.text(wanted, x, y + radius + 25, { serif: true, size, room });
    } else if (layer && slot >= ROOMY) {
      canvas.text(number ? `${name} = ${number}` : name, x, y + radius + 10, style);
    } else if (number && layout.spacing >= (sharesGap ? 175 : 90) && slot >= 13) {
      canvas.text(number, x + radius + 4, y, { ...beside, serif: false, size: Math.min(size, 12) });
    }
  }

  /**
   * @param {Spotlight} spotlight
   * @param {GraphNode} node
   * @param {At} at
   */
  #labelSignal({ frame }, { index, x, y }, at) {
    const { canvas, layer, layout } = this;
    const { radius, slot } = this.column;
    const { layers } = frame.scene;
    const { signal } = layers[layer];
    const value = frame.value(frame.shown(signal), at);
    if (signal === null || value === undefined || layout.spacing < 85 || slot < 13) return;
    const symbol = frame.indexed(signal, index);
    const text = layout.spacing < 135 ? fixed(value, 4) : `${symbol} = ${fixed(value, 4)}`;
    const style = { serif: true, backing: 0.94, colour: canvas.palette.accent };
    if (layer === layers.length - 1 && slot >= ROOMY + 45) {
      canvas.text(text, Math.min(x, canvas.width - 42), y - radius - 10, style);
    } else {
      canvas.text(text, x - radius - 5, y, { ...style, align: "right" });
    }
  }
}
