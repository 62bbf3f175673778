// The race: a lane for each finalist and a box for each puzzle.

/** @import {Heat, Lane} from "../wire/views.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import {
  currentPuzzle,
  gapInWords,
  heatClock,
  heatTime,
  minuteLeft,
  raceOrder,
  returned,
  statusAt,
  summary,
} from "../parts/race.js";
import { counted, countdown } from "../parts/words.js";
import { heading, pager, rank, who } from "./frame.js";
import { paged } from "./instant.js";
import { flash, moments } from "./moments.js";

/** More lanes than this go in two columns, and past twice as many the second column pages. */
const ROWS = 12;
/** With more puzzles, their titles would be too small to read. */
const TITLED = 10;
const COUNT_IN_MS = 10_000;

/** @param {Heat} heat */
export function goal(heat) {
  if (heat.phase === "ended") return heat.settled ? "Final result" : "Places to be confirmed";
  const home = heat.lanes.filter((lane) => lane.status === "finished").length;
  if (home) return `${home} of ${heat.finishers} finished`;
  const first = heat.finishers > 1 ? `first ${heat.finishers}` : "first";
  return `${counted(heat.puzzles.length, "puzzle")} · ${first} to finish`;
}

/** @param {Heat} heat @param {number} time */
export function raceClock(heat, time) {
  const { label, face } = heatClock(heat, time);
  return (
    heat.phase !== "ended" &&
    h(
      "p.clock",
      { "data-phase": heat.phase },
      h("span.label", {}, heat.phase === "paused" && icon("pause"), label),
      h("b", {}, face),
    )
  );
}

/** @param {Heat} heat @param {number} time */
export function countIn(heat, time) {
  const ahead = heat.phase === "running" ? (heat.started_at ?? 0) - time : 0;
  const count = ahead > 0 && ahead <= COUNT_IN_MS && Math.ceil(ahead / 1000);
  return count && h("p.count-in", { "aria-hidden": "true" }, h("b", { key: count }, count));
}

/** @param {Instant} instant @param {Heat} heat */
export function raceScene(instant, heat) {
  const time = heatTime(heat, instant.now);
  const order = raceOrder(heat);
  const rows = order.length > ROWS ? Math.min(ROWS, Math.ceil(order.length / 2)) : order.length;
  const turn = paged(instant, order.slice(rows), rows);
  const shown = [...order.slice(0, rows), ...turn.shown];
  const fresh = moments(instant, heat);
  const halves = order.length > ROWS;
  const titled = !halves && heat.puzzles.length <= TITLED;
  const titles = heat.puzzles.map(({ title }) => h("span", {}, title));

  const row = (/** @type {Lane} */ lane) => {
    const at = shown.indexOf(lane);
    const props = {
      key: lane.competitor,
      vars: { row: at % rows, column: Math.floor(at / rows), at },
      "data-status": statusAt(lane, time),
      "data-moment": fresh.find((it) => it.lane === lane)?.tone,
    };
    return h("li.lane", props, laneCells(heat, lane, time, titled));
  };
  return [
    heading(
      instant.view.event.name,
      `${heat.name} · ${goal(heat)}`,
      flash(fresh[0]),
      pager(turn),
      raceClock(heat, time),
    ),
    h(
      "section.race",
      {
        key: `race ${heat.id}`,
        class: halves ? "halves" : titled ? "titled" : "crowded",
        vars: { rows, lanes: shown.length, puzzles: heat.puzzles.length },
      },
      titled && h("div.columns", { "aria-hidden": "true" }, h("div.track", {}, titles)),
      // Lanes keep their order in the page and slide to their rows, so overtaking can be seen.
      h("ol.lanes", {}, heat.lanes.filter((lane) => shown.includes(lane)).map(row)),
      countIn(heat, time),
    ),
  ];
}

/** @param {Heat} heat @param {Lane} lane */
export function laneRank(heat, lane) {
  const medal = lane.place !== null && lane.place <= heat.finishers && !lane.provisional;
  if (lane.status === "withdrawn") return rank("–", false);
  return rank(lane.place ?? lane.rank, medal);
}

/** @param {Heat} heat @param {Lane} lane @param {number} time */
export function track(heat, lane, time) {
  return h(
    "div.track",
    { role: "img", "aria-label": `${lane.solved} of ${heat.puzzles.length} solved` },
    heat.puzzles.map((_, puzzle) => box(heat, lane, puzzle, time)),
  );
}

/** @param {Heat} heat @param {Lane} lane @param {number} time @param {boolean} titled */
function laneCells(heat, lane, time, titled) {
  const { tone, sign, words } = summary(heat, lane, time);
  const detail = ["solving", "judging"].includes(lane.status)
    ? (titled ? "" : `${lane.on + 1}. `) + currentPuzzle(heat, lane)
    : [lane.tied && "tied", lane.provisional && "provisional"].filter(Boolean).join(", ");
  return [
    laneRank(heat, lane),
    who(lane),
    track(heat, lane, time),
    h(
      "span.status",
      { class: tone },
      icon(sign),
      h("span", {}, words, detail && h("small", {}, detail)),
    ),
    h("span.gap", {}, gapInWords(heat, lane, time)),
  ];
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
