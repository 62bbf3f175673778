// The hall clock and the director's controls for it.

/** @import {Desk} from "./shapes.js" */

import { startButton } from "../director/readiness.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { hallClock } from "../parts/hall-clock.js";
import { notice } from "../parts/widgets.js";
import { countdown } from "../parts/words.js";
import { field, order, press } from "./buttons.js";

/** @param {Desk} desk */
async function extraTime(desk) {
  const answer = await ask(
    { title: "Extra time for everyone", yes: "Set" },
    field("Extra minutes in all", "minutes", {
      value: desk.round.extra_ms / 60_000,
      inputmode: "decimal",
      pattern: "\\d{1,3}([.,]\\d+)?",
      required: true,
    }),
    h("p.soft", {}, "Every bonus counts from the new end. 0 takes the extra time back."),
  );
  const minutes = Number(String(answer?.get("minutes")).replace(",", "."));
  if (answer) desk.send({ kind: "set_extra_time", extra_ms: Math.round(minutes * 60_000) });
}

/** @param {Desk} desk */
function controls(desk) {
  const { phase, id, name } = desk.round;
  const playing = phase === "running" || phase === "paused";
  return h(
    "div.row",
    {},
    phase === "ready" && startButton(desk, { kind: "round", id, name }, "Start", "main"),
    phase === "running" && order(desk, "Pause", { kind: "pause" }),
    phase === "paused" && order(desk, "Resume", { kind: "resume" }, { look: "main" }),
    phase !== "ended" && press("Extra time", () => extraTime(desk)),
    playing && order(desk, "End now", { kind: "end" }, { title: "End it before its time?" }),
    playing &&
      order(
        desk,
        "Undo the start",
        { kind: "undo_round_start" },
        { look: "quiet", title: "Set the clock back?" },
      ),
    phase === "ended" &&
      order(desk, "Reopen", { kind: "reopen" }, { title: "Reopen it, paused?" }),
  );
}

/** @param {Desk} desk */
export function clock(desk) {
  const { round, directs } = desk;
  const { label, face } = hallClock(round, desk.now());
  const extra = round.extra_ms > 0 && ` · ${countdown(round.extra_ms)} extra`;
  const settle = { kind: "settle_outage" };
  return h(
    "section.card",
    { "aria-label": "Hall clock" },
    h(
      "div.row",
      {},
      h(
        "div.grow",
        {},
        h("h2", {}, round.name),
        h("p.soft", {}, round.phase === "ended" ? "Ended" : label, extra),
      ),
      h("b", { role: "timer" }, face),
    ),
    directs && controls(desk),
    directs &&
      round.down_ms !== null &&
      notice(
        "judging",
        "alert",
        `The server was down for ${countdown(round.down_ms)}. The round cannot end until you say what the hall did.`,
        order(desk, "It played on", { ...settle, played_on: true }),
        order(desk, "It stopped", { ...settle, played_on: false }),
      ),
  );
}
