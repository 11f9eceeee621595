/** The static site: three pages around one session, which runs in a worker. */

import { el } from "../../drawing/dom.js";
import { fromBase64, unpack } from "../../player/unpack.js";
/** @import {Request} from "../../types.js" */
import { currentAddress, showAddress } from "../address.js";
import { LiveStage } from "../live.js";
import { recall } from "../storage.js";
import { CheckPage } from "./check.js";
import { Sidebar } from "./controls.js";
import { openForm, openLatex, openShare } from "./dialogs.js";
import { lessonPage } from "./lessons.js";
import { call } from "./python.js";
import { isReturning, keepRun, tab } from "./tab.js";

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [main, aside] = [find("main"), find("#settings")];
const links = [...document.querySelectorAll("nav a")].map(
  (a) => /** @type {HTMLAnchorElement} */ (a),
);
/** Each page's address, fixed now because the links are relative. */
const PAGES = Object.fromEntries(links.map((link) => [link.dataset.page, link.href]));

let current = "";
/** @type {LiveStage | undefined} */
let live;
/** @type {CheckPage | undefined} */
let check;
/** @type {Record<string, Sidebar>} */
const sidebars = {};
/** @type {ArrayBuffer | undefined} The first reply, made with the site. */
let firstPicture;
/** @type {string[]} */
let hidden = [];

/** @type {(name: string, values?: object) => Promise<void>} Call the host, and show its page. */
const act = async (name, values) => show(await call(name, values));

/** @param {Request} request */
async function ask(request) {
  const made = firstPicture;
  firstPicture = undefined;
  return unpack(made ?? (await call("frames", request)));
}

/** @type {(name: string, value: unknown) => void} */
function tell(name, value) {
  if (name === "share") openShare(PAGES.simulator, hidden);
  else if (name === "latex") openLatex();
  else act("event", { name, value });
}

/** @type {(address: string, shown: unknown, quietly?: boolean) => void} */
function setAddress(address, _, quietly) {
  keepRun(address);
  if (!quietly) showAddress(address);
}

/** @param {string} page Make it the one in the address bar, and empty it. */
function turnTo(page) {
  if (page === current) return;
  showAddress("");
  if (current && pageInBar() !== page) history.pushState(null, "", PAGES[page]);
  current = document.body.dataset.page = page;
  for (const link of links) link.ariaCurrent = link.dataset.page === page ? "page" : null;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  find("aside summary").textContent = page === "lessons" ? "All lessons" : "Settings";
  live?.stage.close();
  live = undefined;
  main.replaceChildren();
  aside.replaceChildren();
}

const pageInBar = () =>
  /(lessons|check)\/(index\.html)?$/.exec(
    `/${location.href.slice(PAGES.simulator.length).split(/[?#]/)[0]}`,
  )?.[1] ?? "simulator";

/** @param {Record<string, any>} shown What site/host.py's `page` gives. */
function show(shown) {
  const { page } = shown;
  [tab.kept, tab.previous] = [shown.kept, shown.previous];
  if (shown.last) keepRun(shown.last);
  turnTo(page);
  if (page === "lessons") return showLessons();
  sidebars[page] ??= new Sidebar(({ kind, name }, value) =>
    kind === "dialog" ? openForm(name, show) : act("set", { name, value }),
  );
  if (!sidebars[page].root.isConnected) aside.append(sidebars[page].root);
  sidebars[page].show(shown.sidebar);

  if (page === "check") {
    check ??= new CheckPage(act);
    if (!check.root.isConnected) main.append(check.root);
    check.show(shown);
    if (shown.notice?.tone !== "problem") showAddress(shown.address);
    return;
  }
  live ??= new LiveStage(shown.stage.controls, { ask, tell, setAddress });
  if (!live.stage.root.isConnected) main.append(live.stage.root);
  hidden = shown.stage.view.hide;
  document.body.dataset.hide = hidden.join(" ");
  live.update(shown.stage);
}

let chosenLesson = "";

/** @param {string | null} [wanted] */
async function showLessons(wanted = new URLSearchParams(location.search).get("lesson")) {
  /** @type {(name: string, moment: number, label: string | null) => void} */
  const present = (name, moment, label) => act("present", { name, moment, label });
  const { name, list, content } = await lessonPage(wanted ?? chosenLesson, showLessons, present);
  if (current !== "lessons") return;
  const hadFocus = aside.matches(":focus-within");
  chosenLesson = name;
  aside.replaceChildren(list);
  main.replaceChildren(content);
  if (hadFocus) find(".lessons [aria-pressed=true]").focus();
  showAddress(`?${new URLSearchParams({ lesson: name })}`);
}

/** A built-in set at its start is drawn at once, from a reply that was made with the site. */
async function showFirstPicture(/** @type {string} */ address) {
  const name = address === "?" ? "xor" : /^\?data=(\w+)$/.exec(address)?.[1];
  if (!document.body.dataset.sets?.split(" ").includes(name ?? "")) return;
  const made = await (await fetch(new URL(`../../first/${name}.json`, import.meta.url))).json();
  const { view } = made.page.stage;
  if ("live" in document.body.dataset || (recall("notation") || view.notation) !== view.notation)
    return;
  firstPicture = fromBase64(made.reply).buffer;
  show({ ...made.page, kept: tab.kept, previous: tab.previous });
}

for (const link of links) {
  link.href = PAGES[link.dataset.page ?? ""];
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    act("page", { page: link.dataset.page });
  });
}
addEventListener("popstate", () => pageInBar() !== current && act("page", { page: pageInBar() }));
// A link that differs only in its fragment loads no page by itself.
addEventListener(
  "hashchange",
  () => location.search.includes("more=") && location.assign(location.href.replace("?", "?&")),
);
find("aside > details").toggleAttribute("open", matchMedia("(width >= 800px)").matches);

const page = pageInBar();
const address = isReturning ? "" : currentAddress();
const { last, backup, previous, kept } = tab;
const held = { last, backup, previous, kept, notation: recall("notation") };
const opened = call("open", { page, address, ...held });
turnTo(page);
if (page === "lessons") showLessons();
else {
  main.append(el("p", { class: "note opening" }, "Opening…"));
  if (page === "simulator") showFirstPicture(address);
  opened.then(show);
}
