/** The stage inside the app: frames from the server, and events to Streamlit. */

import { unpack } from "../../player/unpack.js";
/** @import {Request} from "../../types.js" */
/** @import {Props} from "../live.js" */
import { LiveStage } from "../live.js";
import { send } from "./backup.js";
import { isOnline, setAddress } from "./tab.js";

/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 * @property {Props & {token: string}} data
 */

const RETRY = 250;
/** The session is gone, or a proxy finds no server. */
const LOST = [410, 502, 503, 504];

/** @type {Component} */
let component;
/** @type {LiveStage | undefined} */
let live;

/** @type {(name: string, value: unknown) => void} An event waits while the server is away. */
function tell(name, value) {
  if (isOnline()) component.setTriggerValue(name, value);
  else setTimeout(() => tell(name, value), RETRY);
}

/** @param {Request} request */
async function ask(request) {
  // Streamlit sends no event when it takes the stage off the page.
  if (!live?.stage.root.isConnected && live?.stage.player.playing) live.stage.close();
  const response = await send("frames", component.data.token, JSON.stringify(request));
  if (LOST.includes(response.status)) throw new Error("The session is lost.");
  if (response.ok) return unpack(await response.arrayBuffer());
  const error = `The server refused the stage's request, with status ${response.status}. Reload the page to try again.`;
  return { revision: request.revision, frames: [], error };
}

function mount() {
  const made = new LiveStage(component.data.controls, { ask, tell, setAddress });
  const { player, root } = made.stage;
  component.parentElement.append(root);
  player.addEventListener("lost", () => {
    if (!root.isConnected) return made.stage.close();
    made.writeAddress();
    // A server that has lost the session makes a new one from the address at the next rerun.
    if (isOnline()) tell("refresh", true);
  });
  return made;
}

/**
 * Streamlit calls this whenever the component's data changes.
 * @param {Component} latest
 */
export function render(latest) {
  const isNewSession = latest.data.token !== component?.data.token;
  component = latest;
  if (live?.stage.root.parentElement !== latest.parentElement) {
    const { wasPlaying = false, unanswered = [] } = live?.stage.player ?? {};
    live?.stage.close();
    live = mount();
    Object.assign(live.stage.player, { wasPlaying, unanswered });
  }
  live.update(latest.data, isNewSession);
}
