// The director's control of the heat and of each lane.

/** @import {Console} from "../parts/console.js" */
/** @import {Command, DirectorView, Heat, Lane} from "../wire/views.js" */
/** @import {Screen} from "./shapes.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { currentPuzzle, minuteLeft, placeInWords, statusAt, summary } from "../parts/race.js";
import { badge, notice } from "../parts/widgets.js";
import { countdown } from "../parts/words.js";
import { commands } from "../wire/commands.js";
import { startButton } from "./readiness.js";
import { reserve, rule } from "./rulings.js";
import { stopwatch } from "./stopwatch.js";

/** @typedef {Console<DirectorView & {screens: Screen[]}>} Desk */

/**
 * A button that gives a command, after a question if there is one.
 * @param {Desk} desk @param {string} label @param {Command} command
 * @param {{look?: string, title?: string, detail?: string}} options
 */
export function order({ outbox, live }, label, command, { look, title, detail } = {}) {
  const onclick = async (/** @type {MouseEvent} */ event) => {
    // The second half of a double click would fall on whatever has taken this button's place.
    if (event.detail > 1) return;
    if (!title || (await ask({ title, yes: label }, h("p", {}, detail)))) outbox.send(command);
  };
  return h(
    "button",
    { key: label, class: look, disabled: !live || outbox.holds(command), onclick },
    label,
  );
}

/** @param {Desk} desk @param {Heat} heat */
export function controls(desk, heat) {
  const { opened } = desk.view;
  const open = order(desk, "Open the puzzles", commands.open(heat), {
    look: "main",
    title: "Open the puzzles to the judges?",
    detail: "They will see the solutions. This cannot be undone.",
  });
  const what = { kind: /** @type {const} */ ("heat"), id: heat.id, name: heat.name };
  const start = startButton(desk, what, "Start", opened ? "big main" : "big");
  const end = order(desk, "End early", commands.end(heat), {
    look: "big",
    title: `End ${heat.name} now?`,
    detail:
      "Those who have not finished are placed by puzzles solved. Hands already up get their minute.",
  });
  const buttons = {
    ready: [start],
    running: [order(desk, "Pause", commands.pause(heat), { look: "big main" }), end],
    paused: [order(desk, "Resume", commands.resume(heat), { look: "big main" }), end],
    ended: [],
  }[heat.phase];
  const state = {
    ready: "has not started",
    running: "is running",
    paused: "is paused",
    ended: "has ended",
  };
  return h(
    "section.card",
    { key: "controls", "aria-label": "The heat" },
    h(
      "div.row.spread",
      {},
      h("h2", {}, `${heat.name} ${state[heat.phase]}`),
      h("div.row", {}, stopwatch(desk, heat), reserve(desk, heat), buttons),
    ),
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
    h("th", { scope: "row" }, h("bdi", {}, lane.name)),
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
          disabled: !mayRaise || desk.outbox.holds(commands.hand(heat, lane)),
          onclick: () => desk.outbox.send(commands.handAt(heat, lane, desk.now())),
        },
        icon("hand"),
        "Hand",
      ),
      h(
        "button",
        {
          "aria-label": `Ruling on ${lane.name}`,
          disabled: !desk.live,
          onclick: () => rule(desk, heat, lane),
        },
        "Ruling…",
      ),
    ),
  );
}

/** @param {Desk} desk @param {Heat} heat */
export function lanes(desk, heat) {
  const headings = ["Finalist", "Solved, and now on", "Status"].map((words) =>
    h("th", { scope: "col" }, words),
  );
  return h(
    "section.card",
    { key: "lanes", "aria-label": "Finalists" },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, headings, h("th", {}, h("span.unseen", {}, "Actions")))),
      h(
        "tbody",
        {},
        heat.lanes.map((lane) => laneRow(desk, heat, lane)),
      ),
    ),
  );
}
