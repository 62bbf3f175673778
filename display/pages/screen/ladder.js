// The play-off's heats. A ladder or a bracket has its joints; any other list goes round by round.

/** @import {Bulletin, Ladder, Match, Seat} from "../wire/views.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { countdown, ordinal } from "../parts/words.js";
import { card, heading, letters, pager, rank, tag, who } from "./frame.js";
import { paged } from "./instant.js";

/** What one screen holds. A larger bracket is shown a part at a time. */
const MATCHES = 4;
const STAGES = 4;
const SEATS = 12;
const LINES = 13.5;
const RANKED = 16;

/** @param {string} stakes */
const lesser = (stakes) => stakes !== "" && !stakes.startsWith("for 1st");

/** @param {Match} match @param {Seat} seat */
function seatRow(
  { phase, best_of, stakes },
  { name, country, seed, stagger_ms, place, won, wins },
) {
  const start = stagger_ms > 0 && `+${countdown(stagger_ms)}`;
  const score = best_of > 1 && (wins > 0 || place !== null || phase !== "ready") && String(wins);
  // "1st" would be misread in a match for 9th.
  const lot = score || (place ? !lesser(stakes) && ordinal(place) : start);
  return h(
    "li",
    { class: won ? "won" : place !== null && "out" },
    h("span.seed", {}, seed),
    h(
      "span.seated",
      {},
      h("bdi.name", { vars: { letters: letters(name) } }, name),
      h("span.country", {}, country),
    ),
    h("span.lot", {}, won && icon("tick"), phase === "bye" ? "" : lot),
  );
}

/** @param {Match} match @param {number} most */
function matchRows(match, most) {
  const open = (/** @type {string} */ words) =>
    h("li.open", {}, h("span", {}, words[0].toUpperCase() + words.slice(1)));
  const rows = [
    ...[...match.seats]
      .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
      .map((seat) => seatRow(match, seat)),
    ...match.open.map(open),
  ];
  if (!rows.length) return [open("not needed")];
  if (rows.length <= most) return rows;
  return [...rows.slice(0, most - 1), h("li.open", {}, `and ${rows.length - most + 1} more`)];
}

/** @param {Match} match @param {number} [most] */
export function matchCard(match, most = Infinity) {
  const { phase, best_of, stakes, seats } = match;
  const asides = [best_of > 1 && `best of ${best_of}`, lesser(stakes) && stakes];
  const usual = asides.filter(Boolean).join(", ");
  const bye = seats.length ? "Bye" : "";
  const now = { running: "Now", paused: "Paused", bye, ended: usual, ready: usual, undrawn: usual };
  return h(
    "div.match",
    { key: match.id, "data-phase": phase },
    h("h2", {}, h("span", {}, match.name), h("b", {}, now[phase])),
    h("ol", {}, matchRows(match, most)),
  );
}

/** @param {Match} match */
const over = ({ phase }) => phase === "ended" || phase === "bye";

/** In lines. @param {Match[]} heats */
const height = (heats) =>
  heats.length * Math.max(...heats.map((it) => 1.3 + matchRows(it, SEATS).length));

/** Whether each heat takes its players from the one or two beside it. @param {Match[][]} columns */
function isTree(columns) {
  return columns.slice(1).every((heats, index) => {
    const before = columns[index].map((it) => it.id);
    const each = before.length / heats.length;
    const fed = (/** @type {Match} */ it, /** @type {number} */ n) =>
      String([...it.feeders].sort()) === String(before.slice(n * each, (n + 1) * each).sort());
    return (each === 2 || before.length * heats.length === 1) && heats.every(fed);
  });
}

/** The columns of each screenful: for a large bracket, the part that is still being played. @param {Match[][]} columns */
function branches(columns) {
  while ((height(columns[0]) > LINES || columns.length > STAGES) && columns[1]) {
    if (!columns[0].every(over)) break;
    columns = columns.slice(1);
  }
  const fit = [MATCHES, 2].find((it) => height(columns[0].slice(0, it)) <= LINES) ?? 1;
  const parts = Math.ceil(columns[0].length / fit);
  return Array.from({ length: parts }, (_, part) =>
    columns.slice(0, STAGES).map((heats) => {
      const from = Math.floor((part * heats.length) / parts);
      return heats.slice(from, from + Math.ceil(heats.length / parts));
    }),
  );
}

/** The same for any list. If it takes several, only the round in hand and its neighbours. @param {Match[][]} stages */
function rounds(stages) {
  const split = stages.map((heats) => {
    const fit = Math.max(1, Math.floor((LINES * heats.length) / height(heats)));
    const size = Math.ceil(heats.length / Math.ceil(heats.length / fit));
    const parts = { length: Math.ceil(heats.length / size) };
    return Array.from(parts, (_, part) => heats.slice(part * size, (part + 1) * size));
  });
  if (split.flat().length <= STAGES) return [split.flat()];
  const hidden = (/** @type {Match} */ it) => it.phase === "undrawn";
  const last = stages.map((heats) => heats.every(over)).lastIndexOf(true);
  const next = stages.findIndex((heats) => heats.some((it) => !over(it) && !hidden(it)));
  const now = next < 0 ? last : next;
  /** @type {Match[][][]} */
  const pages = [];
  for (const columns of now < 0 ? split : split.slice(Math.max(0, now - 1), now + 2)) {
    const page = pages.at(-1);
    // Three columns leave room for names.
    if (page && page.length + columns.length < STAGES) page.push(...columns);
    else while (columns.length) pages.push(columns.splice(0, STAGES));
  }
  return pages;
}

/** @param {Instant} instant @param {Ladder["ranking"]} all */
function finalRanking(instant, all) {
  const turn = paged(instant, all, RANKED);
  const halves = turn.shown.length > RANKED / 2;
  const rows = halves ? Math.ceil(turn.shown.length / 2) : turn.shown.length;
  const lines = turn.shown.map((it, index) =>
    h("li", { key: it.place, vars: { index, share: 0 } }, rank(it.place, it.place <= 3), who(it)),
  );
  return [
    heading("Play-off: final ranking", instant.view.event.name, pager(turn)),
    h("section.listing", {}, h("ol.ranking", { class: halves && "halves", vars: { rows } }, lines)),
  ];
}

/** @param {Instant} instant @param {Bulletin} bulletin */
export function ladderScene(instant, { ladder, frozen }) {
  const { event } = instant.view;
  if (!ladder) return card(event.name, "This event has no play-off");
  const stages = ladder.stages.map(({ heats }) => heats);
  const tree = isTree(stages);
  if (!tree && ladder.ranking.length) return finalRanking(instant, ladder.ranking);
  const turn = paged(instant, tree ? branches(stages) : rounds(stages), 1);
  const [columns] = turn.shown;
  const climbs = tree && stages[0].length === 1 && stages.length > 1;
  const rows = Math.max(...columns.map(height)) + (climbs ? 0.8 * (columns.length - 1) : 0);
  const veiled = ladder.stages.some(({ heats }) => heats.some((it) => it.phase === "undrawn"));
  const column = (/** @type {Match[]} */ heats, /** @type {number} */ index) =>
    h(
      "div.rung",
      { vars: { index }, class: heats.length > 1 && "paired" },
      heats.map((it) => h("div.berth", { key: it.id }, matchCard(it, SEATS))),
    );
  return [
    heading(
      "Play-off",
      event.name,
      veiled && tag("plain", "lock", frozen ? "Line-ups to be announced" : "Not drawn yet"),
      pager(turn),
    ),
    h(
      "section.ladder",
      {
        key: `ladder ${turn.page}`,
        "data-format": climbs ? "ladder" : tree ? "bracket" : "rounds",
        vars: { stages: columns.length, rows },
      },
      columns.map(column),
    ),
  ];
}
