/**
 * Copies of the run and the user's data, from which a restarted server goes on.
 * Rows are only ever held in this page's memory, so they go when the tab does.
 */

const LEAST_WAIT = 1000;
/** The wait before a backup is this many times what the last one took. */
const WAIT_FACTOR = 15;

/**
 * @param {string} route
 * @param {string} token
 * @param {string | ArrayBuffer} [content]
 */
export function send(route, token, content = "", method = "POST") {
  const body = typeof content === "string" ? token + content : new Blob([token, content]);
  return fetch(new URL(`../../../${route}`, import.meta.url), { method, body });
}

export class Backup {
  /** @param {string} text The run's settings, weights and loss curve, as Python wrote them. */
  constructor(text) {
    this.text = text;
    this.token = "";
  }

  /** @type {Record<string, {digest: string, rows: Promise<ArrayBuffer | null>}>} By route. */
  #data = {};
  #stale = false;
  #working = false;

  /** The run has moved or changed. */
  async refresh() {
    this.#stale = true;
    if (this.#working) return;
    this.#working = true;
    let took = 0;
    do {
      // The wait comes first, so that no backup competes with the click that called for it.
      await new Promise((wake) => setTimeout(wake, Math.max(LEAST_WAIT, WAIT_FACTOR * took)));
      this.#stale = false;
      const began = performance.now();
      const content = await this.#fetch("backup");
      if (content) this.text = new TextDecoder().decode(content);
      took = performance.now() - began;
    } while (this.#stale);
    this.#working = false;
  }

  /** @type {(route: string, digest: string) => Promise<void>} Fetch rows that it lacks. */
  async keepRows(route, digest) {
    if (this.#data[route]?.digest === digest) return;
    const kept = { digest, rows: this.#fetch(route) };
    this.#data[route] = kept;
    if (!(await kept.rows)) kept.digest = "";
  }

  /** Give it all to a new session. If that fails, it opens what the address holds. */
  handOver() {
    /** @type {(route: string, content: string | ArrayBuffer | null) => unknown} */
    const put = (route, content) => content && send(route, this.token, content, "PUT");
    const tables = Object.entries(this.#data).map(async ([to, { rows }]) => put(to, await rows));
    return Promise.allSettled([put("backup", this.text), ...tables]);
  }

  /** @param {string} route */
  async #fetch(route) {
    try {
      const response = await send(route, this.token);
      return response.status === 200 ? await response.arrayBuffer() : null;
    } catch {
      return null;
    }
  }
}
