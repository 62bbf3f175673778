// The race: a lane for each finalist and a box for each puzzle.

/** @import {Heat, Lane} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { currentPuzzle, minuteLeft, returned, statusAt, summary } from "../parts/race.js";
import { counted, countdown } from "../parts/words.js";

/** @param {Heat} heat @param {number} time */
export function race(heat, time) {
  const order = [...heat.lanes].sort((a, b) => a.rank - b.rank || a.seed - b.seed);
  return h(
    "section.race",
    { vars: { lanes: heat.lanes.length, puzzles: heat.puzzles.length } },
    h(
      "div.columns",
      { "aria-hidden": "true" },
      h(
        "div.track",
        {},
        heat.puzzles.map(({ title }) => h("span", {}, title)),
      ),
    ),
    // Lanes keep their order in the page and slide to their rows, so overtaking can be seen.
    h(
      "ol.lanes",
      {},
      heat.lanes.map((lane) => laneRow(heat, lane, order.indexOf(lane), time)),
    ),
  );
}

/** A long name is set smaller before it is cut short. @param {Lane} lane */
export function who({ name, country }) {
  return h(
    "span.who",
    {},
    h("bdi.name", { vars: { letters: name.length } }, name),
    h("span.country", {}, country),
  );
}

/** @param {Heat} heat @param {Lane} lane @param {number} row @param {number} time */
function laneRow(heat, lane, row, time) {
  const { tone, sign, words } = summary(heat, lane, time);
  const medal = lane.place !== null && lane.place <= heat.finishers && !lane.provisional;
  const detail = ["solving", "judging"].includes(lane.status)
    ? currentPuzzle(heat, lane)
    : [lane.tied && "tied", lane.provisional && "provisional"].filter(Boolean).join(", ");
  return h(
    "li.lane",
    { key: lane.competitor, vars: { row }, "data-status": statusAt(lane, time) },
    h(
      "span.rank",
      { class: medal && `medal place-${lane.place}` },
      lane.status === "withdrawn" ? "–" : (lane.place ?? lane.rank),
    ),
    who(lane),
    h(
      "div.track",
      {},
      heat.puzzles.map((_, puzzle) => box(heat, lane, puzzle, time)),
    ),
    h(
      "span.status",
      { class: tone },
      icon(sign),
      h("span", {}, words, detail && h("small", {}, detail)),
    ),
  );
}

/** @param {Heat} heat @param {Lane} lane @param {number} puzzle @param {number} time */
function box(heat, lane, puzzle, time) {
  const count = lane.returns[puzzle];
  const returns =
    count > 0 &&
    h(
      "span.returns",
      { role: "img", "aria-label": counted(count, "returned sheet") },
      icon("back"),
      count,
    );
  if (typeof lane.splits[puzzle] === "number") {
    return h("span.box.done", { key: `done ${puzzle}` }, icon("tick"), returns);
  }
  const status = puzzle === lane.on ? statusAt(lane, time) : null;
  if (status === "judging" || status === "overdue") {
    const { ms, share } = minuteLeft(heat, lane.release_at, time);
    const face = h("span.minute", {}, countdown(ms));
    return h(
      "span.box.now.judging.draining",
      { key: `hand ${puzzle}`, vars: { left: share } },
      face,
      returns,
    );
  }
  if (status === "solving") {
    const tone = returned(lane) ? "wrong" : "solving";
    return h("span.box.now", { key: `${tone} ${puzzle}`, class: tone }, icon("pencil"), returns);
  }
  return h("span.box", { key: puzzle }, returns);
}
