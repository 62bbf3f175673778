import { causeOf, Refusal, requestJson } from "./access.js";

const EVERY_MS = 2000;

/**
 * The latest answer of a route, fetched again while the page is visible.
 * @template T
 */
export class Watch {
  /** @type {T | null} */
  value = null;
  trouble = "";
  #path = "";
  #asked = 0;
  #shown = 0;
  #request;
  #forgets;

  /**
   * With `forgets`, a refusal takes the last answer away, and no older one can bring it back.
   * @param {{patience?: number, forgets?: boolean}} [options]
   */
  constructor({ forgets = false, ...request } = {}) {
    this.#request = request;
    this.#forgets = forgets;
    setInterval(() => document.hidden || this.refresh(), EVERY_MS);
  }

  /** @param {string} path */
  follow(path) {
    if (path !== this.#path) {
      [this.#path, this.value, this.trouble, this.#shown] = [path, null, "", this.#asked];
      this.refresh();
    }
    return this.value;
  }

  async refresh() {
    if (!this.#path) return;
    const turn = ++this.#asked;
    try {
      const value = await requestJson(this.#path, this.#request);
      if (turn > this.#shown) [this.value, this.trouble, this.#shown] = [value, "", turn];
    } catch (error) {
      if (turn <= this.#shown) return;
      this.trouble = causeOf(error);
      if (this.#forgets) this.#shown = turn;
      if (this.#forgets && error instanceof Refusal) this.value = null;
    }
  }
}
