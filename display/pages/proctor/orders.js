// What a ruling asks of a desk: the difference between what this phone last showed and what is so.

/** @import {Heat, Lane} from "../wire/views.js" */

import { buzz } from "../parts/alerts.js";
import { currentPuzzle } from "../parts/race.js";
import { token } from "../wire/access.js";
import { recall, remember } from "../wire/storage.js";

/**
 * @typedef {object} Shown
 * @property {number | null} puzzle The one on the desk. Null when it should have none.
 * @property {number} on
 * @property {string} title
 * @property {boolean} handedIn
 * @property {number} verdict The number of the last hand whose verdict is out.
 * @property {number} credit
 * @property {number} penalty
 * @property {string} paper What to do with the sheets, until the next hand.
 * @property {string} time What to say about the time, for as long.
 */

const SHELF = `orders.${token?.slice(-8)}`;
/** Kept through a reload, which must not swallow an order. @type {Record<string, Shown>} */
const shown = recall("localStorage", SHELF) ?? {};
/** Desks whose proctor has taken the hand back, and needs no telling. @type {Set<number>} */
export const takenBack = new Set();

/** @param {Heat} heat @param {Lane} lane @returns {Shown} */
function asItIs(heat, lane) {
  const over = ["finished", "withdrawn"].includes(lane.status);
  return {
    puzzle: over ? null : (lane.puzzle ?? null),
    on: lane.on,
    title: currentPuzzle(heat, lane),
    handedIn: lane.status === "judging" || Boolean(lane.referred),
    verdict: lane.last?.submission ?? 0,
    credit: lane.credit_ms ?? 0,
    penalty: lane.penalty_ms,
    paper: "",
    time: "",
  };
}

/** @param {Shown} was @param {Shown} is @param {Lane} lane */
function aboutPaper(was, is, lane) {
  const { last } = lane;
  if (last && is.verdict > was.verdict && last.puzzle === was.on) {
    const onward = last.verdict === "correct" && is.on > was.on;
    if (onward || is.puzzle === was.puzzle) return ""; // The verdict says it all.
  }
  const give = lane.returns[lane.on] ? `give ${is.title} back` : `give out ${is.title}`;
  if (is.puzzle === was.puzzle) {
    const unasked = was.handedIn && !is.handedIn && !takenBack.delete(lane.competitor);
    return unasked && lane.status === "solving"
      ? `That hand does not count: give ${is.title} back`
      : "";
  }
  if (is.puzzle === null) return `take ${was.title} away`;
  if (was.puzzle === null) return give;
  return `take ${was.title} away, ${was.title === is.title && was.on === is.on ? "give out the reserve" : give}`;
}

/** @param {Shown} was @param {Shown} is */
function aboutTime(was, is) {
  const told = (/** @type {"credit" | "penalty"} */ what) =>
    was[what] !== is[what] && `Say: "Your ${what} is now ${is[what] / 1000} s."`;
  return [told("credit"), told("penalty")].filter(Boolean).join(" ");
}

/** Buzzes when there is a new order. @param {Heat} heat @param {Lane} lane As the server has it. */
export function orderFor(heat, lane) {
  const key = `${heat.id} ${lane.competitor}`;
  const [was, is] = [shown[key], asItIs(heat, lane)];
  if (was && heat.phase !== "ready" && is.handedIn) {
    // A buzz in the minute would be taken for the verdict, so news of the time waits.
    Object.assign(is, { credit: was.credit, penalty: was.penalty });
  } else if (was && heat.phase !== "ready") {
    const [paper, time] = [aboutPaper(was, is, lane), aboutTime(was, is)];
    if (paper || time) buzz();
    const same = is.verdict === was.verdict && is.puzzle === was.puzzle;
    is.paper = paper || (same ? was.paper : "");
    is.time = time || (same ? was.time : "");
  }
  if (JSON.stringify(is) !== JSON.stringify(was)) {
    shown[key] = is;
    remember("localStorage", SHELF, shown);
  }
  return is;
}
