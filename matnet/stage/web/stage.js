/** The stage: its panels, and what they share. It draws what frames say, and computes nothing. */

import { Editor } from "./controls/editor.js";
import { LessonBar } from "./controls/lesson.js";
import { Status } from "./controls/status.js";
import { Toolbar } from "./controls/toolbar.js";
import { Transcript } from "./controls/transcript.js";
import { el } from "./drawing/dom.js";
import { Palette } from "./drawing/palette.js";
/** @import {Place} from "./guide/tip.js" */
/** @import {Frame} from "./player/frame.js" */
/** @import {Pointed} from "./pointing.js" */
/** @import {Action, At, Controls, Overview, Source, View} from "./types.js" */
import { Algorithms } from "./equations/algorithms.js";
import { Equations } from "./equations/equations.js";
import { FullView } from "./equations/full-view.js";
import { Graph } from "./graph/graph.js";
import { Glossary } from "./guide/glossary.js";
import { Help } from "./guide/help.js";
import { reading } from "./guide/reading.js";
import { Tip } from "./guide/tip.js";
import { Tour } from "./guide/tour.js";
import { Heatmaps } from "./heatmaps/heatmaps.js";
import { Arrangement } from "./panels/arrangement.js";
import { Player } from "./player/player.js";
import { Curve } from "./plots/curve.js";
import { Output } from "./plots/output.js";
import { edgeOf, Spotlight } from "./pointing.js";

export class Stage {
  pointed = /** @type {Pointed | null} */ (null);
  chosenLine = 0;
  #palette = /** @type {Palette | null} */ (null);
  #scheduled = 0;
  #sharpness = 0;
  #closing = new AbortController();

  /**
   * @param {Controls} controls
   * @param {Source} source
   * @param {((event: string, value: unknown) => void) | null} tell
   *   Sends an event to the host. Without one, the controls that change a run are hidden.
   */
  constructor(controls, source, tell) {
    this.tell = tell;
    this.colours = controls.colours;
    this.player = new Player(source);

    this.glossary = new Glossary(controls.terms);
    this.tip = new Tip(this);
    this.tour = new Tour(this);
    this.help = new Help(this, controls);
    this.toolbar = new Toolbar(this, controls);
    this.transcript = new Transcript(this);
    this.lesson = new LessonBar(this);
    this.graph = new Graph(this);
    this.heatmaps = new Heatmaps(this);
    this.output = new Output(this);
    this.equations = new Equations(this, controls);
    this.algorithms = new Algorithms();
    this.curve = new Curve(this);
    this.editor = new Editor(this);
    this.fullView = new FullView(this);
    this.arrangement = new Arrangement(this, {
      network: this.graph.root,
      weights: this.heatmaps.root,
      output: this.output.root,
      equations: this.equations.root,
      algorithms: this.algorithms.root,
      curve: this.curve.root,
    });
    this.status = new Status(this);
    this.root = el(
      "div",
      { class: tell ? "stage waiting" : "stage waiting recorded", "data-testid": "stage" },
      this.lesson.root,
      this.tour.root,
      el("div", { class: "top" }, this.toolbar.root, this.status.root),
      this.arrangement.root,
      ...[this.editor, this.graph.example.pad, this.tip].map((popover) => popover.root),
      ...[this.transcript, this.fullView, this.help].map((dialog) => dialog.root),
    );
    this.#listen();
  }

  /** @returns {Palette} */
  get palette() {
    this.#palette ??= new Palette(this.root, this.colours);
    return this.#palette;
  }

  /** Dots of a canvas to a CSS pixel. */
  get sharpness() {
    return this.#sharpness || devicePixelRatio;
  }

  /** @type {(sharpness: number, use: () => void) => void} Draw finer, for as long as `use` takes. */
  sharply(sharpness, use) {
    this.#sharpness = sharpness;
    this.draw();
    use();
    this.#sharpness = 0;
    this.draw();
  }

  #listen() {
    const { player, root } = this;
    this.tip.serve(root);
    root.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || root.querySelector("dialog[open], form:popover-open")) return;
      this.tip.hide();
      this.tour.end();
      this.arrangement.enlarge(null);
    });
    let step = "";
    let scene = "";
    player.addEventListener("frame", () => {
      const data = player.frame?.data;
      // A quantity's number means something else in another scene, and a step has other lines.
      if (data?.scene !== scene || (data.step !== step && this.pointed?.from === "equations")) {
        this.pointed = null;
      }
      if (data?.step !== step) this.chosenLine = 0;
      [step, scene] = [data?.step ?? "", data?.scene ?? ""];
      this.draw();
    });
    player.addEventListener("state", () => {
      this.toolbar.drawState();
      this.status.drawState();
      root.ariaBusy = `${player.busy}`;
    });
    player.addEventListener("message", (event) => {
      this.status.announce("problem", /** @type {CustomEvent} */ (event).detail, true);
      this.redraw();
    });
    player.addEventListener("said", (event) => {
      this.status.announce("hint", /** @type {CustomEvent} */ (event).detail);
    });
    player.addEventListener("found", () => this.status.clear());

    const { signal } = this.#closing;
    const options = { signal, capture: true };
    /** @param {Event} event A click or the focus outside the stage pauses it. */
    const pauseIfOutside = ({ target }) => {
      const outside = target instanceof Element && !root.contains(target);
      if (outside && !target.contains(root)) player.pause();
    };
    document.addEventListener("pointerdown", pauseIfOutside, options);
    // While the server is away, Streamlit's own notice takes the focus.
    document.addEventListener(
      "focusin",
      (event) => player.playing && pauseIfOutside(event),
      options,
    );
    /** @param {KeyboardEvent} event A host that shares its page marks the part that is ours. */
    const press = (event) => {
      const ours = root.closest("[data-stage-keys]") ?? document;
      if (!event.composedPath().includes(ours)) return;
      this.toolbar.press(event);
      this.lesson.press(event);
    };
    document.addEventListener("keydown", press, { signal });

    const restyle = () => this.restyle();
    // The stylesheet gives the root's colour a transition, so that a change of theme is an event.
    root.addEventListener("transitionend", ({ target }) => target === root && restyle());
    document.fonts.addEventListener("loadingdone", restyle, { signal });
  }

  /** Draw again, in the colours and fonts that the page has now. */
  restyle() {
    this.#palette = null;
    this.redraw();
  }

  /**
   * @param {number} revision
   * @param {View} view
   */
  open(revision, { notation, speed, hide }) {
    Object.assign(this.player, { notation, speed });
    this.equations.notation.press(notation);
    this.root.dataset.hide = hide.join(" ");
    this.arrangement.hidden = hide;
    this.arrangement.playsEpochs = false;
    this.pointed = null;
    this.status.clear();
    this.player.open(revision);
  }

  close() {
    this.player.close();
    this.#closing.abort();
    this.root.remove();
  }

  /** @type {(event: string, value?: unknown) => void} Pause, and leave something to the host. */
  handOver(event, value = true) {
    this.player.pause();
    this.tell?.(event, value);
  }

  /** @type {(pointed: Pointed | null, place?: Place) => void} */
  point(pointed, place) {
    if (place) this.tip.place = { clientX: place.clientX, clientY: place.clientY };
    if (JSON.stringify(pointed) === JSON.stringify(this.pointed)) return;
    this.pointed = pointed;
    const windows = this.player.frame?.data.windows ?? {};
    if (pointed?.from === "weights" && Object.keys(pointed.at).some((axis) => axis in windows)) {
      this.choose(pointed.at);
    }
    this.redraw();
  }

  /** @param {At} at Make these the indexes that the panels show and elide around. */
  choose(at) {
    const focus = { ...this.player.focus, ...at };
    if (JSON.stringify(focus) === JSON.stringify(this.player.focus)) return;
    this.player.focus = focus;
    if (!this.player.playing) this.player.refresh();
  }

  /** @param {number} index */
  chooseLine(index) {
    this.chosenLine = index;
    this.redraw();
  }

  /**
   * A click on the graph or a heatmap.
   * @param {Pointed | null} pointed
   * @param {Place} place
   * @param {boolean} isTap It only reads the value, and the tip then offers to edit it.
   */
  pick(pointed, place, isTap) {
    if (!pointed) return;
    if (edgeOf(pointed.at) && this.tell && !isTap) {
      this.editor.open(pointed, place);
      this.tip.hide();
    } else this.choose(pointed.at);
  }

  /** @param {Action} action Give the equations their room again, and go to one. */
  step(action) {
    this.arrangement.playsEpochs = false;
    this.player.act(action);
  }

  redraw() {
    this.#scheduled ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.#scheduled);
    this.#scheduled = 0;
    const { frame, run, focus } = this.player;
    if (!frame || !run || !this.root.isConnected) return;
    const { data, scene } = frame;
    const spotlight = new Spotlight(frame, this.pointed, focus, this.chosenLine);

    this.root.classList.toggle("waiting", false);
    this.toolbar.draw(frame, run);
    this.status.draw(frame);
    this.#arrange(frame);
    if (this.fullView.root.open) this.fullView.draw(spotlight);
    else this.#drawPanels(spotlight, run);
    Object.assign(this.root.dataset, {
      theme: this.palette.dark ? "dark" : "light",
      epoch: data.epoch,
      equation: data.probe ? data.step : data.position.step,
      at: data.at,
      loss: data.loss,
      rows: scene.panel.rows,
    });
  }

  /** @param {Frame} frame The pictures get the equations' room from Play until the next equation. */
  #arrange({ step, data, scene }) {
    const { arrangement, player } = this;
    if (player.playing) arrangement.playsEpochs = this.toolbar.unit === "epoch";
    else if (step.phase && !data.probe) arrangement.playsEpochs = false;
    arrangement.apply(Object.keys(scene.algorithms).length > 0);
  }

  /** @type {(spotlight: Spotlight, run: Overview) => void} */
  #drawPanels(spotlight, run) {
    const { frame, pointed } = spotlight;
    const { boxes } = this.arrangement;
    if (boxes.has("equations")) this.equations.draw(spotlight);
    if (boxes.has("algorithms")) this.algorithms.draw(frame, run.rule, boxes);
    if (boxes.has("network")) this.graph.draw(spotlight);
    if (boxes.has("weights")) this.heatmaps.draw(spotlight);
    if (boxes.has("output")) this.output.draw(frame);
    if (boxes.has("curve")) this.curve.draw(frame, run);
    const isRead = pointed && pointed.from !== "equations" && !this.editor.isOpen;
    const content = isRead ? reading(this, frame, pointed, spotlight.pattern) : [];
    this.tip.read(content, !!this.tell && !!spotlight.pointedEdge);
  }
}
