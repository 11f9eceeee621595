/** The page Check my work: its buttons, and the sheet. */

import { button, el } from "../../drawing/dom.js";
import { Sheet } from "../../sheet.js";
import { save } from "./dialogs.js";
import { call } from "./python.js";

/**
 * @param {string} title
 * @param {HTMLElement} choices
 */
function menu(title, choices) {
  Object.assign(choices, { className: "menu", popover: "auto" });
  choices.addEventListener("click", () => choices.hidePopover());
  return [Object.assign(el("button", {}, title), { popoverTargetElement: choices }), choices];
}

export class CheckPage {
  #sheet = new Sheet();
  #printouts = el("div");
  #notice = el("p", { role: "alert" });

  /** @param {(name: string, values?: object) => void} act Calls the host, and shows its page. */
  constructor(act) {
    this.act = act;
    const reveal = el("input", { type: "checkbox" });
    reveal.onchange = () => act("reveal", { revealed: reveal.checked });
    const clear = button("Empty every box", () => act("clear"));
    const header = el(
      "header",
      {},
      el("h1", {}, "Check my work"),
      el("label", {}, reveal, "Show answers"),
      ...menu("Clear", el("div", {}, clear)),
      ...menu("Print", this.#printouts),
      button("Open in the Simulator", () => act("simulate")),
    );
    this.root = el("article", {}, header, this.#notice, this.#sheet.root);
  }

  /** @param {Record<string, any>} page */
  show({ sheet, printouts, notice }) {
    Object.assign(this.#notice, { className: notice?.tone ?? "", textContent: notice?.text ?? "" });
    if (this.#printouts.textContent !== printouts.join("")) {
      /** @param {string} label */
      const entry = (label) => button(label, async () => save(await call("printout", { label })));
      this.#printouts.replaceChildren(...printouts.map(entry));
    }
    this.#sheet.show(sheet, (typed) => this.act("write", typed));
  }
}
