/** The loss by epoch. Dragging along it goes to any moment of the run. */

/** @import {Frame} from "../player/frame.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Overview, Range} from "../types.js" */
import { Axes, roundUp, ticks } from "../drawing/axes.js";
import { Canvas } from "../drawing/canvas.js";
import { el, panel, setText, switcher } from "../drawing/dom.js";
import { short, twoDigits, whole } from "../drawing/format.js";

export class Curve {
  axes = /** @type {Axes | null} */ (null);
  logarithmic = false;
  dragging = false;
  lastEpoch = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.canvas = new Canvas(stage, "Epoch");
    this.loss = el("h2", { "data-term": "loss curve" });
    const scale = switcher("Scale", { linear: "linear", log: "log" }, (name) => {
      this.logarithmic = name === "log";
      stage.redraw();
    });
    this.legend = el(
      "span",
      { class: "legend" },
      el("span", { "data-term": "loss" }, el("i", { class: "train" }), "training"),
      el("span", { "data-term": "test loss" }, el("i", { class: "test" }), "test"),
    );
    const hint = el("small", { class: "hint" }, "Drag to go to any moment");
    this.root = panel("curve", [this.loss, this.legend, hint, scale.root], this.canvas.root);

    const { element } = this.canvas;
    Object.assign(element, { role: "slider", tabIndex: 0, ariaValueMin: "0" });
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      this.dragging = true;
      this.#drag(event);
    });
    element.addEventListener("pointermove", (event) => this.dragging && this.#drag(event));
    element.addEventListener("lostpointercapture", () => {
      this.dragging = false;
      stage.redraw();
    });
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.axes) return;
    const [epoch] = this.axes.valuesAt(this.canvas.pointOf(event));
    this.#seek(Math.min(epoch, this.axes.across[1]));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const now = this.stage.player.frame?.data.epoch ?? 0;
    const step = Math.ceil(this.lastEpoch / 50) || 1;
    /** @type {Record<string, number>} */
    const goals = { ArrowLeft: now - step, ArrowRight: now + step, Home: 0, End: this.lastEpoch };
    if (!(event.key in goals)) return;
    event.preventDefault();
    event.stopPropagation();
    this.#seek(goals[event.key]);
  }

  /** @param {number} epoch */
  #seek(epoch) {
    this.stage.player.act({ do: "seek", epoch: Math.max(0, Math.round(epoch)) });
  }

  /**
   * @param {Frame} frame
   * @param {Overview} run
   */
  draw({ data, scene }, { curve, marks }) {
    const { canvas } = this;
    const { palette } = canvas;
    const hasTest = !Number.isNaN(curve[2] ?? Number.NaN);
    setText(this.loss, scene.loss);
    this.legend.hidden = !hasTest;
    if (!canvas.begin()) return;

    const { playing } = this.stage.player;
    this.lastEpoch = Math.max(curve[curve.length - 3] ?? 0, data.epoch);
    canvas.element.ariaValueNow = `${data.epoch}`;
    canvas.element.ariaValueMax = `${this.lastEpoch}`;
    const box = { x: 46, y: 6, width: canvas.width - 62, height: canvas.height - 24 };
    // Round ends keep the axes from shifting with every frame. A drag holds them still.
    const held = this.dragging && this.axes?.across[1];
    const right = held || roundUp(Math.max(this.lastEpoch, data.time, 10));
    const axes = new Axes(box, [0, right], this.#range(curve, data.loss));
    this.axes = axes;
    this.#drawAxes(axes);

    // A run opened from a checkpoint does not know the epochs before it.
    const gap = Math.max(1, this.lastEpoch / 20);
    const known = curve.findLast((epoch, i) => i % 3 === 0 && epoch <= data.time) ?? 0;
    /** @param {number} loss */
    const y = (loss) => axes.y(this.logarithmic ? Math.max(Math.log10(loss), axes.up[0]) : loss);
    canvas.clipped({ ...box, y: 0, height: canvas.height }, () => {
      for (const column of hasTest ? [2, 1] : [1]) {
        /** @type {number[][][]} */
        const [past, future] = [[], []];
        for (let i = 0; i < curve.length; i += 3) {
          const afterGap = curve[i] - curve[i - 3] > gap;
          const point = [axes.x(curve[i]), y(curve[i + column]), +afterGap];
          if (curve[i] <= data.time) past.push(point);
          if (curve[i] >= data.time && !playing) future.push(point);
        }
        if (column === 1)
          past.push([axes.x(data.lossTime), y(data.loss), +(data.lossTime - known > gap)]);
        if (future.length) canvas.line([...past.slice(-1), ...future], palette.faint);
        // Several hairlines are far quicker to draw than one thick line of a thousand points.
        for (const shift of [-0.4, 0.4]) {
          canvas.context.translate(0, shift);
          canvas.line(past, column === 1 ? palette.ink : palette.classFill(2));
          canvas.context.translate(0, -shift);
        }
      }
    });
    for (const x of marks.map((mark) => axes.x(mark))) {
      canvas.line(
        [
          [x - 2.5, 1.5],
          [x, 5.5],
          [x + 2.5, 1.5],
          [x - 2.5, 1.5],
        ],
        palette.classFill(0),
        2.5,
      );
    }
    const now = [0, box.y + box.height].map((end) => [axes.x(data.time), end]);
    canvas.line(now, palette.accent, 1.5);
    canvas.dot(axes.x(data.lossTime), y(data.loss), 4.5, palette.accent);
  }

  /**
   * @param {Float64Array} curve
   * @param {number} loss
   * @returns {Range}
   */
  #range(curve, loss) {
    let [low, high] = [loss || 1, loss];
    for (const [index, value] of curve.entries()) {
      if (index % 3 && value > 0 && value < Infinity) {
        [low, high] = [Math.min(low, value), Math.max(high, value)];
      }
    }
    if (!this.logarithmic) return [0, Math.min(roundUp(high || 1), Number.MAX_VALUE)];
    const top = Math.ceil(Math.log10(high || 1));
    return [Math.min(Math.floor(Math.log10(low)), top - 1), top];
  }

  /** @param {Axes} axes */
  #drawAxes(axes) {
    const { canvas } = this;
    const { x, y, width, height } = axes.box;
    for (const tick of ticks(
      axes.up,
      Math.max(2, height / (height > 90 ? 30 : 15)),
      this.logarithmic ? 1 : 0,
    )) {
      const level = Math.round(axes.y(tick));
      canvas.fill({ x, y: level, width, height: 1 }, canvas.palette.line);
      const value = this.logarithmic ? 10 ** tick : tick;
      canvas.label([short(value), twoDigits(value)], x - 6, level, { size: 11, align: "right" });
    }
    for (const tick of ticks(axes.across, width / 80, 1)) {
      const text = tick ? whole(tick) : "epoch 0";
      canvas.label([text], axes.x(tick), y + height + 12, { size: 11, slide: true });
    }
  }
}
