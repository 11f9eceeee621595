/** A canvas that fills its box, and the few things that every panel draws on one. */

import { Dependencies } from "./dependencies.js";
/** @import {Pointed} from "../pointing.js" */
/** @import {Stage} from "../stage.js" */
import { el, isTouch } from "./dom.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 *
 * @typedef {object} TextStyle
 * @property {number} [size]
 * @property {string} [colour]
 * @property {CanvasTextAlign} [align]
 * @property {boolean} [serif]
 * @property {boolean} [bold]
 * @property {number} [backing] For text over lines: the opacity of a patch behind it.
 * @property {number} [turn] In radians.
 * @property {string} [about] What pointing at the text tells.
 *
 * @typedef {object} Placing
 * @property {number} [room] The most width that the text may take.
 * @property {boolean} [slide] Whether it may move a little to stay on the canvas.
 *
 * @typedef {{box: Box, about: string, act?: () => void}} Spot A place that explains itself.
 */

export class Canvas {
  width = 0;
  height = 0;
  font = "";
  /** @type {Box[]} Where no label may go. */
  taken = [];
  /** @type {Spot[]} */
  spots = [];
  /** @type {(point: Point) => Pointed | null} Says what lies at a point, to light or pick. */
  find = () => null;
  #placed = new Dependencies();

  /**
   * @param {Stage} stage
   * @param {string} label
   */
  constructor(stage, label, resized = () => stage.redraw()) {
    this.stage = stage;
    this.element = el("canvas", { role: "img", "aria-label": label });
    this.root = el("div", { class: "canvas" }, this.element);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d"));
    new ResizeObserver(() => this.#measureRoom() && resized()).observe(this.root);
    this.#followPointer();
  }

  /** Says whether the room has changed. A canvas that is hidden keeps its size. */
  #measureRoom() {
    const { clientWidth: width, clientHeight: height } = this.root;
    const isNew = width > 0 && (width !== this.width || height !== this.height);
    if (isNew) Object.assign(this, { width, height });
    return isNew;
  }

  get palette() {
    return this.stage.palette;
  }

  /** Clear the canvas, and say whether it has any room to draw in. */
  begin() {
    const { element, context } = this;
    const { sharpness, arrangement } = this.stage;
    if (this.#placed.changed(arrangement.boxes)) this.#measureRoom();
    const [width, height] = [this.width, this.height].map((x) => Math.round(x * sharpness));
    if (element.width !== width || element.height !== height) {
      Object.assign(element, { width, height });
      Object.assign(element.style, { width: `${this.width}px`, height: `${this.height}px` });
      this.font = "";
    }
    context.setTransform(sharpness, 0, 0, sharpness, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.textBaseline = "middle";
    [this.taken, this.spots] = [[], []];
    return this.width > 40 && this.height > 20;
  }

  #followPointer() {
    const { element, stage } = this;
    /** @param {MouseEvent} event */
    const look = (event) => {
      const point = this.pointOf(event);
      const spot = this.spots.find(({ box }) => contains(box, point));
      const pointed = spot ? null : this.find(point);
      element.style.cursor = pointed || spot?.act ? "pointer" : "";
      stage.point(pointed, event);
      if (spot) stage.tip.explain(spot.about, event);
      else if (!pointed) stage.tip.hide();
      return { spot, pointed };
    };
    element.addEventListener("pointermove", (event) => isTouch(event) || look(event));
    element.addEventListener("pointerleave", (event) => isTouch(event) || stage.point(null));
    element.addEventListener("click", (event) => {
      const { spot, pointed } = look(event);
      if (spot) spot.act?.();
      else stage.pick(pointed, event, stage.tip.isTapped);
    });
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @type {(text: string, style: TextStyle) => number} */
  measure(text, style) {
    return this.palette.ruler.width(text, style);
  }

  /**
   * Write the first of these texts that fits, whole and clear of every label before it.
   * @type {(texts: string[], x: number, y: number, style?: TextStyle & Placing) => boolean}
   */
  label(texts, x, y, style = {}) {
    for (const text of texts) {
      const box = this.#boxOf(text, x, y, style);
      const shift = style.slide ? Math.max(-box.x, Math.min(0, this.width - box.x - box.width)) : 0;
      const drop = style.slide ? Math.max(-box.y, 0) : 0;
      box.x += shift;
      box.y += drop;
      const [right, bottom] = [box.x + box.width, box.y + box.height];
      const isInside =
        box.x >= 0 && box.y >= 0 && right <= this.width + 0.01 && bottom <= this.height;
      const isShort = this.measure(text, style) <= (style.room ?? Infinity);
      if (!isInside || !isShort || this.taken.some((other) => touches(box, other))) continue;
      this.taken.push({ ...box, x: box.x - 2, width: box.width + 4 });
      this.text(text, x + shift, y + drop, style);
      return true;
    }
    return false;
  }

  /** @type {(text: string, x: number, y: number, style: TextStyle) => Box} Level or upright. */
  #boxOf(text, x, y, style) {
    const { width, above, below } = this.palette.ruler.extent(text, style);
    const height = above + below;
    if (style.turn) return { x: x - above, y: y - width / 2, width: height, height: width };
    const before = style.align === "left" ? 0 : style.align === "right" ? width : width / 2;
    return { x: x - before, y: y - above, width, height };
  }

  /**
   * Write a text where the caller knows that it fits.
   * @type {(text: string, x: number, y: number, style?: TextStyle) => void}
   */
  text(text, x, y, style = {}) {
    const { context, palette } = this;
    const font = palette.ruler.font(style);
    if (font !== this.font) context.font = this.font = font;
    context.textAlign = style.align ?? "center";
    if (style.about) this.spots.push({ box: this.#boxOf(text, x, y, style), about: style.about });
    if (style.backing) {
      const box = this.#boxOf(text, x, y, style);
      context.globalAlpha = style.backing;
      this.fill({ ...box, x: box.x - 2, width: box.width + 4 }, palette.paper);
      context.globalAlpha = 1;
    }
    context.fillStyle = style.colour ?? palette.muted;
    if (!style.turn) return context.fillText(text, x, y);
    context.save();
    context.translate(x, y);
    context.rotate(style.turn);
    context.fillText(text, 0, 0);
    context.restore();
  }

  /**
   * @param {number[][]} points x, y, and 1 if the line has a gap before it.
   * @param {string} colour
   */
  line(points, colour, width = 1) {
    this.context.beginPath();
    for (const [x, y, afterGap] of points) this.context[afterGap ? "moveTo" : "lineTo"](x, y);
    this.stroke(colour, width);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {string | null} fill
   * @param {string} [outline]
   */
  dot(x, y, radius, fill, outline, width = 1) {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (outline) this.stroke(outline, width);
  }

  /**
   * @param {Box} box
   * @param {string} colour
   */
  fill({ x, y, width, height }, colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  /**
   * @param {Box} box
   * @param {string} colour
   */
  outline({ x, y, width, height }, colour, lineWidth = 1) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth });
    this.context.strokeRect(x, y, width, height);
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  stroke(colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /**
   * @param {Box} box
   * @param {() => void} draw
   */
  clipped({ x, y, width, height }, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    this.context.clip();
    draw();
    this.context.restore();
    this.font = "";
  }
}

/** An image that can be drawn at any size. */
export class Bitmap {
  canvas = el("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  /** @param {ImageData} image */
  hold(image) {
    const { width, height } = image;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.context.putImageData(image, 0, 0);
    return this.canvas;
  }
}

/** @type {(box: Box, point: Point) => boolean} */
export const contains = (box, { x, y }) =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/** @type {(a: Box, b: Box) => boolean} */
const touches = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
