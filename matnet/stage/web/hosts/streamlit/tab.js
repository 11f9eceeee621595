/**
 * What this tab holds for a new session, after a reload or a restart of the server.
 * Streamlit neither sees the address's fragment nor notices when the address is rewritten.
 */

/** @import {Position} from "../../types.js" */
import { currentAddress, showAddress as showInBar, wasReloaded } from "../address.js";
import { recall, remember, withStorage } from "../storage.js";
import "../touch.js";
import { Backup } from "./backup.js";

/**
 * What visitor.py's Tab holds.
 * @typedef {object} Tab
 * @property {string} address
 * @property {boolean} own
 * @property {string} token
 * @property {string} kept
 * @property {object} [drafts]
 * @property {Props["files"]} [files]
 * @property {object} [refused_settings]
 * @property {number} [revision]
 * @property {Position} [position]
 *
 * What Python tells the tab.
 * @typedef {object} Props
 * @property {string} [token] The session's, at the top of every rerun.
 * @property {boolean} [ask] The session is new, and waits for the tab's answer.
 * @property {string} [kept] A text to keep.
 * @property {object} [drafts] What is typed in forms.
 * @property {Record<string, {digest: string}>} [files] The uploads that are in use, by route.
 * @property {object} [refused_settings]
 * @property {unknown} [previous] It changes with the previous run.
 * @property {string} [address]
 * @property {{revision: number, position: Position}} [assumed] The moment that the page shows.
 * @property {string} [publicUrl] Where the viewer wants links to lead.
 * @property {boolean} [ready] The page is drawn.
 */

const RETRY = 1000;
const TYPING_PAUSE = 300;
const TAB = "matnet-tab";
/** The routes of the runs, in the order in which they get room in the storage. */
const RUNS = ["backup", "previous"];

/** @param {string} address */
const showAddress = (address) => showInBar(address, window === parent ? undefined : tellHost);

/** @param {string} address For a page that shows the app in an iframe, as Streamlit would send it. */
function tellHost(address) {
  const [queryParams, fragment] = address.split("#");
  // The address of a user's own data is not for another site to read.
  const origin = new URLSearchParams(queryParams).has("file") ? "/" : "*";
  const hash = fragment ? `#${fragment}` : "";
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, origin);
  parent.postMessage({ stCommVersion: 1, type: "UPDATE_HASH", hash }, origin);
}

/** @returns {[Tab, Backup]} */
function load() {
  const left = withStorage(() => JSON.parse(sessionStorage.getItem(TAB) ?? "")) ?? {};
  const [backup, previous] = RUNS.map(
    (route) => withStorage(() => sessionStorage.getItem(`matnet-${route}`)) ?? "",
  );
  // The bar can lag behind the run.
  if (left.own && (wasReloaded() || left.bar === currentAddress())) {
    return [left, new Backup({ backup, previous })];
  }
  // A link has come in place of the tab's own run, which is now the previous one.
  const { token = "", kept = "", drafts } = left;
  return [
    { address: currentAddress(), own: false, token, kept, drafts },
    new Backup({ previous: left.own ? JSON.stringify([left.address, backup]) : previous }),
  ];
}

const [tab, backup] = load();
/** @type {unknown} */
let previousRevision;
let online = true;
let leaving = false;
let retry = 0;
let typing = 0;
let asked = "";
/** @type {(name: string, value: unknown) => void} */
let trigger = () => {};

/** @param {string} token Stored only as the page goes, so that a duplicate tab cannot share it. */
function store(token) {
  withStorage(() => {
    for (const route of RUNS) sessionStorage.removeItem(`matnet-${route}`);
    sessionStorage.setItem(TAB, JSON.stringify({ ...tab, token, bar: currentAddress() }));
    for (const route of RUNS) sessionStorage.setItem(`matnet-${route}`, backup.runs[route] ?? "");
  });
}

/** @param {() => void} action A trigger can be lost while Streamlit reconnects. */
function repeatUntilAnswered(action) {
  clearInterval(retry);
  retry = setInterval(action, RETRY);
  action();
}

function hasCookies() {
  try {
    return window === parent || document.cookie.includes("_streamlit_xsrf");
  } catch {
    return false;
  }
}

/** Streamlit takes a box's text only as the focus leaves it, which leaving a dialog skips. */
function commitDialog() {
  const box = document.querySelector("[role=dialog] :is(textarea, input):focus");
  if (box instanceof HTMLElement) box.blur();
}

/** @param {Event} event On Back it would be too late. Ctrl+Enter is Streamlit's key for this. */
function commitAtAPause({ target }) {
  if (!(target instanceof HTMLTextAreaElement)) return;
  const keys = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
  clearTimeout(typing);
  typing = setTimeout(() => target.dispatchEvent(keys), TYPING_PAUSE);
}

store("");
document.addEventListener("visibilitychange", () => store(leaving ? tab.token : ""));
addEventListener("pagehide", () => {
  leaving = true;
  store(tab.token);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("hashchange", ({ newURL }) => {
  if (!new URL(newURL).searchParams.has("more")) return;
  [leaving, tab.own] = [true, false];
  showAddress("");
  history.replaceState(history.state, "", newURL);
  location.reload();
});
addEventListener("keydown", ({ key }) => key === "Escape" && commitDialog(), { capture: true });
addEventListener("input", commitAtAPause);
addEventListener("beforeunload", commitDialog);
// Streamlit does not rerun when it reconnects, so a new session would miss the first click.
addEventListener("message", ({ source, data }) => {
  if (source !== window) return;
  if (data?.type === "WEBSOCKET_DISCONNECTED") online = false;
  if (data?.type !== "WEBSOCKET_CONNECTED") return;
  previousRevision = undefined; // Its fetch may have failed, and a new server counts anew.
  repeatUntilAnswered(() => trigger("refresh", true));
});

/** Whether an event for Streamlit would reach a page that can act on it. */
export const isOnline = () => online;

/**
 * @param {string} address
 * @param {{revision: number, position: Position}} [shown] What the stage shows.
 * @param {boolean} [quietly] Leave the address bar for later.
 */
export function setAddress(address, shown, quietly) {
  if (leaving) return;
  if (address !== tab.address || !backup.runs.backup) backup.refresh("backup");
  Object.assign(tab, { address, own: true, revision: undefined, position: undefined }, shown);
  if (!quietly) showAddress(address);
}

/** @param {Props["assumed"]} assumed A change of page can reach the server before a step or Pause. */
const isBehindTheStage = (assumed) =>
  assumed &&
  assumed.revision === tab.revision &&
  (assumed.position.update !== tab.position?.update || assumed.position.step !== tab.position.step);

/** @param {Props} props */
function keep({ kept, drafts, files, refused_settings, previous }) {
  if (drafts) tab.drafts = drafts;
  if (!files) return;
  Object.assign(tab, { kept, files, refused_settings });
  backup.keepFiles(files);
  if (previous !== previousRevision) backup.refresh("previous");
  previousRevision = previous;
}

/**
 * @param {object} component
 * @param {Props} component.data
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export async function render({ data, setTriggerValue }) {
  keep(data);
  if (data.publicUrl !== undefined) remember("public-url", data.publicUrl);
  if (isBehindTheStage(data.assumed)) {
    setTriggerValue("tab", { ...tab });
    tab.revision = undefined; // It is told once.
  } else if (data.address) setAddress(data.address);
  if (data.ready) online = true;
  if (!data.token || leaving) return;

  [trigger, backup.token] = [setTriggerValue, data.token];
  if (!data.ask) {
    clearInterval(retry);
    tab.token = data.token;
    // A change of page wipes the address bar.
    showAddress(tab.address);
  } else if (asked !== data.token) {
    clearInterval(retry);
    asked = data.token;
    await backup.handOver();
    const remembered = { notation: recall("notation"), public_url: recall("public-url") };
    repeatUntilAnswered(() => trigger("tab", { ...tab, ...remembered, cookies: hasCookies() }));
  }
}
