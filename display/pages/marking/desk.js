// What the marking and entry pages share: the chosen round, kept fresh, and words for its marks.

/** @import {Outbox} from "../wire/outbox.js" */
/** @import {Command, Gap, MarkedRound, MarkingDesk, Outcome} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { Watch } from "../wire/watch.js";

/** @typedef {Outcome | Gap} Standing */

/** @typedef {{outbox: Outbox, send: (command: Command) => Promise<boolean>}} Sender */

/** @type {Watch<MarkingDesk>} */
export const watched = new Watch();
let chosen = new URLSearchParams(location.search).get("round") ?? "";

export function currentDesk() {
  const desk = watched.follow(`/api/marking?${new URLSearchParams({ round: chosen })}`);
  if (chosen || !desk?.round) return desk;
  chosen = desk.round.id; // Or the page would move to another round under a typist's fingers.
  return null;
}

/** @param {MarkingDesk} desk @param {() => void} onchange */
export function roundChooser(desk, onchange) {
  const choose = (/** @type {Event} */ event) => {
    chosen = /** @type {HTMLSelectElement} */ (event.target).value;
    history.replaceState(null, "", `?${new URLSearchParams({ round: chosen })}`);
    onchange();
  };
  return h(
    "select",
    { "aria-label": "Round", onchange: choose },
    desk.rounds.map(({ id, label, name, finalised }) =>
      h(
        "option",
        { key: id, value: id, selected: id === chosen },
        `${label}. ${name}`,
        finalised && " (finalised)",
      ),
    ),
  );
}

/** @type {Record<Standing, {sign: string, words: string, tone: string}>} */
export const STANDINGS = {
  right: { sign: "✓", words: "right", tone: "right" },
  wrong: { sign: "✗", words: "wrong", tone: "wrong" },
  minor_proposed: { sign: "m?", words: "proposed as minor", tone: "judging" },
  minor: { sign: "m", words: "a minor mistake", tone: "wrong" },
  missing: { sign: "·", words: "missing", tone: "plain" },
  doubtful: { sign: "?", words: "doubtful", tone: "judging" },
  doubled: { sign: "2", words: "doubled", tone: "judging" },
  entered_once: { sign: "1", words: "entered once", tone: "solving" },
};

/** @param {MarkedRound} round @param {number} number */
export function entrantOf(round, number) {
  return round.entrants.find((each) => each.number === number);
}

/** @param {MarkedRound} round @param {number} item */
export function itemName(round, item) {
  const { title, part } = round.items[item - 1];
  return `${item}. ${title}${part ? `, part ${part}` : ""}`;
}
