// What a scene is drawn from. All of it comes from the server, so that screens agree.

/** @import {Feed} from "../wire/feed.js" */
/** @import {View} from "../wire/views.js" */

/**
 * @typedef {object} Instant
 * @property {View} view
 * @property {number} now The event's time.
 * @property {number} pace Event seconds to a real one when the clock last ran.
 * @property {boolean} ticking
 * @property {boolean} live
 */

const PAGE_MS = 10_000;

let lastRate = 1;

/** @param {Feed<View>} feed @returns {Instant | null} */
export function instant({ view, clock, live }) {
  if (!view) return null;
  lastRate = clock.rate || lastRate;
  return { view, now: clock.now(), pace: lastRate, ticking: clock.rate > 0, live };
}

/** Real milliseconds since a time on the event's clock, which a replay runs faster. @param {Instant} instant @param {number} at */
export function since({ now, pace }, at) {
  return (now - at) / pace;
}

/**
 * The items whose turn it is.
 * @template T
 * @param {Instant} at @param {T[]} items @param {number} size
 */
export function paged(at, items, size) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const turns = since(at, 0) / PAGE_MS;
  const page = Math.floor(turns) % pages;
  return { shown: items.slice(page * size, (page + 1) * size), page, pages, spent: turns % 1 };
}

/** The announcement that stands now. @param {Instant} instant */
export function announcement({ view, now }) {
  const made = view.show.announcement;
  return made && now < (made.until ?? Infinity) ? made : null;
}
