/** The sheet of Check my work inside the app. */

/** @import {SheetView} from "../../sheet.js" */
import { Sheet } from "../../sheet.js";

/** @type {Sheet | undefined} */
let sheet;
/** The place of the box that has the focus, or had it as Streamlit took the sheet away. */
let focused = -1;

/** @param {HTMLElement} root */
function followFocus(root) {
  const place = () => [...root.querySelectorAll("input")].findIndex((box) => box.matches(":focus"));
  const note = () => {
    if (root.isConnected) focused = place();
  };
  root.addEventListener("focusin", note);
  root.addEventListener("focusout", () => setTimeout(note));
}

/**
 * @param {object} component
 * @param {SheetView} component.data
 * @param {HTMLElement} component.parentElement
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export function render({ data, parentElement, setTriggerValue }) {
  /** @param {unknown} typed */
  const write = (typed) => setTriggerValue("typed", typed);
  if (sheet?.root.parentElement === parentElement) return sheet.show(data, write);
  sheet = new Sheet();
  parentElement.append(sheet.root);
  sheet.show(data, write);
  followFocus(sheet.root);
  const box = sheet.root.querySelectorAll("input")[focused];
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}
