/** The stage in a notebook's cell. Its requests go to notebook/widget.py as a widget's messages. */

import { copyable } from "../controls/copyable.js";
import { dialog, el } from "../drawing/dom.js";
import { unpack } from "../player/unpack.js";
/** @import {Props} from "./live.js" */
import { LiveStage } from "./live.js";

/**
 * @typedef {object} Channel
 * @property {(name: "props") => Props} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (...details: any[]) => void, owner: object) => void} on
 * @property {(event: null, listener: null, owner: object) => void} off
 *
 * @typedef {object} Model
 * @property {(name: "channel_id") => string} get
 * @property {{get_model: (id: string) => Promise<Channel>}} widget_manager
 */

const PATIENCE = 3000;
const WAITING = "Waiting for the kernel. If it was restarted, run this cell again.";

/** @type {(place: HTMLElement, latex: string) => void} */
function showLatex(place, latex) {
  const { root, body } = dialog("latex", "This step as LaTeX");
  body.append(copyable(latex, "Copy"));
  root.addEventListener("close", () => root.remove());
  place.append(root);
  root.showModal();
}

/** @param {{model: Model, el: HTMLElement}} view */
export async function render({ model, el: cell }) {
  const channel = await model.widget_manager.get_model(model.get("channel_id"));
  /** @type {Map<number, (reply: ArrayBuffer) => void>} */
  const waiting = new Map();
  /** @type {(message: {id: number}, buffers: DataView<ArrayBuffer>[]) => void} */
  const receive = ({ id }, [bytes]) => {
    // A copy starts at 0, so its numbers are aligned.
    waiting.get(id)?.(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength));
    waiting.delete(id);
  };
  channel.on("msg:custom", receive, cell);

  /** @type {(name: string, value: unknown) => Promise<ArrayBuffer>} */
  async function call(name, value) {
    const id = Math.random(); // Every view of this widget hears every reply.
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      live.stage.status.announce("hint", WAITING, true);
    }, PATIENCE);
    const reply = await new Promise((resolve) => {
      waiting.set(id, resolve);
      try {
        channel.send({ id, name, value });
      } catch {
        // The kernel is gone for good, so there is nothing to try again.
      }
    });
    clearTimeout(timer);
    if (isLate) live.stage.status.clear();
    return reply;
  }

  /** @type {(name: string, value: unknown) => Promise<void>} */
  async function tell(name, value) {
    const reply = await call(name, value);
    if (name === "latex") showLatex(live.stage.root, new TextDecoder().decode(reply));
  }

  const live = new LiveStage(channel.get("props").controls, {
    ask: async (request) => unpack(await call("frames", request)),
    tell,
    setAddress() {},
  });
  // Share makes links, and a notebook has no address for them to lead to.
  live.stage.toolbar.keys.S?.remove();
  const attributes = { class: "matnet-notebook", tabindex: "-1", "data-stage-keys": "" };
  const place = el("div", attributes, live.stage.root);
  // JupyterLab's shortcuts, such as X to cut the cell, spare only a focused element that says so.
  place.addEventListener("focusin", ({ target }) => {
    /** @type {Element} */ (target).setAttribute("data-lm-suppress-shortcuts", "true");
  });
  // It would also cancel Enter in a box, so that a typed weight or rate was never set.
  place.addEventListener("beforeinput", (event) => event.stopPropagation(), { capture: true });
  cell.append(place);
  channel.on("change:props", () => live.update(channel.get("props")), cell);
  live.update(channel.get("props"));
  // JupyterLab hides the page for a frame as it changes its theme, so the stage cannot see that.
  const theme = new MutationObserver(() => requestAnimationFrame(() => live.stage.restyle()));
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  return () => {
    channel.off(null, null, cell);
    theme.disconnect();
    live.stage.close();
  };
}
