// The desks, as large as the screen allows.

/** @import {Instant} from "../screen/instant.js" */
/** @import {Heat, Lane} from "../wire/views.js" */
/** @import {Seat} from "./desk.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { heatClock, heatTime } from "../parts/race.js";
import { banner } from "../screen/cues.js";
import { heading, tag } from "../screen/frame.js";
import { desk } from "./desk.js";
import { arrange, GAP } from "./layout.js";

// What the margins, the heading and an announcement take, in rem.
const BESIDE_DESKS = 2.4;
const ABOVE_AND_BELOW = 5.6;
const ANNOUNCEMENT = 6.4;

/** A cue may be left over from a heat with other desks. @param {Lane[]} lanes @param {number[]} desks */
export function cuedLanes(lanes, desks) {
  const all = [...lanes].sort((a, b) => a.desk - b.desk);
  const cued = [...new Set(desks)].flatMap((number) => all.filter((it) => it.desk === number));
  return cued.length ? cued : all;
}

/** @param {Instant} at @param {Heat} heat @param {Seat[]} seats @param {boolean} camerasLost */
export function wall(at, heat, seats, camerasLost) {
  const { label, face } = heatClock(heat, heatTime(heat, at.now));
  const notice = banner(at);
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = innerWidth / rem - BESIDE_DESKS;
  const height = innerHeight / rem - ABOVE_AND_BELOW - (notice ? ANNOUNCEMENT : 0);
  const { columns, rows, beside, type } = arrange(seats.length, width, height);
  const alone = beside && seats.length === 1 && width > 1.8 * height;
  return h(
    "main.stage.wall",
    { key: "wall", "data-stale": !at.live, "data-phase": heat.phase },
    heading(
      (at.view.side_by_side ?? heat).name,
      at.view.event.name,
      at.live && camerasLost && tag("judging", "alert", "The cameras are not answering"),
      h(
        "p.clock",
        {},
        h("span.label", {}, heat.phase === "paused" && icon("pause"), label),
        h("b", {}, face),
      ),
    ),
    h(
      "section.desks",
      {
        key: seats.map((seat) => seat.lane.desk).join(),
        class: beside && (alone ? "beside alone" : "beside"),
        vars: { columns, rows, gap: GAP, type: type.toFixed(3) },
      },
      seats.map((seat) => desk(seat, { rules: alone && !notice })),
    ),
    notice,
  );
}
