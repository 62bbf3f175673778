// The director's controls for the clock of a heat or a round.

/** @import {Desk} from "../parts/buttons.js" */

import { field, order, press, undoButton } from "../parts/buttons.js";
import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { startButton } from "./readiness.js";

/**
 * @typedef {object} Timed
 * @property {"heat" | "round"} kind
 * @property {string} id
 * @property {string} name
 * @property {string} phase
 * @property {number | null} extra_ms Null where there is no time limit.
 * @property {string | null} undo_start
 */

const ON_ENDING = {
  heat: "Those who have not finished are placed by puzzles solved. Hands already up get their minute.",
  round: "Bonuses still count from its full length.",
};

/** @param {Desk} desk @param {Timed} timed */
function extraTime({ outbox }, { kind, id, extra_ms }) {
  const content = [
    field("Extra minutes in all", "minutes", {
      value: (extra_ms ?? 0) / 60_000,
      inputmode: "decimal",
      pattern: "\\d{1,3}([.,]\\d+)?",
      required: true,
    }),
    kind === "round" && h("p.soft", {}, "Every bonus counts from the new end."),
    h("p.soft", {}, "0 takes the extra time back."),
  ];
  askUntilTaken(outbox, { title: "Extra time for everyone", yes: "Set" }, content, (form) => {
    const ms = Math.round(Number(String(form.get("minutes")).replace(",", ".")) * 60_000);
    return outbox.send({ kind: "set_extra_time", [kind]: id, extra_ms: ms });
  });
}

/** @param {Desk} desk @param {Timed} timed @param {string} startLook */
export function clockControls(desk, timed, startLook = "big main") {
  const { kind, id, phase } = timed;
  const on = { [kind]: id };
  return [
    phase === "ready" && startButton(desk, timed, "Start", startLook),
    phase === "running" && order(desk, "Pause", { kind: "pause", ...on }, { look: "big main" }),
    phase === "paused" && order(desk, "Resume", { kind: "resume", ...on }, { look: "big main" }),
    ...lesserControls(desk, timed),
  ];
}

/** Those that a match has to itself when it is played beside others. @param {Desk} desk @param {Timed} timed */
export function lesserControls(desk, timed) {
  const { kind, id, name, phase } = timed;
  const on = { [kind]: id };
  const playing = phase === "running" || phase === "paused";
  const ending = { title: `End ${name} now?`, detail: ON_ENDING[kind] };
  const unstart = { label: "Undo the start", look: "quiet", title: "Set the clock back?" };
  return [
    playing && order(desk, "End early", { kind: "end", ...on }, ending),
    phase !== "ended" &&
      timed.extra_ms !== null &&
      press("Extra time", () => extraTime(desk, timed), { disabled: !desk.live }),
    playing && undoButton(desk, timed.undo_start, unstart),
    phase === "ended" &&
      order(desk, "Reopen", { kind: "reopen", ...on }, { title: `Reopen ${name}, paused?` }),
  ];
}
