// A verdict's few seconds on the screen.

/** @import {Heat, Lane} from "../wire/views.js" */
/** @import {Icon} from "../parts/icons.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { placeInWords, raceTime } from "../parts/race.js";
import { since } from "./instant.js";

const MOMENT_MS = 6000;

/** @typedef {{key: string, lane: Lane, at: number, tone: string, sign: Icon, words: string}} Moment */

/** Each lane's latest released verdict. @param {Heat} heat @returns {Moment[]} */
export function verdicts(heat) {
  return heat.lanes.flatMap((lane) => {
    if (!lane.last || lane.status === "withdrawn") return [];
    const { submission, verdict, puzzle, at } = lane.last;
    const title = heat.puzzles[puzzle]?.title ?? "The sheet";
    /** @type {[string, Icon, string]} */
    const [tone, sign, words] =
      lane.finished_at !== null
        ? ["home", "flag", `${placeInWords(lane)} in ${raceTime(heat, lane.finished_at)}`]
        : verdict === "correct"
          ? ["right", "tick", `${title} solved`]
          : ["wrong", "back", `${title} returned`];
    return [{ key: `${heat.id} ${submission} ${verdict}`, lane, at, tone, sign, words }];
  });
}

/** Those of the last few seconds: finishes first, then the newest, then returns. @param {Instant} instant @param {Heat} heat */
export function moments(instant, heat) {
  if (heat.phase === "paused" || !instant.live) return [];
  const home = (/** @type {Moment} */ it) => Number(it.tone === "home");
  return verdicts(heat)
    .filter(({ at }) => since(instant, at) < MOMENT_MS)
    .sort((a, b) => home(b) - home(a) || b.at - a.at || b.tone.localeCompare(a.tone));
}

/** @param {Moment | undefined} moment */
export function flash(moment) {
  if (!moment) return null;
  const { key, tone, sign, lane, words } = moment;
  return h("p.flash", { key, class: tone }, icon(sign), h("bdi", {}, lane.name), h("b", {}, words));
}
