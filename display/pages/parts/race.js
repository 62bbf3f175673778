// What a heat's numbers mean at a given time. Every page tells the same story from here.

/** @import {CommandOf, Heat, Lane, View} from "../wire/views.js" */
/** @import {Icon} from "./icons.js" */

import { countdown, elapsed, ordinal } from "./words.js";

/** The time that deadlines are measured from: it stands still in a pause. @param {Heat} heat @param {number} now */
export function heatTime(heat, now) {
  return heat.paused_at ?? now;
}

/** Every heat that has the stage. @param {Pick<View, "heat" | "side_by_side">} view @returns {Heat[]} */
export function heatsOf({ heat, side_by_side }) {
  return side_by_side?.heats ?? (heat ? [heat] : []);
}

/** @param {Pick<View, "heat" | "side_by_side">} view */
export function lanesOf(view) {
  return heatsOf(view).flatMap((heat) => heat.lanes);
}

/**
 * A console as one heat sees it. Each has its own clock, since one may be paused alone.
 * @template {{view: View, time: number, now: () => number}} D
 * @param {D} desk @param {Heat | undefined} heat @returns {D}
 */
export function within(desk, heat) {
  if (!heat || !desk.view.side_by_side) return desk;
  return { ...desk, time: heatTime(heat, desk.now()) };
}

/** The heat that a sheet was handed in to. @param {View} view @param {{competitor: number}} sheet */
export function heatOf(view, { competitor }) {
  return heatsOf(view).find((heat) => heat.lanes.some((it) => it.competitor === competitor));
}

/**
 * A lane's status, with the two that only the time can tell.
 * @param {Lane} lane @param {number} time
 */
export function statusAt(lane, time) {
  if (lane.status === "solving" && (lane.starts_at ?? 0) > time) return "waiting";
  // The verdict takes a moment to travel, and that is not the judges' fault.
  if (lane.status === "judging" && time > (lane.release_at ?? 0) + 1000) return "overdue";
  return lane.status;
}

/** @param {Heat} heat @param {number | null} releaseAt @param {number} time */
export function minuteLeft(heat, releaseAt, time) {
  const ms = Math.min(heat.judging_ms, Math.max(0, (releaseAt ?? 0) - time));
  return { ms, share: (ms / (heat.judging_ms || 1)).toFixed(3) };
}

/** Whether the puzzle in hand has come back. @param {Lane} lane */
export function returned(lane) {
  return lane.status === "solving" && lane.returns[lane.on] > 0;
}

/** @param {Heat} heat @param {Lane} lane */
export function currentPuzzle(heat, lane) {
  return heat.puzzles[lane.on]?.title ?? "";
}

/** With as many decimals as it takes to part it from every other finish. @param {Heat} heat @param {number | null} at */
export function raceTime(heat, at) {
  const since = (/** @type {number | null} */ it) => (it ?? 0) - (heat.started_at ?? 0);
  const ms = Math.max(0, since(at));
  const others = heat.lanes.map((it) => it.finished_at).filter((it) => it !== null && it !== at);
  const alike = (/** @type {number} */ unit) =>
    others.some((it) => Math.floor(since(it) / unit) === Math.floor(ms / unit));
  const decimals = [1000, 100, 10].filter(alike).length;
  return elapsed(ms) + `.${String(ms % 1000).padStart(3, "0")}`.slice(0, decimals && decimals + 1);
}

/** @param {Lane} lane */
export function placeInWords(lane) {
  if (lane.place === null) return "";
  return `${lane.tied ? "Tied " : ""}${ordinal(lane.place)}${lane.provisional ? ", provisional" : ""}`;
}

/**
 * A lane in a few words, with its sign and its colour.
 * @param {Heat} heat @param {Lane} lane @param {number} time
 * @returns {{tone: string, sign: Icon, words: string}}
 */
export function summary(heat, lane, time) {
  switch (statusAt(lane, time)) {
    case "ready":
      return { tone: "plain", sign: "clock", words: `Starts at ${countdown(lane.stagger_ms)}` };
    case "waiting":
      return {
        tone: "plain",
        sign: "clock",
        words: `Starts in ${countdown((lane.starts_at ?? 0) - time)}`,
      };
    case "solving":
      if (returned(lane)) return { tone: "wrong", sign: "back", words: "Returned" };
      return { tone: "solving", sign: "pencil", words: "Solving" };
    case "judging":
      return { tone: "judging", sign: "hand", words: "Judging" };
    case "overdue":
      return { tone: "judging", sign: "hand", words: "Still judging" };
    case "finished":
      return { tone: "right", sign: "flag", words: `Finished ${raceTime(heat, lane.finished_at)}` };
    case "withdrawn":
      return { tone: "plain", sign: "dash", words: "Withdrawn" };
    case "stopped":
      return {
        tone: "plain",
        sign: "dash",
        words: `Solved ${lane.solved} of ${heat.puzzles.length}`,
      };
  }
}

/** The heat's own clock. @param {Heat} heat @param {number} time */
export function heatClock(heat, time) {
  if (heat.phase === "ready") return { label: "Ready", face: "" };
  if (heat.phase === "ended") return { label: "Ended", face: "" };
  const ahead = (heat.started_at ?? 0) - time;
  const paused = heat.phase === "paused" ? "Paused" : null;
  if (ahead > 0) return { label: paused ?? "Starts in", face: countdown(ahead) };
  if (heat.ends_at !== null)
    return { label: paused ?? "Time left", face: countdown(heat.ends_at - time) };
  return { label: paused ?? "", face: elapsed(-ahead) };
}

/** The lanes as the race stands. @param {Heat} heat */
export function raceOrder(heat) {
  return [...heat.lanes].sort((a, b) => a.rank - b.rank || a.seed - b.seed);
}

/**
 * How far a lane is behind the leader: as it was when it last solved a puzzle, or since the leader
 * solved the next one if that is longer. Null while there is nothing to measure by.
 * @param {Heat} heat @param {Lane} lane @param {number} time
 */
export function gap(heat, lane, time) {
  const [leader] = raceOrder(heat);
  if (lane === leader || !leader.solved) return null;
  if (lane.finished_at !== null) return lane.finished_at - (leader.finished_at ?? 0);
  if (heat.phase === "ended" || lane.status === "withdrawn") return null;
  const [ahead, own] = [leader, lane].map(({ splits }) =>
    splits.filter((at) => at !== null).sort((a, b) => a - b),
  );
  const last = own.length - 1;
  const then = last >= 0 && last < ahead.length ? own[last] - ahead[last] : 0;
  return Math.max(0, then, time - (ahead[own.length] ?? time));
}

/** @param {Heat} heat @param {Lane} lane @param {number} time */
export function gapInWords(heat, lane, time) {
  const ms = gap(heat, lane, time);
  return ms === null ? "" : `+${elapsed(ms)}`;
}

/** @param {Heat} heat @param {Lane} lane @returns {CommandOf<"raise_hand">} */
export function raisedHand(heat, { competitor }) {
  return { kind: "raise_hand", heat: heat.id, competitor };
}

/** It names the puzzle, so that a tap held up cannot land on the next. @param {Heat} heat @param {Lane} lane @param {number} at */
export function tappedHand(heat, lane, at) {
  return { ...raisedHand(heat, lane), puzzle: lane.puzzle, tapped_at: at };
}
