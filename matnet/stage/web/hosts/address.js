/** The address bar. */

// WebKit throws after 100 writes in 10 seconds. A burst and then a steady pace stay below that.
const WINDOW = 10_000;
const BURST = 40;
const PACE = 250;

let wanted = "";
let timer = 0;
/** @type {((address: string) => void) | undefined} */
let afterWriting;
/** @type {number[]} */
let writes = [];

export const currentAddress = () => (location.search || "?") + location.hash;

/** Iframes of one page share their storage, so there a reload says nothing about this one. */
export const wasReloaded = () =>
  window === parent && performance.getEntriesByType("navigation")[0]?.toJSON().type === "reload";

/**
 * @param {string} address A query and maybe a fragment, or "" to leave the bar alone.
 * @param {(address: string) => void} [then] Called once it is written.
 */
export function showAddress(address, then) {
  [wanted, afterWriting] = [address, then];
  if (!timer) write();
}

function write() {
  timer = 0;
  if (!wanted || wanted === currentAddress()) return;
  const now = performance.now();
  writes = [...writes.filter((time) => now - time < WINDOW), now];
  if (writes.length >= BURST) timer = setTimeout(write, PACE);
  try {
    history.replaceState(history.state, "", location.pathname + wanted);
  } catch {
    timer ||= setTimeout(write, PACE);
  }
  afterWriting?.(wanted);
}
