/** The site's dialogs: a form, Share, and LaTeX. */

import { copyable } from "../../controls/copyable.js";
import { button, download, el } from "../../drawing/dom.js";
/** @import {Control} from "./controls.js" */
import { drawControl } from "./controls.js";
import { call } from "./python.js";
import { tab } from "./tab.js";

/**
 * @param {string} title
 * @param {...Node} content
 */
function makeDialog(title, ...content) {
  const close = button("×", () => dialog.close(), { "aria-label": "Close" });
  const header = el("header", {}, el("h2", {}, title), close);
  const dialog = el("dialog", { "aria-label": title }, header, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  return dialog;
}

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {{name: string, text: string}} file */
export const save = ({ name, text }) => download(name, text);

/**
 * @param {string} label Of the button that opens it.
 * @param {(page: any) => void} show Takes the page that submitting leads to.
 */
export async function openForm(label, show) {
  /** @type {{title: string, controls: Control[], more: Control[], action: string, note: string}} */
  const form = await call("form", { label });
  const described = JSON.stringify(form);
  if (tab.drafts[label]?.described !== described) {
    const entries = [...form.controls, ...form.more].map(({ name, value }) => [name, value]);
    tab.drafts[label] = { described, values: Object.fromEntries(entries) };
  }
  const { values } = tab.drafts[label];
  /** @param {Control} control */
  const field = (control) =>
    drawControl({ ...control, value: values[control.name] }, (value) => {
      values[control.name] = value;
    });
  /** @param {Control[]} some */
  const fields = (some) => el("div", { class: "fields" }, ...some.map(field));
  const more = el("details", {}, el("summary", {}, "More"), fields(form.more));
  more.hidden = !form.more.length;
  const problem = el("p", { role: "alert", class: "problem" });
  const submit = async () => {
    const page = await call("submit", { label, values });
    problem.textContent = page.error ?? "";
    if (page.error) return;
    dialog.close();
    show(page);
  };
  const dialog = makeDialog(
    form.title,
    fields(form.controls.filter(({ kind }) => kind === "lines")),
    el("p", { class: "note" }, form.note),
    fields(form.controls.filter(({ kind }) => kind !== "lines")),
    more,
    problem,
    button(form.action, submit, { class: "primary" }),
  );
  // The draft is kept as it is typed, and not only when a box is left.
  dialog.oninput = ({ target }) => target?.dispatchEvent(new Event("change"));
  open(dialog);
}

export async function openLatex() {
  const { text } = await call("latex");
  const note = el("p", { class: "note" }, "It needs the amsmath package.");
  open(makeDialog("This step as LaTeX", copyable(text, "Copy"), note));
}

/**
 * @param {string} base The site's address.
 * @param {string[]} hide
 */
export async function openShare(base, hide) {
  const links = el("div", {}, "Checking whether a short link is enough…");
  const [panels, holds] = [el("div"), el("p", { class: "note" })];
  const record = button("Save a replay", async () => {
    Object.assign(record, { disabled: true, textContent: "Recording…" });
    save(await call("replay", { hide }));
    Object.assign(record, { disabled: false, textContent: "Save a replay" });
  });
  const about = " is one HTML page that plays this run with no server or network.";
  const replay = el("p", {}, el("b", {}, "A replay"), about);
  open(makeDialog("Share this moment", panels, links, replay, holds, record));

  async function showLinks() {
    /** @type {{panels: object, offers: Record<string, string>[], [words: string]: any}} */
    const shared = await call("share", { base, hide });
    const offers = shared.offers.flatMap(({ name, link, caution }) => [
      copyable(
        link,
        shared.offers.length > 1
          ? `Copy the ${name.toLowerCase()} link`
          : "Copy the link to this equation",
      ),
      el("p", { class: "problem" }, caution),
    ]);
    const problem = el("p", { class: "problem" }, shared.problem ?? "");
    links.replaceChildren(...offers, problem, el("p", { class: "note" }, shared.reach));
    holds.textContent = shared.holds;
    return shared;
  }
  const options = Object.entries((await showLinks()).panels);
  const control = {
    kind: "several",
    label: "Hide, for slides and iframes",
    value: hide,
    help: "",
    options,
  };
  panels.append(
    drawControl(/** @type {Control} */ (control), (chosen) => {
      hide = /** @type {string[]} */ (chosen);
      showLinks();
    }),
  );
}
