// What a round's clock reads at a given time.

/** @import {RoundClock} from "../wire/views.js" */

import { countdown } from "./words.js";

/** @param {RoundClock} round @param {number} now */
export function hallClock(round, now) {
  if (round.phase === "ready")
    return { label: "Ready", face: countdown(round.length_ms), advice: "" };
  const left = (round.ends_at ?? 0) - (round.paused_at ?? now);
  if (round.phase === "ended" || (round.phase === "running" && left <= 0)) {
    return { label: "Stop solving", face: "0:00", advice: "Stay seated until all booklets are in" };
  }
  return {
    label: round.phase === "paused" ? "Paused" : "Time left",
    face: countdown(left),
    advice:
      left > round.leave_ms ? "If you finish, you may leave quietly" : "If you finish, stay seated",
  };
}
