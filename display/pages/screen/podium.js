/** @import {Heat, Lane} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { raceTime } from "../parts/race.js";
import { ordinal } from "../parts/words.js";
import { who } from "./lanes.js";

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

/** @param {Heat} heat */
export function podium(heat) {
  const order = [...heat.lanes].sort((a, b) => (a.place ?? a.rank) - (b.place ?? b.rank));
  const rest = order.filter((lane) => !onPodium(heat, lane));
  const step = (/** @type {Lane} */ lane) =>
    h(
      "li",
      { key: lane.competitor, class: `place-${lane.place}` },
      h("bdi.name", {}, lane.name),
      h("span.country", {}, lane.country),
      h("div.step", {}, h("b", {}, ordinal(lane.place ?? 0)), h("span", {}, result(heat, lane))),
    );
  const row = (/** @type {Lane} */ lane) =>
    h(
      "li",
      { key: lane.competitor },
      h("span.rank", {}, lane.status === "withdrawn" ? "–" : lane.place),
      who(lane),
      h("span.soft", {}, result(heat, lane)),
    );
  return h(
    "section.ceremony",
    { key: "ceremony", vars: { lanes: rest.length } },
    h("ol.podium", {}, order.filter((lane) => onPodium(heat, lane)).map(step)),
    rest.length > 0 && h("ol.field", {}, rest.map(row)),
  );
}
