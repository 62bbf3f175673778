// The podium: a heat's, all at once, or the championship's, place by place.

/** @import {Child} from "../parts/dom.js" */
/** @import {Heat, Lane, Revealed, Show} from "../wire/views.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { raceTime } from "../parts/race.js";
import { ordinal, points } from "../parts/words.js";
import { heading, letters, rank, who } from "./frame.js";

const STEPS = [1, 2, 3];
const FIELD = 9;

/** Whether the places can be celebrated: the heat is over and none of them is in doubt. @param {Heat} heat */
export function settled(heat) {
  return heat.settled && heat.lanes.some((lane) => onPodium(heat, lane));
}

/** @param {Heat} heat @param {Lane} lane */
function onPodium(heat, lane) {
  return (
    lane.status !== "withdrawn" && lane.place !== null && lane.place <= Math.min(3, heat.finishers)
  );
}

/** @param {Heat} heat @param {Lane} lane */
function result(heat, lane) {
  if (lane.status === "withdrawn") return "Withdrawn";
  if (lane.status === "finished") return raceTime(heat, lane.finished_at);
  return `${lane.solved} of ${heat.puzzles.length}`;
}

/** @param {{name: string, country: string}} person @param {Child} [note] */
function winner({ name, country }, note) {
  const word = Math.max(...name.split(/[\s-]/).map(letters));
  return h(
    "div.winner",
    {},
    h("bdi.name", { vars: { letters: letters(name), word } }, name),
    h("span.country", {}, country, note),
  );
}

/** @param {number} place @param {Child[]} winners @param {string} words */
function step(place, winners, words) {
  const won = winners.length > 0;
  return h(
    "li",
    { key: `${place} ${won}`, class: `place-${place} ${won ? "won" : "veiled"}` },
    h(
      "div.winners",
      { vars: { sharing: winners.length || 1 } },
      won ? winners : h("span", { role: "img", "aria-label": "Not yet revealed" }, "?"),
    ),
    h("div.step", {}, h("b", {}, ordinal(place)), h("span", {}, words)),
  );
}

function confetti() {
  const scrap = (/** @type {unknown} */ _, /** @type {number} */ n) =>
    h("i", { vars: { x: (n * 61) % 100, lag: ((n * 37) % 30) / 10, spin: (n % 7) - 3 } });
  return h("div.confetti", { key: "confetti" }, Array.from({ length: 48 }, scrap));
}

/** @param {Instant} instant @param {Heat} heat */
export function heatPodium({ view }, heat) {
  const order = [...heat.lanes].sort((a, b) => (a.place ?? a.rank) - (b.place ?? b.rank));
  const rest = order.filter((lane) => !onPodium(heat, lane)).slice(0, FIELD);
  const steps = STEPS.map((place) => {
    const lanes = order.filter((lane) => onPodium(heat, lane) && lane.place === place);
    const winners = lanes.map((lane) => winner(lane));
    return lanes.length > 0 && step(place, winners, result(heat, lanes[0]));
  });
  const row = (/** @type {Lane} */ lane) =>
    h(
      "li",
      { key: lane.competitor },
      rank(lane.status === "withdrawn" ? "–" : lane.place, false),
      who(lane),
      h("span.soft", {}, result(heat, lane)),
    );
  return [
    heading(view.event.name, `${heat.name} · Final result`),
    h(
      "section.ceremony.at-once",
      { key: `podium ${heat.id}`, vars: { lanes: rest.length } },
      h("ol.podium", {}, steps),
      rest.length > 0 && h("ol.field", {}, rest.map(row)),
      confetti(),
    ),
  ];
}

/** How far someone has come up from the frozen standings. @param {number} place @param {number | null} was */
function climb(place, was) {
  return was !== null && was > place && h("span.climb", {}, icon("up"), `from ${ordinal(was)}`);
}

/** @param {Revealed["winners"][number]} winner */
export function score({ points: total }) {
  return total === null ? "" : `${points(total)} points`;
}

/** @param {Instant} instant @param {Show["tables"][number]} table */
export function ceremony({ view }, { key, title, steps }) {
  // Two who share a place leave the next one empty.
  const skipped = (/** @type {number} */ place) =>
    steps.some((it) => it.place < place && place < it.place + it.winners.length);
  const top = STEPS.filter((place) => !skipped(place)).map((place) => {
    const winners = steps.find((it) => it.place === place)?.winners ?? [];
    const names = winners.map((it) => winner(it, climb(place, it.was)));
    return step(place, names, winners.length ? score(winners[0]) : "");
  });
  const rest = steps
    .filter(({ place }) => place > STEPS.length)
    .reverse()
    .flatMap(({ place, winners }) =>
      winners.map((it) =>
        h("li", { key: it.id }, rank(place, false), who(it), h("b", {}, points(it.points))),
      ),
    );
  return [
    heading(title, view.event.name),
    h(
      "section.ceremony",
      { key: `ceremony ${key}`, vars: { lanes: rest.length } },
      h("ol.podium", {}, top),
      rest.length > 0 && h("ol.field", {}, rest),
      steps.some(({ place }) => place === 1) && confetti(),
    ),
  ];
}
