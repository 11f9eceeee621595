/**
 * What a new session starts from: the address bar, and a text kept in the tab.
 * Streamlit neither sees the address's fragment nor notices when the address is rewritten.
 */

const RETRY = 1000;
const KEY = "matnet";

/** A change of page wipes the address bar, and a new session may be about to ask for it. */
let written = "";

/** @param {string} address A query and maybe a fragment. */
export function writeAddress(address) {
  written = address;
  history.replaceState(history.state, "", location.pathname + address);
}

/** @param {string} [text] Keep this, or else give what was kept. An iframe may have no storage. */
function keep(text) {
  try {
    if (text) sessionStorage.setItem(KEY, text);
    return sessionStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/**
 * As a component, write an address, keep a text or, given neither, report both.
 * @param {object} component
 * @param {{address?: string, keep?: string}} component.data
 * @param {Node} component.parentElement
 * @param {(name: string, value: object) => void} component.setTriggerValue
 */
export function render(component) {
  const { data, parentElement, setTriggerValue } = component;
  if (data.address) writeAddress(data.address);
  else if (data.keep) {
    keep(data.keep);
    writeAddress(written);
  } else if (parentElement.isConnected) {
    written ||= (location.search || "?") + location.hash;
    setTriggerValue("tab", { address: written, kept: keep() });
    // A trigger can be lost while Streamlit reconnects. One that arrives takes this off the page.
    setTimeout(() => render(component), RETRY);
  }
}
