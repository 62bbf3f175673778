// What waits for a judge, and what was decided last.

/** @import {Child} from "../parts/dom.js" */
/** @import {MarkedRound, Place, Tiles} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { entrantOf, STANDINGS } from "./desk.js";

const KEYS = [
  ["↓", "next"],
  ["R", "the reading"],
  ["W", "whole page"],
  ["Esc", "all booklets"],
];

/**
 * @typedef {object} Hands
 * @property {Place | number | null} inHand
 * @property {Place | number | undefined} last This judge's last decision.
 * @property {(what: Place | number) => void} open
 * @property {() => unknown} start
 * @property {() => unknown} undo
 * @property {(work: keyof Tiles) => void} deal
 * @property {() => void} startSample
 */

/** @param {MarkedRound} round @param {Hands} hands */
export function queueList(round, { inHand, last, open, start, undo, deal, startSample }) {
  /** @param {Place} it */
  const name = (it) => [h("bdi", {}, entrantOf(round, it.entrant)?.name), `, puzzle ${it.item}`];
  /** @param {Place | number} what @param {(Child | Child[])[]} words */
  const line = (what, ...words) => {
    const key = JSON.stringify(what);
    const current = key === JSON.stringify(inHand) && "true";
    const props = { "aria-current": current, onclick: () => open(what) };
    return h("li", { key }, h("button", props, h("span", {}, ...words)));
  };
  const { crops, wall, glance } = round.tiles;
  const idle = round.open && !round.queue.length && !round.unknown.length && !crops && !wall;
  /** @param {number} count @param {string} words @param {() => void} act */
  const job = (count, words, act, look = "") =>
    inHand === null &&
    count > 0 &&
    h("button", { key: words, class: look, onclick: act }, words, h("span.count", {}, count));
  return h(
    "section.waiting",
    { "aria-label": "Queue" },
    h("h2", {}, "For a judge"),
    job(crops, "Judge crops", () => deal("crops"), "main"),
    job(wall, "Judge thumbnails", () => deal("wall"), "main"),
    inHand === null &&
      round.queue.length > 0 &&
      h("button.main", { key: "start", onclick: start }, "Judge whole sheets", h("kbd", {}, "↓")),
    last &&
      !round.finalised &&
      h("button", { key: "undo", onclick: undo }, "Undo my last", h("kbd", {}, "U")),
    (idle || !round.open) && h("p.soft", {}, "Nothing is waiting."),
    h(
      "ol",
      {},
      round.unknown.map((it) => line(it, `Unknown page ${it}`)),
      round.queue.map(({ entrant, item, standing }) =>
        line(
          { entrant, item },
          name({ entrant, item }),
          " ",
          h("small", {}, STANDINGS[standing].words),
        ),
      ),
    ),
    inHand === null &&
      glance + round.sample.length > 0 &&
      h("h2", { key: "optional" }, "If there is time"),
    job(round.sample.length, "Spot-check the scanner", startSample),
    job(glance, "Glance at its zeros", () => deal("glance")),
    round.aside.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "Set aside"),
        h(
          "ol",
          {},
          round.aside.map((it) => line(it, `Page ${it}`)),
        ),
      ),
    inHand !== null &&
      h(
        "ul.hints.soft",
        {},
        KEYS.map(([key, use]) => h("li", {}, h("kbd", {}, key), ` ${use}`)),
      ),
    round.recent.length > 0 &&
      h(
        "details",
        { key: "recent" },
        h("summary", {}, "Latest decisions"),
        round.recent.map((it) =>
          h("p.soft", {}, name(it), `: ${STANDINGS[it.mark].words} (${it.by})`),
        ),
      ),
  );
}
