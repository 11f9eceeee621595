/** The page's side of the worker: calls to site/host.py, and a line on how its start is going. */

/** @type {{worker: Worker, size: number, fail: (reason?: string) => void}} From page.html. */
const { worker, size, fail } = /** @type {any} */ (window).matnet;

export { fail };

const line = /** @type {HTMLElement} */ (document.getElementById("starting"));
const bar = /** @type {HTMLProgressElement} */ (line.querySelector("progress"));

/** @type {Map<number, (result: any) => void>} */
const waiting = new Map();
let calls = 0;

worker.addEventListener("message", ({ data }) => {
  if (data.failure) return fail(data.isTooOld ? undefined : data.failure);
  if (data.loaded) {
    // The last fifth is for starting up, which reports no progress.
    bar.value = (0.8 * data.loaded) / size;
    return;
  }
  line.hidden = true;
  document.body.dataset.live = "";
  waiting.get(data.id)?.(data.result);
  waiting.delete(data.id);
});

/**
 * Calls are answered in order, those made before Python is up included.
 * @param {string} name
 * @param {object} [values]
 * @returns {Promise<any>} With `error`, if the user has something to mend.
 */
export function call(name, values = {}) {
  worker.postMessage({ id: ++calls, name, text: JSON.stringify(values) });
  return new Promise((resolve) => waiting.set(calls, resolve));
}
