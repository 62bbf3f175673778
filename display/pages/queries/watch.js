import { causeOf, Refusal, requestJson } from "../wire/access.js";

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

  constructor() {
    setInterval(() => document.hidden || this.refresh(), EVERY_MS);
  }

  /** @param {string} path */
  follow(path) {
    if (path === this.#path) return;
    [this.#path, this.value, this.trouble, this.#shown] = [path, null, "", this.#asked];
    this.refresh();
  }

  async refresh() {
    if (!this.#path) return;
    const turn = ++this.#asked;
    const [value, trouble] = await requestJson(this.#path, { patience: 10_000 }).then(
      (fresh) => [fresh, ""],
      (error) => [error instanceof Refusal ? null : this.value, causeOf(error)],
    );
    if (turn > this.#shown) [this.value, this.trouble, this.#shown] = [value, trouble, turn];
  }
}
