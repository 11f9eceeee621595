/** The Lessons page. Its runs were trained and drawn when the site was built. */

import { button, el } from "../../drawing/dom.js";
import "../touch.js";
import { fail } from "./python.js";

/**
 * What site/lessons.py makes.
 * @typedef {{data: object[], layout: any, config: object}} Figure
 *
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} question
 * @property {string} html Markdown, rendered with any HTML in it escaped.
 * @property {string} task
 * @property {number} moments
 * @property {{label: string, verdict: string, figures: Figure[]}[]} runs
 */

/** @type {Promise<any> | undefined} */
let plotly;
/** @type {Promise<[string, Lesson][]> | undefined} */
let lessons;

const failToLoad = () => fail("The site has been updated, or cannot be reached.");

/** @param {string} name */
const inApp = (name) => new URL(`../../${name}`, import.meta.url).href;

/** @param {Figure} figure */
function chart({ data, layout, config }) {
  plotly ??= new Promise((resolve) => {
    const script = el("script", { src: inApp("plotly.js") });
    script.onload = () => resolve(/** @type {any} */ (window).Plotly);
    script.onerror = failToLoad;
    document.head.append(script);
  });
  const place = el("div", { style: `height: ${layout.height}px` });
  plotly.then((Plotly) => {
    if (!place.isConnected) return;
    const axis = { automargin: true, gridcolor: "#8883", zerolinecolor: "#8886" };
    const themed = {
      ...layout,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
      font: { color: getComputedStyle(place).color, family: getComputedStyle(place).fontFamily },
      paper_bgcolor: getComputedStyle(document.body).backgroundColor,
      plot_bgcolor: "#0000",
    };
    Plotly.newPlot(place, data, themed, { responsive: true, ...config });
  });
  return place;
}

/**
 * @param {string | null} wanted A lesson's name.
 * @param {(name: string) => void} choose
 * @param {(name: string, moment: number, label: string | null) => void} present
 * @returns {Promise<{name: string, list: HTMLElement, content: HTMLElement}>}
 */
export async function lessonPage(wanted, choose, present) {
  lessons ??= new Promise((resolve) => {
    fetch(inApp("lessons.json"))
      .then((response) => response.json())
      .then(resolve, failToLoad);
  });
  const all = await lessons;
  const [name, lesson] = all.find(([each]) => each === wanted) ?? all[0];
  const entries = all.map(([each, { title }]) =>
    button(title, () => choose(each), { "aria-pressed": `${each === name}` }),
  );
  const primary = { class: "primary" };
  const follow = button("Follow it on the stage", () => present(name, 1, null), primary);
  const runs = lesson.runs.map(({ label, verdict, figures }) => {
    const open = button("Open in the Simulator", () => present(name, 0, label), primary);
    const pictures = el("div", { class: "pictures" }, ...figures.map(chart));
    const header = el("header", {}, el("b", {}, label), open);
    return el("section", {}, header, el("p", { class: "note" }, verdict), pictures);
  });
  const task = el("p", { class: "task" }, el("b", {}, "Try this in the Simulator. "), lesson.task);
  const content = el(
    "article",
    {},
    el("header", {}, el("h1", {}, lesson.question), ...(lesson.moments ? [follow] : [])),
    el("div", { class: "text" }, Object.assign(el("div"), { innerHTML: lesson.html }), task),
    el("div", { class: "runs" }, ...runs),
  );
  return {
    name,
    list: el("div", { class: "lessons", role: "group", "aria-label": "Lessons" }, ...entries),
    content,
  };
}
