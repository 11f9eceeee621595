/** One layer of the graph: its nodes, with their response maps, values and names. */

/** @import {Canvas, Bitmap} from "../drawing/canvas.js" */
/** @import {GraphLayout, GraphNode} from "./layout.js" */
/** @import {Spotlight} from "../pointing.js" */
/** @import {At} from "../types.js" */
import { fixed, rough, whole } from "../drawing/format.js";
import { SMALLEST } from "../drawing/ruler.js";
import { ROOMY } from "./layout.js";

/**
 * @param {Canvas} canvas
 * @param {Spotlight} spotlight
 * @param {GraphLayout} layout
 * @param {number} layer
 * @param {Bitmap} bitmap Takes the layer's response maps, one below the other.
 */
export function drawLayer(canvas, spotlight, layout, layer, bitmap) {
  const { frame, pattern } = spotlight;
  const { palette, context } = canvas;
  const { layers, quantities, targets } = frame.scene;
  const { nodes, values, signal, weights, names } = layers[layer];
  const { spacing } = layout;
  const column = layout.columns[layer];
  const { radius, slot } = column;
  const isOutput = layer === layers.length - 1;
  const { terms } = canvas.stage.glossary;
  const size = Math.floor(Math.min(13, slot - 1));
  // An edge that showed through a label could be read as a minus sign.
  const backed = { size, backing: 0.95, colour: palette.ink };
  // The next layer's signals are written in the same gap.
  const sharesGap = frame.shown(layers[layer + 1]?.signal ?? null);
  const hasRoomBeside = spacing >= (sharesGap ? 175 : 2 * radius + 52);
  const array = frame.shown(values);
  const scale = Math.max(frame.largest(array ?? ""), 1);
  const { maps } = frame.data.panel;
  const shades = maps?.layers[layer - 1];
  if (maps && shades) bitmap.hold(palette.image(shades, maps.side));
  context.imageSmoothingEnabled = !frame.scene.panel.imageSide;

  drawHeading();
  for (const [place, node] of column.nodes.entries()) {
    const at = { p: pattern, [layer]: node.index };
    const value = frame.value(array, at);
    const lit = spotlight.lightsNode(layer, node.index);
    let isWritten = value === undefined;
    if (node.index === nodes) isWritten = drawBias(node);
    else if (shades) drawMap(node, place, lit);
    else isWritten = drawCircle(node, value, lit) || isWritten;

    labelSignal(node, at);
    const numbers = isWritten ? [] : [fixed(value ?? 0, 3), rough(value ?? 0, 2)];
    if (isOutput) labelOutput(node, place, at, numbers);
    else label(node, place, numbers);
    if (node.afterGap) drawGap(column.nodes[place - 1], node);
  }

  function drawHeading() {
    if (layer) {
      const { symbol, meaning: about } = quantities[weights[0]];
      const colour = frame.step.edges === layer ? palette.accent : palette.muted;
      const style = { serif: true, bold: true, size: spacing < 70 ? 11 : 15, colour, about };
      canvas.label([symbol], column.x - spacing / 2, 11, { ...style, room: spacing - 4 });
    }
    const drawn = column.nodes.filter(({ index }) => index < nodes).length;
    if (drawn === nodes) return;
    const about = `${drawn} of this layer's ${whole(nodes)} nodes are drawn.`;
    const counts = [`${drawn} of ${whole(nodes)}`, `${drawn}/${nodes}`];
    const room =
      spacing - canvas.measure(quantities[layers[1].weights[0]].symbol, { size: 17 }) - 8;
    canvas.label(counts, column.x, 10, { size: 11, about, room });
  }

  /** @type {(above: GraphNode, below: GraphNode) => void} */
  function drawGap(above, below) {
    const [x, y] = [column.x, (above.y + below.y) / 2];
    for (const shift of [-4, 0, 4]) canvas.dot(x + shift, y, 1.2, palette.ink);
    const hidden = below.index - above.index - 1;
    const box = {
      x: x - 12,
      y: above.y + radius,
      width: 24,
      height: below.y - above.y - 2 * radius,
    };
    const act = () => canvas.stage.choose({ [layer]: above.index + Math.min(hidden, 3) });
    canvas.spots.push({ box, about: `${whole(hidden)} more. Click to see the next of them.`, act });
  }

  /** @param {GraphNode} node */
  function drawBias({ x, y }) {
    context.setLineDash([3, 3]);
    canvas.dot(x, y, radius, palette.paper, palette.muted);
    context.setLineDash([]);
    const size = Math.floor(Math.min(13, 1.6 * radius));
    if (size >= SMALLEST) canvas.text("1", x, y + 0.5, { size, colour: palette.ink });
    const box = { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
    canvas.spots.push({ box, about: `The bias node, which is always 1. ${terms.bias}` });
    return true;
  }

  /** @type {(node: GraphNode, place: number, lit: boolean) => void} */
  function drawMap(node, place, lit) {
    const [x, y, size] = [node.x - radius, node.y - radius, 2 * radius].map(Math.round);
    const side = bitmap.canvas.width;
    context.drawImage(bitmap.canvas, 0, place * side, side, side, x, y, size, size);
    const box = { x: x + 0.5, y: y + 0.5, width: size - 1, height: size - 1 };
    canvas.outline(box, lit ? palette.accent : palette.muted, lit ? 3 : 1);
  }

  /** @type {(node: GraphNode, value: number | undefined, lit: boolean) => boolean} Whether its value fits in it. */
  function drawCircle({ x, y }, value, lit) {
    const fill = value ? palette.fill((0.6 * value) / scale) : palette.paper;
    canvas.dot(x, y, radius, fill, lit ? palette.accent : palette.muted, lit ? 3 : 1);
    if (value === undefined || radius < 6) return false;
    for (const decimals of radius >= 20 ? [3, 2] : isOutput || hasRoomBeside ? [2] : [2, 1]) {
      const text = rough(value, decimals);
      const fitting = (10 * (2 * radius - 3)) / canvas.measure(text, { size: 10 });
      const size = Math.floor(Math.min(13, 1.7 * radius, fitting));
      if (size < SMALLEST) continue;
      canvas.text(text, x, y + 0.5, { size, colour: palette.ink });
      return true;
    }
    return false;
  }

  /**
   * The numbers are ways to write its value, if that is to stand outside it.
   * @type {(node: GraphNode, place: number, numbers: string[]) => void}
   */
  function label({ index, x, y }, place, numbers) {
    if (size < SMALLEST) return;
    const about = index === nodes ? terms.bias : (names?.[index] ?? quantities[values].meaning);
    if (!layer) {
      const { face, names } = layout.inputs;
      canvas.label([names[place]], x - radius - 5, y, { ...face, align: "right", about });
    }
    if (layer && slot >= ROOMY) {
      const name = frame.nodeName(layer, index);
      const texts = [...numbers.map((number) => `${name} = ${number}`), ...numbers, name];
      canvas.label(texts, x, y + radius + 10, { ...backed, serif: true, about, room: spacing - 8 });
      return;
    }
    if (!hasRoomBeside) return;
    canvas.label(numbers, x + radius + 3, y, {
      ...backed,
      align: "left",
      size: Math.min(size, 12),
    });
  }

  /** @type {(node: GraphNode, place: number, at: At, numbers: string[]) => void} */
  function labelOutput({ index, x, y }, place, at, numbers) {
    const { face, names: shown } = layout.outputs;
    const name = shown[place];
    const about = names?.[index] ?? quantities[values].meaning;
    if (!layout.labelsBelowOutputs) {
      const texts = [...numbers.map((number) => `${name}: ${number}`), name];
      const style = { ...face, colour: palette.ink, about };
      if (size >= SMALLEST) canvas.label(texts, x + radius + 5, y, { ...style, align: "left" });
      return;
    }
    const below = { ...backed, serif: true, slide: true };
    const named = numbers.map((number) => `${frame.nodeSymbol(layer, index)} = ${number}`);
    if (numbers.length)
      canvas.label([named[0], ...numbers], x, y + radius + 10, { ...below, about });
    else canvas.label([name], x, y + radius + 10, { ...below, serif: false, ...face, about });
    const target = frame.value(frame.shown(targets), at) ?? Number.NaN;
    if (Number.isNaN(target)) return;
    const { symbol, meaning } = quantities[targets];
    const wanted = `${symbol} = ${fixed(target, 3)}`;
    canvas.label([wanted], x, y + radius + 25, { ...below, colour: palette.muted, about: meaning });
  }

  /** @type {(node: GraphNode, at: At) => void} */
  function labelSignal({ index, x, y }, at) {
    const value = frame.value(frame.shown(signal), at);
    if (signal === null || value === undefined || spacing < 60 || size < SMALLEST) return;
    const number = fixed(value, 4);
    const texts = [`${frame.indexed(signal, index)} = ${number}`, number];
    const about = quantities[signal].meaning;
    const style = {
      serif: true,
      backing: 0.94,
      colour: palette.accent,
      size: Math.min(size, 12),
      about,
    };
    if (isOutput && slot >= ROOMY + 45) {
      if (canvas.label(texts, x, y - radius - 9, { ...style, slide: true })) return;
    }
    const kept = spacing < 150 ? [number] : texts;
    canvas.label(kept, x - radius - 5, y, { ...style, align: "right" });
  }
}
