/** The pictures of the right-hand panel. */

/** @import {Frame} from "../player/frame.js" */
/** @import {Plane, Range, Scatter} from "../types.js" */
import { Axes } from "../drawing/axes.js";
import { Bitmap, Canvas, contains } from "../drawing/canvas.js";
import { Dependencies } from "../drawing/dependencies.js";
import { drawConfusion } from "./confusion.js";

const MARGIN = 32;

export class Pictures {
  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.bitmap = new Bitmap();
    /** The data's points and the axes never move, so they are drawn once. */
    this.overlay = new Canvas(canvas.stage, "", () => {});
    this.drawn = new Dependencies();
    /** @type {{axes: Axes, plane: Plane} | null} The picture, if patterns can be picked from it. */
    this.pickable = null;
  }

  /**
   * @param {Frame} frame
   * @param {boolean} images
   */
  draw(frame, images) {
    this.pickable = null;
    const { panel } = frame.scene;
    if (images) this.#images(frame);
    else if (panel.kind === "confusion")
      drawConfusion(this.canvas, panel.classes ?? [], frame.data.panel);
    else if (panel.kind === "scatter") this.#scatter(frame, panel);
    else this.#plane(frame, panel);
    this.canvas.element.classList.toggle("pickable", !!this.pickable);
  }

  /**
   * The training row at a point of the canvas, or else the inputs there.
   * @param {{x: number, y: number}} point
   */
  patternAt(point) {
    if (!this.pickable || !contains(this.pickable.axes.box, point)) return null;
    const { axes, plane } = this.pickable;
    const { train, kind } = plane;
    const reach = train.length > 20 ? 2.5 : 9;
    const near = train.find(
      ([x, y]) => Math.hypot(axes.x(x) - point.x, axes.y(y) - point.y) < reach,
    );
    const inputs = axes.valuesAt(point).slice(0, kind === "fit" ? 1 : 2);
    return near ? { row: near[2] } : { point: inputs.map((value) => +value.toPrecision(4)) };
  }

  /** @param {Range[]} bounds */
  #axes([across, up]) {
    const { width, height } = this.canvas;
    const side = Math.min(width - MARGIN - 8, 1.25 * (height - MARGIN - 2));
    const tall = Math.min(1.15 * side, height - MARGIN - 2);
    const box = { x: (width + MARGIN - side) / 2, y: 2, width: side, height: tall };
    return new Axes(box, across, up);
  }

  /** @type {(frame: Frame, plane: Plane) => void} */
  #plane(frame, plane) {
    const { canvas } = this;
    const { context, palette } = canvas;
    const { surface, curve } = frame.data.panel;
    const axes = this.#axes(plane.bounds);
    const { x, y, width, height } = axes.box;
    this.pickable = { axes, plane };

    if (surface) {
      const image = this.bitmap.hold(palette.image(surface.shades, surface.side, surface.classes));
      Object.assign(context, { imageSmoothingEnabled: true, globalAlpha: 0.62 });
      // Samples lie on the bounds, so the outer half of each edge pixel is outside the plane.
      context.drawImage(image, 0.5, 0.5, surface.side - 1, surface.side - 1, x, y, width, height);
      context.globalAlpha = 1;
    }
    context.drawImage(this.#points(frame, plane, axes), 0, 0, canvas.width, canvas.height);
    if (curve) {
      const last = curve.length - 1;
      const points = [...curve].map((value, i) => [x + (i * width) / last, axes.y(value)]);
      canvas.clipped(axes.box, () => canvas.line(points, palette.ink, 2.5));
    }
    const { point, probe } = frame.data;
    if (!point || (frame.data.hold ?? Infinity) < 40) return;
    if (point.length > 1) {
      canvas.dot(axes.x(point[0]), axes.y(point[1]), 11, null, palette.accent, 2.5);
      if (probe) canvas.dot(axes.x(point[0]), axes.y(point[1]), 2, palette.accent);
    } else canvas.line(axes.points([point[0], point[0]], axes.up), palette.accent, 1.5);
  }

  /** @type {(frame: Frame, plane: Plane, axes: Axes) => HTMLCanvasElement} */
  #points(frame, plane, axes) {
    const { scene, data } = frame;
    const { overlay } = this;
    const { palette, width, height } = this.canvas;
    if (
      !this.drawn.changed(plane, palette, width, height, data.panel.output, overlay.stage.sharpness)
    )
      return overlay.element;
    Object.assign(overlay, { width, height }).begin();
    const generic = !scene.layers[0].names && plane.kind === "surface";
    axes.label(overlay, generic ? [0, 1].map((node) => frame.nodeSymbol(0, node)) : plane.names);
    overlay.outline(axes.box, palette.line);
    const radius = plane.train.length > 20 ? Math.max(2, Math.min(axes.box.height / 100, 4)) : 6.5;
    for (const rows of [plane.train, plane.test]) {
      const rim = rows === plane.test ? palette.ink : palette.paper;
      for (const [x, y, , ...marks] of rows) {
        const shade = marks[data.panel.output] ?? 0.7;
        const fill = scene.panel.classes ? palette.classFill(marks[0]) : palette.fill(shade);
        overlay.dot(axes.x(x), axes.y(y), radius, fill, rim, radius / 3.5);
      }
    }
    return overlay.element;
  }

  /** @type {(frame: Frame, scatter: Scatter) => void} */
  #scatter({ scene, data }, scatter) {
    const { canvas } = this;
    const { output, answers = [] } = data.panel;
    const range = scatter.ranges[output];
    const name = scene.panel.targets[output];
    const axes = this.#axes([range, range]);
    axes.label(canvas, [`actual ${name}`, `predicted ${name}`]);
    canvas.outline(axes.box, canvas.palette.line);
    canvas.line(axes.points(range, range), canvas.palette.faint);
    canvas.clipped(axes.box, () => {
      for (const [x, y] of axes.points(scatter.actual[output], [...answers])) {
        canvas.fill({ x: x - 1.5, y: y - 1.5, width: 3, height: 3 }, canvas.palette.fill(1));
      }
    });
  }

  /** @param {Frame} frame Each first-layer node's incoming weights, in the shape of the input. */
  #images(frame) {
    const { canvas } = this;
    const { maps } = frame.data.panel;
    if (!maps) return;
    const nodes = frame.indexes(["1", 0, frame.scene.layers[1].nodes]);
    /** @param {number} across */
    const cellWith = (across) =>
      Math.min(canvas.width / across, canvas.height / Math.ceil(nodes.length / across));
    const across = nodes
      .map((_, index) => index + 1)
      .reduce((a, b) => (cellWith(b) > cellWith(a) ? b : a));
    const cell = cellWith(across);
    const image = this.bitmap.hold(canvas.palette.image(maps.layers[0], maps.side));
    canvas.context.imageSmoothingEnabled = false;
    for (const [place, node] of nodes.entries()) {
      const [x, y] = [(place % across) * cell + 9, Math.floor(place / across) * cell];
      const side = cell - 18;
      canvas.context.drawImage(image, 0, place * maps.side, maps.side, maps.side, x, y, side, side);
      canvas.label([frame.nodeName(1, node)], x + side / 2, y + side + 8, { serif: true });
    }
  }
}
