// The hall clock, to be read from the back row.

/** @import {RoundClock, View} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { hallClock } from "../parts/hall-clock.js";
import { countdown } from "../parts/words.js";

/** @param {View} view @param {RoundClock} round @param {number} now */
export function roundClock({ event, next_round: next }, round, now) {
  const { label, face, advice } = hallClock(round, now);
  const extra = round.extra_ms > 0 && ` · ${countdown(round.extra_ms)} extra`;
  return h(
    "main.interval.hall-clock",
    { "data-phase": round.phase },
    h("p.soft", {}, event.name),
    h("h1", {}, round.name),
    h("b", { role: "timer" }, face),
    h("h2", {}, label, extra),
    h("p.soft", {}, advice),
    round.phase === "ended" && next && h("p", {}, `Next: ${next.name} ${next.starts.slice(11)}`),
  );
}
