// The hall clock and the director's controls for it.

/** @import {Desk} from "./main.js" */

import { clockControls } from "../director/clock.js";
import { order } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { hallClock } from "../parts/hall-clock.js";
import { notice } from "../parts/widgets.js";
import { countdown } from "../parts/words.js";

/** @param {Desk} desk */
export function clock(desk) {
  const { round, directs } = desk;
  const { label, face } = hallClock(round, desk.now());
  const extra = round.extra_ms > 0 && ` · ${countdown(round.extra_ms)} extra`;
  const doubt = round.down_guessed
    ? ", by a clock that may be wrong: hold the time above against a stopwatch"
    : "";
  const settle = /** @type {const} */ ({ kind: "settle_outage", round: round.id });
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
    directs && h("div.row", {}, clockControls(desk, { ...round, kind: "round" })),
    directs &&
      round.down_ms !== null &&
      notice(
        "judging",
        "alert",
        `The server was down for ${countdown(round.down_ms)}${doubt}. The round cannot end until you say what the hall did.`,
        order(desk, "It played on", { ...settle, played_on: true }),
        round.down_guessed &&
          order(desk, "Leave the time down out", { ...settle, played_on: true, counted: false }),
        order(desk, "It stopped", { ...settle, played_on: false }),
      ),
  );
}
