// What the proctor's and the station's phones share: the first touch, the buzz, and the lit screen.

/** @import {Heat, Lane} from "../wire/views.js" */

import { token } from "../wire/access.js";
import { buzz, canSound, canVibrate } from "./alerts.js";
import { isAwake, keepAwake } from "./awake.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** A verdict that comes this soon after its minute's buzz needs no second one. */
const SAME_MOMENT_MS = 2000;

keepAwake();

/** Always of one height, so that nothing moves under the first touch. */
export function readiness() {
  if (!canSound()) {
    return h(
      "aside.readiness",
      { "aria-label": "This phone" },
      h("button.judging", { onclick: buzz }, icon("hand"), "Tap here first, so it can buzz"),
    );
  }
  return h(
    "aside.readiness",
    { "aria-label": "This phone" },
    h(
      "p",
      {},
      icon("sound"),
      canVibrate() ? "This phone buzzes, unless silenced." : "Turn the sound on: this phone beeps.",
    ),
    isAwake()
      ? h("p", {}, icon("screen"), "The screen stays on.")
      : h("p.judging", {}, icon("alert"), "In Settings, stop the screen from locking."),
  );
}

export function filmInstead() {
  return h(
    "a.button.film",
    { href: `/camera#${token}` },
    icon("video"),
    "Use this phone to film a desk",
  );
}

/** @typedef {"before" | "solving" | "minute" | "over" | "done"} Stage */

/** By this phone's clock alone, so that it is on time offline. @param {Lane} lane @param {number} time @returns {Stage} */
function stageOf(lane, time) {
  if (lane.status === "ready") return "before";
  if (lane.status === "solving") return time < (lane.starts_at ?? 0) ? "before" : "solving";
  if (lane.status === "judging") return time < (lane.release_at ?? 0) ? "minute" : "over";
  return "done";
}

/** @type {Map<string, {stage: Stage, paused: boolean, verdict: number, since: number}>} */
const known = new Map();

/**
 * Buzzes at a desk's start, at its minute's end, at a late verdict, and when all must stop or go on.
 * @param {Heat} heat @param {Lane[]} lanes @param {number} time
 * @param {{hands?: boolean}} also A station is called to each raised hand, too.
 */
export function buzzOnCue(heat, lanes, time, { hands = false } = {}) {
  const due = lanes.filter((lane) => {
    const key = `${heat.id} ${lane.competitor}`;
    const [was, stage] = [known.get(key), stageOf(lane, time)];
    const [paused, verdict] = [heat.phase === "paused", lane.last?.submission ?? 0];
    const since = was?.stage === stage ? was.since : performance.now();
    known.set(key, { stage, paused, verdict, since });
    if (!was) return false;
    if (was.stage === "over" && verdict > was.verdict)
      return performance.now() - was.since > SAME_MOMENT_MS;
    if (verdict > was.verdict) return true;
    if (stage === was.stage) return paused !== was.paused && stage !== "before" && stage !== "done";
    if (stage === "minute") return hands && was.stage === "solving";
    return stage === "solving" ? was.stage === "before" : stage !== "before";
  });
  if (due.length) buzz();
}
