import { causeOf, Refusal, requestJson } from "./access.js";

/** Marking changes a desk many times a second. */
const REST_MS = 2000;
const RETRY_MS = 2000;
/** For what changes with no event, such as the space on the disk. */
const OLDEST_MS = 60_000;
const LOOK_MS = 100;

let news = "";
/** This page's own changes are fetched with no rest. */
let writes = 0;
addEventListener("answered", (event) => {
  if (/** @type {CustomEvent} */ (event).detail !== "GET") writes++;
});

/** Makes every Watch fetch again, if this differs from before. @param {unknown} signs From the feed. */
export function heard(signs) {
  news = JSON.stringify(signs);
}

/**
 * The latest answer of a route that is too big for the feed. It is fetched again when the feed
 * gives a sign of change, and the page is visible.
 * @template T
 */
export class Watch {
  /** @type {T | null} */
  value = null;
  trouble = "";
  /** Whether the trouble is that the server said no. */
  refused = false;
  #path = "";
  #asked = 0;
  #shown = 0;
  #askedAt = 0;
  #askedFor = { news, writes };
  #currentAt = 0;
  #pending = 0;
  #request;
  #forgets;
  #delayMs;

  /**
   * With `forgets`, a refusal takes the last answer away, and no older one can bring it back.
   * `delayMs` is a wait after each sign of change.
   * @param {{patience?: number, forgets?: boolean, delayMs?: number}} [options]
   */
  constructor({ forgets = false, delayMs = 0, ...request } = {}) {
    this.#request = request;
    this.#forgets = forgets;
    this.#delayMs = delayMs;
    setInterval(() => this.#due() && this.refresh(), LOOK_MS);
  }

  #due() {
    const now = performance.now();
    const [age, behind] = [now - this.#askedAt, news !== this.#askedFor.news];
    if (!behind) this.#currentAt = now;
    if (document.hidden || this.#pending) return false;
    if (writes !== this.#askedFor.writes) return true;
    if (behind) return age > REST_MS && now - this.#currentAt > this.#delayMs;
    return age > (this.trouble && !this.refused ? RETRY_MS : OLDEST_MS);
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
    [this.#askedAt, this.#askedFor] = [performance.now(), { news, writes }];
    this.#pending++;
    try {
      const value = await requestJson(this.#path, this.#request);
      if (turn > this.#shown) [this.value, this.trouble, this.#shown] = [value, "", turn];
    } catch (error) {
      if (turn <= this.#shown) return;
      [this.trouble, this.refused] = [causeOf(error), error instanceof Refusal];
      if (this.#forgets) this.#shown = turn;
      if (this.#forgets && this.refused) this.value = null;
    } finally {
      this.#pending--;
    }
  }
}
