/** Remembers what something was built for, so that it is built again only when that changes. */
export class Dependencies {
  /** @type {unknown[]} */
  #last = [];

  /** @param {...unknown} parts Compared by identity with those of the last call. */
  changed(...parts) {
    const isNew = parts.some((part, index) => part !== this.#last[index]);
    this.#last = parts;
    return isNew;
  }
}
