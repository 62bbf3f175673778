// The standings and the ladder, fetched when the feed says that there is a new edition.

/** @import {Bulletin, Standing} from "../wire/views.js" */

import { changed } from "../wire/feed.js";

/** @typedef {{place: number | null, entry: Standing}} Placed The disqualified have no place. */

const PATIENCE_MS = 8000;
const STALE_MS = 4000;

export class Subscription {
  /** @type {Bulletin | null} */
  #bulletin = null;
  #edition = "";
  /** The edition as the server itself named it. Changes can be applied to no other. */
  #since = "";
  #busy = false;
  #notBefore = 0;
  /** @type {number | null} */
  #dueSince = null;
  #awaited = false;
  #restMs;

  /** @param {number} restMs The least time between two fetches: marking makes an edition a second. */
  constructor(restMs) {
    this.#restMs = restMs;
  }

  /** @param {string} edition */
  read(edition) {
    const now = performance.now();
    const behind = edition !== this.#edition;
    // A whole hall hears of an edition at the same moment, and must not ask for it at once.
    if (behind && !this.#awaited && this.#bulletin)
      this.#notBefore = Math.max(this.#notBefore, now + (Math.random() * this.#restMs) / 2);
    this.#awaited = behind;
    if (!behind) this.#dueSince = null;
    else if (!this.#busy && now >= this.#notBefore) {
      this.#dueSince ??= now;
      this.#fetch(edition);
    }
    const stale = this.#dueSince !== null && now - this.#dueSince > STALE_MS;
    return { bulletin: this.#bulletin, stale };
  }

  /** @param {string} edition */
  async #fetch(edition) {
    this.#busy = true;
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
    try {
      const since = this.#since && `?${new URLSearchParams({ since: this.#since })}`;
      const response = await fetch(`/api/bulletin${since}`, { signal: stop.signal });
      if (response.ok) {
        const answer = await response.json();
        this.#bulletin = answer.changes ? changed({ ...this.#bulletin }, answer.changes) : answer;
        // The answer's own edition, where it says: the feed's may be a step behind or ahead.
        this.#since = response.headers.get("ETag")?.match(/"(.+)"/)?.[1] ?? "";
        this.#edition = this.#since || edition;
        this.#dueSince = null;
      }
    } catch {
      // The next frame asks again, and `stale` says so if that goes on.
    } finally {
      clearTimeout(timer);
      this.#busy = false;
      this.#notBefore = performance.now() + this.#restMs * (1 + Math.random() / 2);
    }
  }
}

/**
 * Places among these entries alone. Equals share one.
 * @param {Standing[]} entries @param {(entry: Standing) => number | null} order The least is the best.
 * @returns {Placed[]}
 */
function ranked(entries, order) {
  const keyed = entries.map((entry) => ({ entry, key: order(entry) ?? Number.MAX_VALUE }));
  keyed.sort((a, b) => a.key - b.key);
  let place = 0;
  return keyed.map(({ entry, key }, index) => {
    if (!index || key !== keyed[index - 1].key) place = index + 1;
    return { place: key === Number.MAX_VALUE ? null : place, entry };
  });
}

/** @param {Bulletin} bulletin @param {string} key */
export function table({ people, teams }, key) {
  if (key === "teams") return ranked(teams, (it) => it.rank);
  if (key === "official") {
    const official = people.filter((it) => it.final ?? it.official);
    return ranked(official, (it) => it.final ?? it.official);
  }
  const category = key.match(/^category:(.*)/s)?.[1];
  const members = people.filter((it) => !category || it.categories.includes(category));
  return ranked(members, (it) => it.rank);
}

/** The rounds that count in a table, each with its place in an entry's `rounds`. @param {Bulletin} bulletin @param {string} key */
export function roundsOf({ rounds }, key) {
  return rounds.map((it, index) => ({ ...it, index })).filter((it) => key === "teams" || !it.teams);
}
