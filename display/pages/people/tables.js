// The tables of competitors and teams, for the event's own and for an import's preview.

/** @import {Child} from "../parts/dom.js" */
/** @import {Person, TeamRow} from "../wire/views.js" */

import { h } from "../parts/dom.js";

const MOST_ROWS = 300;

/** @param {string[]} headings @param {[number, ...Child[]][]} rows Each starts with its key. */
function table(headings, rows) {
  if (!rows.length) return h("p.soft", {}, "Nobody here.");
  const heads = headings.map((heading) => h(heading ? "th" : "td", {}, heading));
  const body = rows.slice(0, MOST_ROWS).map(([key, ...cells]) =>
    h(
      "tr",
      { key },
      cells.map((cell, at) => h("td", { "data-heading": headings[at] }, cell)),
    ),
  );
  return h(
    "div",
    {},
    h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body)),
    rows.length > MOST_ROWS && h("p.soft", {}, `The first ${MOST_ROWS} of ${rows.length}.`),
  );
}

/** @param {Person[]} people @param {string} heading @param {(person: Person) => Child} last */
export function peopleTable(people, heading, last) {
  return table(
    ["Number", "Name", "Country", "Team", "Desk", "Official", "Categories", heading],
    people.map((it) => [
      it.number,
      it.number,
      h("bdi", {}, it.name),
      it.country,
      it.team_name,
      it.desk,
      it.official ? "Yes" : "No",
      it.categories.join(", "),
      last(it),
    ]),
  );
}

/** @param {TeamRow[]} teams @param {Person[]} people @param {string} heading @param {(team: TeamRow) => Child} last */
export function teamTable(teams, people, heading, last) {
  const sizes = new Map();
  for (const { team } of people) sizes.set(team, (sizes.get(team) ?? 0) + 1);
  return table(
    ["Team", "Kind", "Country", "Captain", "Table", "Members", heading],
    teams.map((it) => [
      it.number,
      h("bdi", {}, it.name),
      it.kind,
      it.country,
      it.captain,
      it.desk,
      sizes.get(it.number) ?? 0,
      last(it),
    ]),
  );
}
