/** The weights panel: heatmaps of the matrices and their changes, and pointing at their cells. */

/** @import {Point} from "../drawing/canvas.js" */
/** @import {Frame} from "../player/frame.js" */
/** @import {Heatmap} from "./layout.js" */
/** @import {Pointed, Spotlight} from "../pointing.js" */
/** @import {Stage} from "../stage.js" */
import { Bitmap, Canvas, contains } from "../drawing/canvas.js";
import { Dependencies } from "../drawing/dependencies.js";
import { el, panel, setText, switcher } from "../drawing/dom.js";
import { short, twoDigits } from "../drawing/format.js";
import { cellAt, cellBox, drawHeatmap } from "./heatmap.js";
import { LEGEND, layOutHeatmaps } from "./layout.js";

/** @type {Record<string, ("weights" | "changes")[]>} */
const KINDS = { both: ["weights", "changes"], weights: ["weights"], changes: ["changes"] };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Heatmaps {
  kinds = KINDS.both;
  maps = /** @type {Heatmap[]} */ ([]);
  bitmaps = /** @type {Bitmap[]} */ ([]);
  /** @type {boolean[]} Whether each map has its numbers in its cells. */
  printed = [];
  cursor = { map: 0, row: 0, column: 0 };
  contents = new Dependencies();
  laidOut = new Dependencies();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const label = "Heatmaps of the weights. Arrow keys move between cells, and Enter edits one.";
    this.canvas = new Canvas(stage, label);
    const titles = { both: "both", weights: "weights", changes: "changes" };
    this.which = switcher("Matrices to show", titles, (name) => {
      this.kinds = KINDS[name];
      stage.redraw();
    });
    this.root = panel(
      "weights",
      [el("h2", { "data-term": "heatmap" }, "Weights"), this.which.root],
      this.canvas.root,
    );

    const { element } = this.canvas;
    element.tabIndex = 0;
    this.canvas.find = (point) => this.#pointedAt(point);
    // A tap on the tip's button takes the focus, and needs what is pointed at.
    element.addEventListener("blur", () => stage.tip.isTapped || stage.point(null));
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Point} point */
  #pointedAt(point) {
    const index = this.maps.findIndex(({ box }) => contains(box, point));
    if (index < 0) return null;
    const { box, shape } = this.maps[index];
    const row = Math.floor(((point.y - box.y) / box.height) * shape[0]);
    const column = Math.floor(((point.x - box.x) / box.width) * shape[1]);
    this.cursor = { map: index, row, column };
    return this.#atCursor();
  }

  /** @returns {Pointed | null} */
  #atCursor() {
    const { map, row, column } = this.cursor;
    const { frame } = this.stage.player;
    if (!frame || !this.maps[map]) return null;
    const { parts, layer } = this.maps[map];
    const at = cellAt(this.maps[map], row, column);
    if (frame.isAbsent(layer, at)) return null;
    const shown = frame.shown(parts[0]) ? parts : frame.scene.layers[layer].weights;
    return { quantity: frame.partAt(shown, at), at, from: "weights" };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const move = ARROWS[event.key];
    if (!this.maps.length || !(move || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    let { map, row, column } = this.cursor;
    [row, column] = [row + (move?.[0] ?? 0), column + (move?.[1] ?? 0)];
    if (row >= this.maps[map].shape[0] && map + 1 < this.maps.length) [map, row] = [map + 1, 0];
    if (row < 0 && map > 0) [map, row] = [map - 1, Infinity];
    const [rows, columns] = this.maps[map].shape;
    row = Math.max(0, Math.min(row, rows - 1));
    column = Math.max(0, Math.min(column, columns - 1));
    this.cursor = { map, row, column };
    const { left, top } = this.canvas.element.getBoundingClientRect();
    const { x, y } = cellBox(this.maps[map], row, column);
    const place = { clientX: left + x, clientY: top + y + 8 };
    this.stage.point(this.#atCursor(), place);
    if (!move) this.stage.pick(this.#atCursor(), place, false);
  }

  /** @param {Spotlight} spotlight */
  draw(spotlight) {
    const { canvas } = this;
    const { frame } = spotlight;
    if (!canvas.begin()) return;
    const { width, height, palette } = canvas;
    if (this.contents.changed(frame.scene, this.kinds)) this.cursor = { map: 0, row: 0, column: 0 };
    if (this.laidOut.changed(frame.scene, this.kinds, width, height, palette)) {
      // A network that only runs forward has no changes.
      const learns = frame.scene.layers[1].changes.length > 0;
      this.maps = layOutHeatmaps(frame, canvas, learns ? this.kinds : KINDS.weights);
      this.which.root.hidden = !learns;
      setText(this.which.buttons.changes, frame.scene.kinds.changes);
    }
    for (const [index, map] of this.maps.entries()) {
      this.bitmaps[index] ??= new Bitmap();
      this.printed[index] = drawHeatmap(canvas, spotlight, map, this.bitmaps[index]);
    }
    this.#drawLegend(frame);
  }

  /** @param {Frame} frame The numbers around the cursor, where the heatmap cannot print them. */
  magnified(frame) {
    const { row, column } = this.cursor;
    const map = this.maps[this.cursor.map];
    const array = map && frame.shown(map.parts[0]);
    if (!array || this.printed[this.cursor.map]) return [];
    const { palette } = this.stage;
    const [rows, columns] = [row, column].map((middle, side) => {
      const first = Math.max(0, Math.min(middle - 2, map.shape[side] - 5));
      return Array.from({ length: Math.min(map.shape[side], 5) }, (_, index) => first + index);
    });
    /** @type {(down: number, across: number) => Node} */
    const cell = (down, across) => {
      const at = cellAt(map, down, across);
      const value = frame.isAbsent(map.layer, at) ? undefined : frame.value(array, at);
      if (value === undefined) return el("td");
      const shade = value / frame.data.scales[map.kind];
      const style = `background: ${palette.fill(shade)}; color: ${palette.inkOn(shade)}`;
      return el(
        "td",
        { style, class: down === row && across === column ? "lit" : "" },
        twoDigits(value),
      );
    };
    const body = rows.map((down) => el("tr", {}, ...columns.map((across) => cell(down, across))));
    return [el("table", {}, ...body)];
  }

  /** @param {Frame} frame */
  #drawLegend(frame) {
    const { canvas } = this;
    const kinds = [...new Set(this.maps.map((map) => map.kind))];
    const share = canvas.width / kinds.length;
    const y = canvas.height - LEGEND + 3;
    for (const [index, kind] of kinds.entries()) {
      if (!this.maps.some((map) => map.kind === kind && frame.shown(map.parts[0]))) continue;
      const width = Math.min(share - 16, 240);
      const x = index * share + (share - width) / 2;
      const gradient = canvas.context.createLinearGradient(x, 0, x + width, 0);
      for (const shade of [-1, 0, 1])
        gradient.addColorStop((shade + 1) / 2, canvas.palette.fill(shade));
      canvas.context.fillStyle = gradient;
      canvas.context.fillRect(x, y, width, 8);
      const scale = frame.data.scales[kind];
      const word = frame.scene.kinds[kind];
      const about = `The colours of the ${word}, from ${short(-scale)} to ${short(scale)}.`;
      const style = { size: 11, about };
      const ends = canvas.measure(`${short(-scale)} ${short(-scale)}   ${word}`, style) < width;
      if (ends) {
        canvas.label([short(-scale)], x, y + 16, { ...style, align: "left" });
        canvas.label([short(scale)], x + width, y + 16, { ...style, align: "right" });
      }
      const texts = ends ? [word] : [`${word} ±${short(scale)}`, `±${short(scale)}`];
      canvas.label(texts, x + width / 2, y + 16, { ...style, room: share - 4 });
    }
  }
}
