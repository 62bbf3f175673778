// The director's control of the heat and of each lane.

/** @import {Console} from "../parts/console.js" */
/** @import {DirectorView, Heat, Lane, Rulings, Screen} from "../wire/views.js" */

import { order } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import {
  currentPuzzle,
  minuteLeft,
  placeInWords,
  raisedHand,
  statusAt,
  summary,
  tappedHand,
} from "../parts/race.js";
import { badge, notice } from "../parts/widgets.js";
import { countdown } from "../parts/words.js";
import { clockControls } from "./clock.js";
import { reserve, rulingButton } from "./rulings.js";
import { stopwatch } from "./stopwatch.js";

/** @typedef {Console<DirectorView & {screens: Screen[]}>} Desk */

export const STATES = {
  ready: "has not started",
  running: "is running",
  paused: "is paused",
  ended: "has ended",
};

/** @param {Heat} heat @param {Rulings | null} rulings @returns {import("./clock.js").Timed} */
export function timed(heat, rulings) {
  const handedIn = rulings?.cards.some((card) => card.hands.length > 0);
  const undo_start = (!handedIn && rulings?.start) || null;
  return { ...heat, kind: "heat", extra_ms: rulings?.extra_ms ?? null, undo_start };
}

/** @param {Desk} desk @param {Heat} heat */
export function controls(desk, heat) {
  const { opened, rulings } = desk.view;
  const open = order(
    desk,
    "Open the puzzles",
    { kind: "open_puzzles", heat: heat.id },
    {
      look: "main",
      title: "Open the puzzles to the judges?",
      detail: "They will see the solutions. This cannot be undone.",
    },
  );
  const buttons = clockControls(desk, timed(heat, rulings), opened ? "big main" : "big");
  return h(
    "section.card",
    { key: "controls", "aria-label": "The heat" },
    h(
      "div.row.spread",
      {},
      h("h2", {}, `${heat.name} ${STATES[heat.phase]}`),
      h("div.row", {}, stopwatch(desk, heat), reserve(desk, heat)),
    ),
    h("div.row", {}, buttons),
    !opened &&
      heat.phase === "ready" &&
      notice(
        "judging",
        "lock",
        "The puzzles are sealed. Judges cannot decide sheets until you open them.",
        open,
      ),
  );
}

/** @param {Desk} desk @param {Heat} heat @param {Lane} lane */
function laneRow(desk, heat, lane) {
  const status = statusAt(lane, desk.time);
  const sheet = desk.view.sheets.find((each) => each.competitor === lane.competitor);
  const wait = sheet?.needs_judge
    ? sheet.scans.length
      ? "needs a judge"
      : "no photo yet"
    : "verdict ready";
  const notes = [
    sheet && `${countdown(minuteLeft(heat, lane.release_at, desk.time).ms)}, ${wait}`,
    placeInWords(lane),
    lane.credit_ms && `${lane.credit_ms / 1000} s credited`,
    lane.penalty_ms && `${lane.penalty_ms / 1000} s penalty`,
  ];
  const mayRaise = desk.live && heat.phase === "running" && status === "solving";
  return h(
    "tr",
    { key: lane.competitor },
    h(
      "th",
      { scope: "row" },
      desk.view.side_by_side && h("span.soft", {}, `Desk ${lane.desk} `),
      h("bdi", {}, lane.name),
    ),
    h(
      "td",
      {},
      `${lane.solved}/${heat.puzzles.length} `,
      h("span.soft", {}, currentPuzzle(heat, lane)),
    ),
    h(
      "td",
      {},
      badge(summary(heat, lane, desk.time)),
      " ",
      h("span.soft", {}, notes.filter(Boolean).join(" · ")),
    ),
    h(
      "td.tools",
      {},
      h(
        "button",
        {
          "aria-label": `Hand raised: ${lane.name}`,
          disabled: !mayRaise || desk.outbox.holds(raisedHand(heat, lane)),
          onclick: () => desk.outbox.send(tappedHand(heat, lane, desk.now())),
        },
        icon("hand"),
        "Hand",
      ),
      rulingButton(desk, heat, desk.view.rulings, lane),
    ),
  );
}

/** @param {Desk} desk @param {Heat} heat */
export function laneTable(desk, heat) {
  const headings = ["Finalist", "Solved, and now on", "Status"].map((words) =>
    h("th", { scope: "col" }, words),
  );
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings, h("th", {}, h("span.unseen", {}, "Actions")))),
    h(
      "tbody",
      {},
      heat.lanes.map((lane) => laneRow(desk, heat, lane)),
    ),
  );
}

/** @param {Desk} desk @param {Heat} heat */
export function lanes(desk, heat) {
  return h("section.card", { key: "lanes", "aria-label": "Finalists" }, laneTable(desk, heat));
}
