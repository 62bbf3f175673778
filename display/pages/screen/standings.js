// The standings, a page at a time.

/** @import {Bulletin} from "../wire/views.js" */
/** @import {Placed} from "./bulletin.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { points } from "../parts/words.js";
import { roundsOf, table } from "./bulletin.js";
import { card, heading, pager, rank, tag, who } from "./frame.js";
import { paged } from "./instant.js";

const ROWS = 10;

/** How far a table can be trusted. @param {Bulletin} bulletin @param {string} key */
export function caution(bulletin, key) {
  if (bulletin.frozen) return tag("solving", "lock", "Frozen");
  const open = roundsOf(bulletin, key).some((it) => it.provisional);
  return open && tag("judging", "pencil", "Provisional");
}

/** Whether a table has anything to go by. @param {Bulletin} bulletin @param {string} key */
export function scored(bulletin, key) {
  return roundsOf(bulletin, key).length > 0 || playedOff(bulletin, key);
}

/** @param {Bulletin} bulletin @param {string} key */
export function playedOff({ people }, key) {
  return key === "official" && people.some((it) => it.final);
}

/** @param {Placed} placed */
export function unofficial({ place, entry }) {
  return place !== null && !entry.official && !entry.final ? "unofficial" : "";
}

/** @param {Instant} instant @param {Bulletin} bulletin @param {{key: string, title: string}} chosen */
export function standingsScene(instant, bulletin, { key, title }) {
  const { event } = instant.view;
  const all = table(bulletin, key);
  if (!all.length || !scored(bulletin, key)) {
    return card(event.name, "Standings appear when the first round has ended");
  }
  const counted = roundsOf(bulletin, key);
  const last = counted.at(-1);
  const best = Math.max(1, ...all.map(({ entry }) => entry.total));
  const turn = paged(instant, all, 2 * ROWS);
  const row = (/** @type {Placed} */ placed, /** @type {number} */ index) => {
    const { place, entry } = placed;
    const latest = last && last !== counted[0] && (entry.counted ?? entry.rounds)[last.index];
    return h(
      "li",
      { key: entry.id, vars: { index, share: Math.max(0, entry.total / best).toFixed(3) } },
      rank(place ?? "DQ", place !== null && place <= 3),
      who(entry, unofficial(placed)),
      h("span.latest", {}, latest ? `+${points(latest)}` : ""),
      h("b", {}, last && points(entry.total)),
    );
  };
  const after = playedOff(bulletin, key) ? "the play-off" : last?.name;
  const rows = Math.min(ROWS, all.length > ROWS ? Math.ceil(all.length / 2) : all.length);
  return [
    heading(title, `${event.name} · after ${after}`, caution(bulletin, key), pager(turn)),
    h(
      "section.listing",
      { key: "standings" },
      h(
        "ol.ranking",
        { key: `${key} ${turn.page}`, class: all.length > ROWS && "halves", vars: { rows } },
        turn.shown.map(row),
      ),
    ),
  ];
}
