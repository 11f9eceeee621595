/**
 * Copies of the run and its table, from which a restarted server goes on.
 * The table is only ever held in this page's memory, so it goes when the tab does.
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

  /** @type {ArrayBuffer | null} */
  #table = null;
  #digest = "";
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

  /** @param {string} digest Of the user's latest table. */
  async keepTable(digest) {
    if (digest === this.#digest) return;
    this.#digest = digest;
    const table = await this.#fetch("table");
    if (digest !== this.#digest) return;
    if (table) this.#table = table;
    else this.#digest = "";
  }

  /** Give both to a new session. If that fails, it opens what the address holds. */
  handOver() {
    const held = Object.entries({ backup: this.text, table: this.#table });
    return Promise.allSettled(
      held.map(([route, content]) => content && send(route, this.token, content, "PUT")),
    );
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
