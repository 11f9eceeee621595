/** What a "⋯" hides, in a dialog: a whole matrix, or a sum with all its terms. */

import { Dependencies } from "../drawing/dependencies.js";
/** @import {Frame} from "../player/frame.js" */
/** @import {Spotlight} from "../pointing.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Span} from "../types.js" */
/** @import {Grid} from "./matrix-layout.js" */
import { button, dialog, el } from "../drawing/dom.js";
import { fixed } from "../drawing/format.js";
import { ownIndexes, withGaps } from "../player/frame.js";

export class FullView {
  /** @type {(spotlight: Spotlight) => Node[]} */
  #write = () => [];
  #written = new Dependencies();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { root, body } = dialog("whole", "In full");
    this.root = root;
    this.body = body;
    root.addEventListener("close", () => stage.choose({ wide: 0 }));
  }

  /** @param {(spotlight: Spotlight) => Node[]} write */
  open(write) {
    const { stage } = this;
    this.#write = write;
    stage.player.pause();
    stage.point(null);
    this.root.showModal();
    stage.choose({ wide: 1 });
    stage.draw();
  }

  /** @param {Grid} grid */
  openMatrix(grid) {
    this.open(({ frame }) => [this.#table(frame, grid)]);
  }

  /** @param {Spotlight} spotlight */
  draw(spotlight) {
    if (!this.#written.changed(spotlight.frame, this.#write)) return;
    this.body.replaceChildren(...this.#write(spotlight));
  }

  /** @type {(frame: Frame, grid: Grid) => Node} */
  #table(frame, { id, symbol, down, across }) {
    const quantity = frame.scene.quantities[id];
    const [rows, columns] = [down, across].map((span) =>
      span ? withGaps(span, frame.indexes(span)) : [0],
    );
    /** @type {(span: Span | null, indexes: (number | null)[], place: number) => Node} */
    const heading = (span, indexes, place) => {
      const index = indexes[place];
      if (!span || index !== null)
        return el("th", {}, span ? `${(index ?? 0) + frame.scene.firstIndex}` : "");
      // Even in full, a very long axis comes in stretches.
      const next =
        place < indexes.length / 2
          ? (indexes[place + 1] ?? 0) - 32
          : (indexes[place - 1] ?? 0) + 33;
      const more = button("⋯", () => this.stage.choose({ [span[0]]: Math.max(next, 0) }), {
        title: "Show more",
      });
      more.disabled = !this.stage.tell;
      return el("th", {}, more);
    };
    const head = el(
      "tr",
      {},
      el("th"),
      ...columns.map((_, place) => heading(across, columns, place)),
    );
    const body = rows.map((row, place) => {
      const cells = columns.map((column) => {
        if (row === null || column === null) return el("td");
        const at = ownIndexes(quantity, { [down?.[0] ?? ""]: row, [across?.[0] ?? ""]: column });
        return el("td", {}, fixed(frame.value(quantity.array, at) ?? Number.NaN, 4));
      });
      return el("tr", {}, heading(down, rows, place), ...cells);
    });
    return el("table", {}, el("caption", {}, `${symbol}: ${quantity.meaning}`), head, ...body);
  }
}
