// The play-off's ladder or bracket.

/** @import {Bulletin, Ladder, Match, Seat} from "../wire/views.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { countdown, ordinal } from "../parts/words.js";
import { card, heading, letters, pager, tag } from "./frame.js";
import { paged } from "./instant.js";

/** What one screen holds. A larger bracket is shown a part at a time. */
const MATCHES = 4;
const STAGES = 4;
const SEATS = 12;

/** @param {Match} match @param {Seat} seat */
function seatRow({ phase }, { name, country, seed, stagger_ms, place, won }) {
  const start = stagger_ms > 0 && `+${countdown(stagger_ms)}`;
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
    h("span.lot", {}, won && icon("tick"), phase === "bye" ? "" : place ? ordinal(place) : start),
  );
}

/** @param {Ladder} ladder @param {Match} match @param {number} most */
function matchRows({ stages }, match, most) {
  const open = (/** @type {string} */ words) => h("li.open", {}, words);
  const named = (/** @type {string} */ id) =>
    stages.flatMap(({ heats }) => heats).find((it) => it.id === id)?.name;
  const awaited = match.phase === "undrawn" ? match.feeders.map(named) : match.awaited;
  const rows = [
    ...[...match.seats]
      .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
      .map((seat) => seatRow(match, seat)),
    ...match.seeds.map((seed) => open(`Seed ${seed}`)),
    ...awaited.map((name) => open(`Winner of ${name}`)),
  ];
  if (rows.length <= most) return rows;
  return [...rows.slice(0, most - 1), open(`and ${rows.length - most + 1} more`)];
}

/** @param {Ladder} ladder @param {Match} match @param {number} [most] */
export function matchCard(ladder, match, most = Infinity) {
  const note = { running: "Now", paused: "Paused", bye: "Bye", ended: "", ready: "", undrawn: "" };
  return h(
    "div.match",
    { key: match.id, "data-phase": match.phase },
    h("h2", {}, h("span", {}, match.name), h("b", {}, note[match.phase])),
    h("ol", {}, matchRows(ladder, match, most)),
  );
}

/** The columns of each screenful: for a large bracket, the part that is still being played. @param {Ladder} ladder */
function screenfuls({ stages }) {
  const over = (/** @type {Match} */ it) => it.phase === "ended" || it.phase === "bye";
  let columns = stages.map(({ heats }) => heats);
  while ((columns[0].length > MATCHES || columns.length > STAGES) && columns[0].every(over)) {
    columns = columns.slice(1);
  }
  const parts = Math.ceil(columns[0].length / MATCHES);
  return Array.from({ length: parts }, (_, part) =>
    columns.slice(0, STAGES).map((heats) => {
      const from = Math.floor((part * heats.length) / parts);
      return heats.slice(from, from + Math.ceil(heats.length / parts));
    }),
  );
}

/** @param {Instant} instant @param {Bulletin} bulletin */
export function ladderScene(instant, { ladder, frozen }) {
  const { event } = instant.view;
  if (!ladder) return card(event.name, "This event has no play-off");
  const turn = paged(instant, screenfuls(ladder), 1);
  const [columns] = turn.shown;
  const height = (/** @type {Match[]} */ heats) =>
    heats.length * Math.max(...heats.map((it) => 1.3 + matchRows(ladder, it, SEATS).length)) +
    (ladder.format === "ladder" ? 0.8 * (columns.length - 1) : 0);
  const veiled = ladder.stages.some(({ heats }) => heats.some((it) => it.phase === "undrawn"));
  const column = (/** @type {Match[]} */ heats, /** @type {number} */ index) =>
    h(
      "div.rung",
      { vars: { index }, class: heats.length > 1 && "paired" },
      heats.map((it) => h("div.berth", { key: it.id }, matchCard(ladder, it, SEATS))),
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
        "data-format": ladder.format,
        vars: { stages: columns.length, rows: Math.max(...columns.map(height)) },
      },
      columns.map(column),
    ),
  ];
}
