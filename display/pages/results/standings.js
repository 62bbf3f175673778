// One table of the standings, with each entry's rounds a tap away.

/** @import {Placed} from "../screen/bulletin.js" */
/** @import {Bulletin, Standing} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { ordinal, points } from "../parts/words.js";
import { roundsOf, table } from "../screen/bulletin.js";
import { rank, who } from "../screen/frame.js";
import { playedOff, scored, unofficial } from "../screen/standings.js";
import { found } from "./search.js";

/** @param {Bulletin} bulletin @param {string} key @param {Standing} entry */
function rounds(bulletin, key, entry) {
  const field = (key === "teams" ? bulletin.teams : bulletin.people).filter((it) => it.rank);
  const rows = roundsOf(bulletin, key).map(({ name, provisional, index }) => {
    const own = entry.rounds[index];
    const counts = entry.counted?.[index] ?? own;
    const better = field.filter((it) => (it.rounds[index] ?? -Infinity) > (own ?? 0)).length;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name, provisional && h("small", {}, " provisional")),
      h(
        "td",
        {},
        own === null ? "–" : points(own),
        counts !== null && counts !== own && ` counts ${points(counts)}`,
      ),
      h("td", {}, own === null || !entry.rank ? "–" : ordinal(better + 1)),
    );
  });
  const members = bulletin.people.filter((it) => key === "teams" && it.team === entry.name);
  const facts = [
    key !== "teams" && entry.team,
    ...entry.categories,
    rows.length > 0 && entry.official && `${ordinal(entry.official)} official`,
    entry.final && `${ordinal(entry.final)} after the play-off`,
    ...members.map((it) => `${it.name} ${points(it.total)}`),
  ];
  const headings = ["Round", "Points", "Place"].map((it) => h("th", { scope: "col" }, it));
  return h(
    "div.rounds",
    {},
    h("p.soft", {}, facts.filter(Boolean).join(" · ")),
    rows.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
    entry.remarks && h("p.soft", {}, entry.remarks),
  );
}

/**
 * @param {Bulletin} bulletin
 * @param {{key: string, typed: string, opened: Set<number>}} choice
 * @param {(id: number) => void} toggle
 */
export function standings(bulletin, { key, typed, opened }, toggle) {
  const known = scored(bulletin, key);
  const counted = roundsOf(bulletin, key).length > 0;
  const row = (/** @type {Placed} */ placed) => {
    const { place, entry } = placed;
    const open = opened.has(entry.id);
    return h(
      "li",
      { key: entry.id },
      h(
        "button",
        { "aria-expanded": String(open), onclick: () => toggle(entry.id) },
        rank(known ? (place ?? "DQ") : "–", known && place !== null && place <= 3),
        who(entry, unofficial(placed)),
        h("b", {}, counted && points(entry.total)),
      ),
      open && rounds(bulletin, key, entry),
    );
  };
  const rows = table(bulletin, key).filter(({ entry }) =>
    found(typed, entry.name, entry.country, key === "teams" ? "" : entry.team),
  );
  const note = playedOff(bulletin, key)
    ? "The play-off decided the top places."
    : bulletin.tie_breaks;
  const nobody = typed ? `Nobody in this table matches “${typed}”.` : "Nobody is in this table.";
  return h(
    "div.listing",
    {},
    h("p.soft", { role: "status" }, !rows.length ? nobody : !known && "No round has ended yet."),
    h("ol.entries", {}, rows.map(row)),
    known && rows.length > 0 && h("p.soft", {}, bulletin.rules && `${bulletin.rules} `, note),
  );
}
