/**
 * Copies of the runs and the user's files, from which a restarted server goes on.
 * Files are only ever held in this page's memory, so they go when the tab does.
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
  /** @param {Record<string, string>} runs The stage's and the previous one, by route. */
  constructor(runs) {
    this.runs = runs;
    this.token = "";
  }

  /** @type {Record<string, {digest: string, content: Promise<ArrayBuffer | null>}>} By route. */
  #files = {};
  /** @type {Set<string>} */
  #stale = new Set();
  #working = false;

  /** @param {string} route Its run has moved or changed. */
  async refresh(route) {
    this.#stale.add(route);
    if (this.#working) return;
    this.#working = true;
    let took = 0;
    while (this.#stale.size) {
      // The wait comes first, so that no backup competes with the click that called for it.
      await new Promise((wake) => setTimeout(wake, Math.max(LEAST_WAIT, WAIT_FACTOR * took)));
      const began = performance.now();
      const fetches = [...this.#stale].map(async (stale) => {
        const content = await this.#fetch(stale);
        if (content) this.runs[stale] = new TextDecoder().decode(content);
      });
      this.#stale.clear();
      await Promise.all(fetches);
      took = performance.now() - began;
    }
    this.#working = false;
  }

  /** @param {Record<string, {digest: string}>} files Fetch those that it lacks, and drop the rest. */
  keepFiles(files) {
    const held = this.#files;
    this.#files = {};
    for (const [route, { digest }] of Object.entries(files)) {
      const same = Object.values(held).find((file) => file.digest === digest);
      const file = same ?? { digest, content: this.#fetch(route) };
      this.#files[route] = file;
      file.content.then((content) => {
        if (!content) file.digest = "";
      });
    }
  }

  /** Give it all to a new session. If that fails, it opens what the address holds. */
  handOver() {
    /** @type {(route: string, content: string | ArrayBuffer | null) => unknown} */
    const put = (route, content) => content && send(route, this.token, content, "PUT");
    return Promise.allSettled([
      ...Object.entries(this.runs).map(([route, text]) => put(route, text)),
      ...Object.entries(this.#files).map(async ([route, file]) => put(route, await file.content)),
    ]);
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
