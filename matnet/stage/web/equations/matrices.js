/** One equation with its real vectors and matrices. */

import { Dependencies } from "../drawing/dependencies.js";
/** @import {Frame} from "../player/frame.js" */
/** @import {Pointed, Spotlight} from "../pointing.js" */
/** @import {Stage} from "../stage.js" */
/** @import {At} from "../types.js" */
/** @import {CutGrid, MatrixLayout} from "./matrix-layout.js" */
import { button, el, isTouch, setText } from "../drawing/dom.js";
import { ownIndexes } from "../player/frame.js";
import { edgeOf } from "../pointing.js";
import { cellText, GAP } from "./matrix-layout.js";
import { explainedSign, explainedSymbol } from "./words.js";

export class Matrices {
  root = el("div", { class: "matrices" });
  /** @type {{element: HTMLElement, quantity: number, at: At}[]} */
  cells = [];
  #built = new Dependencies();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {(event: Event) => Pointed | null} */
    const pointed = (event) => {
      const cell = this.cells.find(({ element }) => element === event.target);
      return cell ? { quantity: cell.quantity, at: cell.at, from: "equations" } : null;
    };
    this.root.addEventListener("pointerover", (event) => stage.point(pointed(event)));
    this.root.addEventListener("pointerleave", (event) => isTouch(event) || stage.point(null));
    this.root.addEventListener("click", (event) => {
      stage.point(pointed(event));
      stage.choose(pointed(event)?.at ?? {});
    });
  }

  /** @type {(spotlight: Spotlight, layout: MatrixLayout) => void} */
  draw(spotlight, layout) {
    const { frame, line } = spotlight;
    const { palette } = this.stage;
    if (this.#built.changed(frame.step, JSON.stringify(layout))) this.#build(spotlight, layout);

    const weights = frame.scene.layers.flatMap((layer) => layer.weights);
    for (const { element, quantity: id, at } of this.cells) {
      const { array, rows, columns } = frame.scene.quantities[id];
      const value = frame.value(array, at) ?? Number.NaN;
      const isScalar = !rows && !columns;
      setText(element, cellText(value, isScalar && id !== line?.result));
      if (!this.stage.player.playing) element.title = `${value}`;
      element.classList.toggle("lit", spotlight.lights(array, at) && !isScalar);
      if (isScalar) continue;
      const isWeight = weights.includes(id) || (edgeOf(at) && frame.shown(weights[0]) === array);
      const shade =
        (0.75 * value) / (isWeight ? frame.data.scales.weights : frame.largest(array) || 1);
      element.style.background = palette.fill(shade);
      element.style.color = palette.inkOn(shade);
    }
  }

  /** @type {(spotlight: Spotlight, layout: MatrixLayout) => void} */
  #build({ frame, line }, { lines, size, cellHeight }) {
    /** @param {string} sign */
    const signed = (sign) =>
      el("span", { class: "sign" }, explainedSign(frame.scene, sign, sign.trim()));
    const last = lines.flat().at(-1);
    this.cells = [];
    const rows = lines.map((terms) =>
      terms.flatMap((term) => {
        const figure = this.#figure(frame, term.grid, cellHeight);
        figure.className = line && term === last ? "result" : "operand";
        return [...term.before.map(signed), figure, ...term.after.map(signed)];
      }),
    );
    this.root.style.fontSize = `${size}px`;
    this.root.replaceChildren(...rows.map((row) => el("div", {}, ...row)));
  }

  /** @type {(frame: Frame, grid: CutGrid, height: number) => HTMLElement} */
  #figure(frame, grid, height) {
    const { id, symbol, down, across, rows, columns } = grid;
    const open = () => this.stage.fullView.openMatrix(grid);
    let tabindex = "0";
    const cells = rows.flatMap((row) =>
      columns.map((column) => {
        if (row === null && column === null) return el("span");
        if (row === null || column === null) {
          const more = button("⋯", open, {
            class: "more",
            title: `Show all of ${symbol}`,
            tabindex,
          });
          tabindex = "-1";
          return more;
        }
        const at = { [down?.[0] ?? ""]: row, [across?.[0] ?? ""]: column };
        const element = el("span", { class: "cell" });
        this.cells.push({ element, quantity: id, at: ownIndexes(frame.scene.quantities[id], at) });
        return element;
      }),
    );
    /** @type {(indexes: (number | null)[], cell: number, gap: number) => string} */
    const tracks = (indexes, cell, gap) =>
      indexes.map((index) => `${index === null ? gap : cell}px`).join(" ");
    const table = el("div", { class: "grid" }, ...cells);
    table.style.gridTemplate = `${tracks(rows, height, GAP.height)} / ${tracks(columns, grid.cell, GAP.width)}`;
    const caption = el("figcaption", {}, explainedSymbol(frame.scene, id, symbol));
    return el("figure", { "data-symbol": symbol }, caption, table);
  }
}
