/** The right-hand panel: a picture that suits the data, the scores, and a way to try a pattern. */

/** @import {Frame} from "../player/frame.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Scene} from "../types.js" */
import { Canvas } from "../drawing/canvas.js";
import { Dependencies } from "../drawing/dependencies.js";
import { button, el, panel, setText, switcher } from "../drawing/dom.js";
import { abbreviated, short } from "../drawing/format.js";
import { Pictures } from "./pictures.js";

const MOST_NAMED_CLASSES = 6;

export class Output {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.canvas = new Canvas(stage, "What the network answers");
    this.pictures = new Pictures(this.canvas);
    this.title = el("h2");
    this.showsImages = false;
    this.which = switcher("Picture", { answers: "answers", images: "weights" }, (name) => {
      this.showsImages = name === "images";
      stage.redraw();
    });
    this.legend = el("div", { class: "legend" });
    this.table = el("div", { class: "patterns" });
    this.scores = el("span", { "data-testid": "scores" });
    this.row = el("input", { type: "number", min: "1", "aria-label": "Try pattern" });
    this.row.addEventListener("change", () => {
      if (this.row.value) this.#try({ row: Math.max(0, Math.round(+this.row.value) - 1) });
    });
    const label = el("span", {}, "Try", el("span", { class: "roomy" }, " pattern"));
    const tryRow = el("label", { class: "live", title: "Send this row forward" }, label, this.row);
    this.footer = el("footer", {}, this.scores, el("div", {}, this.which.root, tryRow));
    const body = [this.canvas.root, this.legend, this.table, this.footer];
    this.root = panel("output", [this.title], ...body);
    this.built = new Dependencies();

    this.canvas.element.addEventListener("click", (event) => {
      const chosen = this.pictures.patternAt(this.canvas.pointOf(event));
      if (chosen) this.#try(chosen);
    });
  }

  /** @param {{row: number} | {point: number[]}} pattern */
  #try(pattern) {
    if (this.stage.tell) this.stage.player.act({ do: "probe", ...pattern });
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { scene, data } = frame;
    const { table, scores, output } = data.panel;
    if (this.built.changed(scene.panel, this.stage.palette, output)) {
      this.#build(scene, output, table?.length ?? 0);
    }
    const images = this.showsImages && !!scene.panel.imageSide;
    setText(this.title, images ? "Weights as images" : scene.panel.title);
    const term = images ? "weight image" : scene.panel.term;
    if (this.title.dataset.term !== term) this.title.dataset.term = term;
    for (const [index, row] of [...this.table.children].entries()) {
      for (const [place, cell] of [...row.children].entries()) {
        setText(cell, table?.[index][place] ?? "");
      }
      row.ariaCurrent = index === data.row ? "true" : null;
    }
    this.stage.glossary.write(this.scores, scores);
    if (this.canvas.begin()) this.pictures.draw(frame, images);
  }

  /**
   * @param {Scene} scene
   * @param {number} output
   * @param {number} tableRows
   */
  #build({ panel }, output, tableRows) {
    const { palette } = this.stage;
    this.which.root.hidden = !panel.imageSide;
    this.footer.hidden = tableRows > 0;
    this.footer.classList.toggle("switched", !!panel.imageSide);
    this.row.max = `${panel.rows}`;
    const rows = Array.from({ length: tableRows }, (_, row) => {
      const tryIt = button(el("span"), () => this.#try({ row }), { title: "Try this pattern" });
      tryIt.disabled = !this.stage.tell;
      tryIt.append(el("span"), el("span"));
      return tryIt;
    });
    this.table.replaceChildren(...rows);

    /** @type {(colour: string, text: string) => Node} */
    const key = (colour, text) => el("span", {}, el("i", { style: `background: ${colour}` }), text);
    const keys = [];
    if (panel.kind === "surface" && panel.classes) {
      const named = tableRows ? [] : panel.classes.slice(0, MOST_NAMED_CLASSES);
      keys.push(...named.map((name, index) => key(palette.classFill(index), abbreviated(name))));
    } else if (panel.kind === "surface" && panel.ranges) {
      const [low, high] = panel.ranges[output].map((end) => short(end, 3));
      keys.push(`${abbreviated(panel.targets[output])}:`);
      keys.push(key(palette.fill(-1), low), key(palette.fill(1), high));
    }
    if ("test" in panel && panel.test.length)
      keys.push(
        el("span", { "data-term": "test rows" }, el("i", { class: "tested" }), "test rows"),
      );
    this.legend.replaceChildren(...keys);
  }
}
