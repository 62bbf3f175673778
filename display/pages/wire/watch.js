import { causeOf, Refusal, requestJson } from "./access.js";

const EVERY_MS = 2000;
/** With the wait for the next turn, a lost server is noticed within five seconds. */
const OVERDUE_MS = 2500;

/**
 * The latest answer of a route, fetched again while the page is visible.
 * @template T
 */
export class Watch {
  /** @type {T | null} */
  value = null;
  trouble = "";
  /** Whether the trouble is that the server said no. */
  refused = false;
  /** Whether a request has gone long unanswered, and no later one has been answered. */
  overdue = false;
  onchange = () => {};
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

  /** @param {string} path @param {T | null} meanwhile What to give until it answers. */
  follow(path, meanwhile = null) {
    if (path !== this.#path) {
      [this.#path, this.value, this.trouble, this.#shown] = [path, meanwhile, "", this.#asked];
      this.refresh();
    }
    return this.value;
  }

  /** The answer, if this is the route that it follows. @param {string} path */
  holding(path) {
    return path === this.#path ? this.value : null;
  }

  async refresh() {
    if (!this.#path) return;
    const turn = ++this.#asked;
    const timer = setTimeout(() => {
      this.overdue ||= turn > this.#shown;
      this.onchange();
    }, OVERDUE_MS);
    try {
      const value = await requestJson(this.#path, this.#request);
      if (turn > this.#shown) [this.value, this.trouble, this.#shown] = [value, "", turn];
      this.overdue = false;
    } catch (error) {
      if (turn <= this.#shown) return;
      [this.trouble, this.refused] = [causeOf(error), error instanceof Refusal];
      if (this.#forgets) this.#shown = turn;
      if (this.#forgets && this.refused) this.value = null;
    } finally {
      clearTimeout(timer);
      this.onchange();
    }
  }
}
