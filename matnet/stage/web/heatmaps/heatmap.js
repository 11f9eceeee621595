/** Draws one matrix as a heatmap: its title, its names and its cells. */

/** @import {Box, Canvas, Bitmap, TextStyle} from "../drawing/canvas.js" */
/** @import {Frame} from "../player/frame.js" */
/** @import {Heatmap} from "./layout.js" */
/** @import {Spotlight} from "../pointing.js" */
/** @import {Printing} from "./numbers.js" */
import { magnitude, short, whole } from "../drawing/format.js";
import { SMALLEST } from "../drawing/ruler.js";
import { isLegible, SLANT, UNSLANTED } from "./layout.js";
import { printing } from "./numbers.js";

/** @type {(map: Heatmap, row: number, column: number) => Box} */
export function cellBox({ box, shape, gaps }, row, column) {
  const [width, height] = [box.width / shape[1], box.height / shape[0]];
  const y = box.y + row * height + (row === shape[0] - 1 ? gaps[0] : 0);
  const x = box.x + column * width + (column === shape[1] - 1 ? gaps[1] : 0);
  return { x, y, width, height };
}

/** @type {(map: Heatmap, row: number, column: number) => import("../types.js").At} */
export const cellAt = ({ axes }, row, column) => ({ [axes[0]]: row, [axes[1]]: column });

/** @type {(canvas: Canvas, spotlight: Spotlight, map: Heatmap, bitmap: Bitmap) => boolean} Whether it has numbers. */
export function drawHeatmap(canvas, spotlight, map, bitmap) {
  const { frame } = spotlight;
  const [array, cell] = [frame.shown(map.parts[0]) ?? "", cellBox(map, 0, 0)];
  const values = isLegible(cell) && !frame.data.pictures[array] && frame.arrays.get(array)?.values;
  const wanted = values
    ? printing(canvas.palette.ruler, values, cell, map.kind === "changes")
    : null;
  const printed = drawTitle(canvas, frame, map, wanted) ? wanted : null;
  drawNames(canvas, frame, map);
  drawCells(canvas, frame, map, bitmap, printed);
  if (map.kind === "changes" && array && !printed && !frame.data.pictures[array]) {
    drawMagnitude(canvas, map, frame.largest(array));
  }
  for (const at of spotlight.edges.values()) {
    const [row, column] = map.axes.map((axis) => at[axis]);
    if (row === undefined || column === undefined || spotlight.frame.isAbsent(map.layer, at))
      continue;
    light(canvas, cellBox(map, row, column));
  }
  return !!printed;
}

/** @type {(canvas: Canvas, cell: Box) => void} */
function light(canvas, cell) {
  const [width, height] = [Math.max(cell.width - 1, 3), Math.max(cell.height - 1, 3)];
  canvas.outline({ ...cell, width, height }, canvas.palette.accent, 2.5);
}

/**
 * Returns whether the cells can be printed so: a factor has to stand in the title.
 * @type {(canvas: Canvas, frame: Frame, map: Heatmap, printed: Printing | null) => boolean}
 */
function drawTitle(canvas, frame, map, printed) {
  const { box, shape, parts, kind, rowLabels, titleY } = map;
  const { quantities } = frame.scene;
  const { accent, ink, muted } = canvas.palette;
  const array = frame.shown(parts[0]);
  const isNew = frame.step.lines.some((line) => quantities[line.result].array === array);
  const symbols = parts.map((id) => quantities[id].symbol);
  const hasFactor = !!printed && printed.factor !== 1;
  let [remark, about] = ["", ""];
  if (hasFactor) {
    remark = `× ${short(printed.factor)}`;
    about = `Multiply each number below by ${short(printed.factor)}.`;
  } else if (Math.max(...shape) > 20 && kind === "weights") {
    [remark, about] = [shape.map(whole).join(" × "), "Rows × columns."];
  }

  const room = box.width + rowLabels + 4;
  /** @type {TextStyle} */
  const style = {
    ...{ serif: true, bold: !!array, size: room > 110 ? 15 : room > 70 ? 12 : 10, align: "left" },
    colour: isNew ? accent : array ? ink : muted,
    about: quantities[parts[0]].meaning,
  };
  const fitsAll = canvas.measure(`${symbols.join(", ")} ${remark}`, style) <= room;
  canvas.label([fitsAll ? symbols.join(", ") : symbols[0]], box.x - rowLabels, titleY, {
    ...style,
    room,
    slide: true,
  });
  /** @type {TextStyle} */
  const aside = { size: 11, colour: kind === "changes" ? ink : muted, align: "right", about };
  const isSaid = !!remark && canvas.label([remark], box.x + box.width, titleY, { ...aside, room });
  return isSaid || !hasFactor;
}

/**
 * All changes share one scale, on which a layer that hardly learns is blank. This tells them apart.
 * @type {(canvas: Canvas, map: Heatmap, largest: number) => void}
 */
function drawMagnitude(canvas, { box, titleY }, largest) {
  const [texts, right] = [[`±${magnitude(largest)}`], box.x + box.width];
  /** @type {TextStyle} */
  const style = { size: 11, colour: canvas.palette.ink, align: "right" };
  const about = "The size of the largest of these.";
  if (canvas.label(texts, right, titleY, { ...style, about, room: box.width })) return;
  canvas.label(texts, right - 2, box.y + box.height - 7, {
    ...style,
    backing: 0.8,
    room: box.width,
  });
}

/** @type {(canvas: Canvas, frame: Frame, map: Heatmap) => void} */
function drawNames(canvas, frame, map) {
  const { box, axes, names, rowLabels, columnLabels } = map;
  const cell = cellBox(map, 0, 0);
  const size = canvas.palette.ruler.sizeForRows(names[0].texts, names[0], cell.height - 0.1);
  for (const [row, name] of rowLabels && size >= SMALLEST ? names[0].texts.entries() : []) {
    const middle = cellBox(map, row, 0).y + cell.height / 2;
    const about = frame.scene.layers[axes[0]].names?.[row];
    canvas.label([name], box.x - 5, middle, { size, serif: names[0].serif, align: "right", about });
  }
  const { texts, serif } = names[1];
  for (const [column, name] of columnLabels ? texts.entries() : []) {
    const middle = cellBox(map, 0, column).x + cell.width / 2;
    const about = frame.scene.layers[axes[1]].names?.[column];
    if (columnLabels === UNSLANTED)
      canvas.label([name], middle, box.y - 8, { serif, size: 11, about });
    else canvas.text(name, middle - 3, box.y - 6, { serif, size: 11, align: "left", turn: -SLANT });
  }
}

/** @type {(canvas: Canvas, frame: Frame, map: Heatmap, bitmap: Bitmap, printed: Printing | null) => void} */
function drawCells(canvas, frame, map, bitmap, printed) {
  const { context, palette } = canvas;
  const { box, shape, axes, kind } = map;
  const [width, height] = [box.width + map.gaps[1], box.height + map.gaps[0]];
  const array = frame.shown(map.parts[0]);
  const picture = frame.data.pictures[array ?? ""];
  if (!array) {
    context.setLineDash([3, 3]);
    canvas.outline({ ...box, width, height }, palette.line);
    context.setLineDash([]);
  } else if (picture) {
    context.save();
    context.imageSmoothingEnabled = false;
    // A picture has a row per receiving node, and a notation may want it the other way up.
    if (axes[0] > axes[1]) context.transform(width, 0, 0, height, box.x, box.y);
    else context.transform(0, height, width, 0, box.x, box.y);
    context.drawImage(bitmap.hold(palette.image(picture.shades, picture.columns)), 0, 0, 1, 1);
    context.restore();
  } else {
    for (let row = 0; row < shape[0]; row++) {
      for (let column = 0; column < shape[1]; column++) {
        const at = cellAt(map, row, column);
        if (frame.isAbsent(map.layer, at)) continue;
        const [cell, value] = [cellBox(map, row, column), frame.value(array, at) ?? 0];
        drawCell(canvas, cell, value, frame.data.scales[kind], printed);
      }
    }
  }
}

/** @type {(canvas: Canvas, cell: Box, value: number, scale: number, printed: Printing | null) => void} */
function drawCell(canvas, cell, value, scale, printed) {
  const shade = value / scale;
  const side = Math.min(cell.width, cell.height);
  const seam = side > 20 ? 2 : side > 6 ? 1 : 0;
  const [x, y] = [Math.round(cell.x), Math.round(cell.y)];
  const width = Math.round(cell.x + cell.width) - x - seam;
  const height = Math.round(cell.y + cell.height) - y - seam;
  canvas.fill({ x, y, width, height }, canvas.palette.fill(shade));
  if (!printed) return;
  const style = { size: printed.size, colour: canvas.palette.inkOn(shade) };
  canvas.text(printed.write(value), x + width / 2, y + height / 2 + 0.5, style);
}
