// One finalist's desk: the sheet as the camera sees it, and how the race stands for them.

/** @import {Child} from "../parts/dom.js" */
/** @import {Icon} from "../parts/icons.js" */
/** @import {Filmed} from "../wire/desks.js" */
/** @import {Heat, Lane, Puzzles, Unsealed} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { minuteLeft, placeInWords, raceTime, returned, statusAt, summary } from "../parts/race.js";
import { countdown, counted, ordinal } from "../parts/words.js";
import { letters } from "../screen/frame.js";
import { picture } from "../wire/pictures.js";

const STAMP_MS = 3000;
const CODE_LETTERS = 4;

/**
 * @typedef {object} Seat All that is known of a desk at one moment.
 * @property {Heat} heat
 * @property {Lane} lane
 * @property {number} time
 * @property {number} pace Event seconds to a real one.
 * @property {boolean} live
 * @property {boolean} working Whether there is a puzzle on the desk.
 * @property {number} place That puzzle's index, or else the nearest one.
 * @property {Unsealed | null} puzzle
 * @property {Filmed | null} filmed Null with no camera.
 */

/**
 * @param {Heat} heat @param {Lane} lane
 * @param {{time: number, pace?: number, live: boolean, known: Puzzles | null, camera: Filmed | undefined}} now
 * @returns {Seat}
 */
export function seatOf(heat, lane, { time, pace, live, known, camera }) {
  const status = statusAt(lane, time);
  const working = ["solving", "judging", "overdue"].includes(status);
  const place = Math.min(lane.on, heat.puzzles.length - 1);
  const begun = working || ["finished", "stopped"].includes(status);
  // The cameras and the race come by two connections, and either may be a moment ahead.
  const same = camera?.competitor === lane.competitor && camera.puzzle === lane.on;
  const filmed = live && working && same && camera.state !== "off" ? camera : null;
  const puzzle = (begun && known?.puzzles[place]) || null;
  return { heat, lane, time, pace: pace || 1, live, working, place, puzzle, filmed };
}

/** @param {Seat} seat @param {{rules?: boolean}} [options] */
export function desk(seat, { rules = false } = {}) {
  const { heat, lane, time, puzzle, working } = seat;
  return h(
    "article.filmed",
    { key: lane.competitor, class: summary(heat, lane, time).tone, "aria-label": lane.name },
    nameplate(seat),
    sheet(seat),
    rules && working && puzzle && rulesOf(puzzle),
    h("div.state", {}, puzzleLine(seat), meter(seat)),
  );
}

/** Long rules are set smaller, to fill the same room. @param {Unsealed} puzzle */
function rulesOf({ rules }) {
  return h(
    "p.rules",
    { vars: { size: Math.min(0.62, Math.sqrt(92 / rules.length)).toFixed(3) } },
    rules,
  );
}

/** @param {Seat} seat */
function nameplate({ heat, lane }) {
  const medal = lane.place !== null && lane.place <= heat.finishers && !lane.provisional;
  const rank = lane.place ?? lane.rank;
  const unranked = lane.status === "withdrawn";
  return h(
    "div.nameplate",
    { class: letters(lane.country) > CODE_LETTERS && "two-lines" },
    h(
      "span.position",
      {
        key: rank,
        "data-medal": medal && rank,
        role: "img",
        "aria-label": unranked ? "no place" : ordinal(rank),
      },
      unranked ? "–" : rank,
    ),
    h("bdi.finalist", { vars: { letters: letters(lane.name) } }, lane.name),
    h("span.nation", {}, lane.country),
  );
}

/** @param {Seat} seat */
function sheet(seat) {
  const { heat, lane, puzzle, filmed, place, working } = seat;
  const frame = filmed?.picture;
  const source = frame ?? (puzzle && picture(puzzle.clues).url);
  const title = heat.puzzles[place].title;
  const alt = frame ? `${lane.name}'s sheet of ${title}` : `The clues of ${title}`;
  const past = !working || (frame && filmed?.state === "lost");
  const look = source || working ? past && "resting" : "blank";
  return h(
    "figure.desktop",
    { vars: { aspect: puzzle?.aspect ?? 1 } },
    h(
      "div.paper",
      { key: place, class: look },
      h(
        "div.drawing",
        {},
        source && h(frame ? "img.frame" : "img.clues", { src: source, alt }),
        frame && filmed?.mistake && mistake(filmed.mistake),
      ),
      source && working && cameraTag(seat, Boolean(frame)),
      stamp(seat),
    ),
  );
}

/** @param {number[]} box */
function mistake([left, top, right, bottom]) {
  return h(
    "span.mistake",
    { vars: { left, top, right, bottom }, role: "img", "aria-label": "The first mistake" },
    icon("cross"),
  );
}

/** @param {Seat} seat @param {boolean} framed */
function cameraTag({ filmed, live }, framed) {
  if (!live) return h("span.source", {}, icon("alert"), "Not live");
  if (!framed) return h("span.source", {}, "Clues only");
  if (filmed?.state === "lost") return h("span.source", {}, icon("pause"), "Out of view");
  return h("span.source.on-air", {}, icon("video"), "Live");
}

/** What is written across the sheet. @param {Seat} seat */
function stamp({ heat, lane, time, pace }) {
  /** @param {string} tone @param {Icon} sign @param {Child} big @param {Child} small */
  const across = (tone, sign, big, small) =>
    h(
      "p.stamp",
      { key: `${tone} ${sign}`, class: tone },
      tone === "plain" && h("span", {}, small),
      h("b", {}, icon(sign), big),
      tone !== "plain" && h("span", {}, small),
    );
  const { last } = lane;
  switch (statusAt(lane, time)) {
    case "ready":
      return across("plain", "clock", countdown(lane.stagger_ms), "Starts at");
    case "waiting":
      return across("plain", "clock", countdown((lane.starts_at ?? 0) - time), "Starts in");
    case "finished":
      return across("right", "flag", raceTime(heat, lane.finished_at), placeInWords(lane));
    case "solving":
      if (!last || heat.phase === "paused" || time - last.at >= STAMP_MS * pace) return null;
      if (returned(lane)) return across("wrong", "back", "Returned", null);
      if (last.verdict !== "correct") return null;
      return across("right", "tick", "Correct", heat.puzzles[last.puzzle].title);
    default:
      return null;
  }
}

/** @param {Seat} seat */
function puzzleLine({ heat, lane, place, working }) {
  const total = heat.puzzles.length;
  const returns = working ? lane.returns[place] : 0;
  const step = (/** @type {number} */ index) => {
    if (typeof lane.splits[index] === "number") return "solved";
    return working && index === place && "current";
  };
  return h(
    "div.current-puzzle",
    {},
    h("b", {}, heat.puzzles[place].title),
    returns > 0 &&
      h(
        "span.handed-back",
        { role: "img", "aria-label": counted(returns, "returned sheet") },
        icon("back"),
        returns,
      ),
    h("span.soft", {}, `${place + 1}/${total}`),
    h(
      "span.pips",
      { role: "img", "aria-label": `${lane.solved} of ${total} solved` },
      heat.puzzles.map((_, index) => h("i", { class: step(index) })),
    ),
  );
}

/** The answer's progress fills it, and the judging minute drains it. @param {Seat} seat */
function meter({ heat, lane, time, filmed }) {
  const { sign, words } = summary(heat, lane, time);
  const waiting = ["ready", "waiting"].includes(statusAt(lane, time)); // The sheet has the time.
  /** @param {number | string} share @param {string} figure */
  const filled = (share, figure) =>
    h(
      "p.meter",
      { key: `${lane.status} ${lane.on}` },
      h("span.fill", { vars: { share } }),
      icon(sign),
      h("span.words", {}, waiting ? `Seed ${lane.seed}` : words),
      figure && h("b", {}, figure),
    );
  if (lane.status === "judging") {
    const { ms, share } = minuteLeft(heat, lane.release_at, time);
    return filled(share, countdown(ms));
  }
  const progress = filmed?.progress ?? null;
  if (progress === null) return filled(lane.status === "finished" ? 1 : 0, "");
  // Rounded down, so that 100% is never said of a sheet with a mark to go.
  return filled(progress, `${Math.floor(progress * 100 + 1e-6)}%`);
}
