/** A pad to draw on. After each stroke, Python sends the drawing forward through the network. */

/** @import {Stage} from "../stage.js" */
import { button, el } from "../drawing/dom.js";

/** As in the stylesheet. */
const SIDE = 168;
/** More would not fit in a request. */
const MOST_POINTS = 600;

export class Pad {
  /** @type {number[][]} Each is x, y, x, y and so on. */
  #strokes = [];

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const size = `${2 * SIDE}`;
    this.canvas = el("canvas", {
      width: size,
      height: size,
      role: "img",
      "aria-label": "Draw here",
    });
    const clear = button("Clear", () => this.#clear());
    const close = button("Close", () => this.root.hidePopover());
    const controls = el("div", { class: "links" }, clear, el("small", {}, "Draw above"), close);
    this.root = el("form", { class: "pad", popover: "auto" }, this.canvas, controls);

    this.canvas.addEventListener("pointerdown", (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      this.#strokes.push([]);
      this.#extend(event);
    });
    this.canvas.addEventListener("pointermove", (event) => {
      if (this.canvas.hasPointerCapture(event.pointerId)) this.#extend(event);
    });
    this.canvas.addEventListener("lostpointercapture", () => {
      const strokes = this.#strokes.filter(({ length }) => length).map((stroke) => [...stroke]);
      stage.player.act({ do: "probe", strokes });
    });
  }

  /** @param {Element} example It opens beside this one's panel, or below it, and so hides neither. */
  open(example) {
    const { right, left, top, bottom } = (
      example.closest(".panel") ?? example
    ).getBoundingClientRect();
    const [width, height] = [SIDE + 30, SIDE + 56];
    const [x, y] = right + width < innerWidth ? [right + 4, top] : [left, bottom + 4];
    Object.assign(this.root.style, {
      left: `${x}px`,
      top: `${Math.min(y, innerHeight - height)}px`,
    });
    this.stage.player.pause();
    this.#clear();
    this.root.showPopover();
  }

  #clear() {
    this.#strokes = [];
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #extend({ offsetX, offsetY }) {
    const stroke = this.#strokes[this.#strokes.length - 1];
    const [x, y] = [offsetX, offsetY].map((each) => Math.round(Math.max(0, Math.min(each, SIDE))));
    const [lastX = Infinity, lastY = Infinity] = stroke.slice(-2);
    if (Math.hypot(x - lastX, y - lastY) < 4 || this.#strokes.flat().length >= 2 * MOST_POINTS)
      return;
    stroke.push(x, y);
    this.#draw();
  }

  #draw() {
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    context.setTransform(2, 0, 0, 2, 0, 0);
    context.clearRect(0, 0, SIDE, SIDE);
    const pen = { lineWidth: 14, lineCap: "round", lineJoin: "round" };
    Object.assign(context, pen, { strokeStyle: this.stage.palette.ink });
    context.beginPath();
    for (const stroke of this.#strokes) {
      context.moveTo(stroke[0], stroke[1] + 0.1);
      for (let i = 0; i < stroke.length; i += 2) context.lineTo(stroke[i], stroke[i + 1]);
    }
    context.stroke();
  }
}
