/** @import {Heat, Puzzles} from "../wire/views.js" */

import { statusAt } from "../parts/race.js";
import { Watch } from "../wire/watch.js";

const RETRY_MS = 1000;

/**
 * Follows a route that unseals puzzles, and asks again as soon as a finalist moves on.
 * @template {Puzzles} T
 * @param {string} path
 * @returns {(heat: Heat, time: number) => T | null}
 */
export function watchPuzzles(path) {
  /** @type {Watch<T>} */
  const watch = new Watch();
  let seen = "";
  return (heat, time) => {
    const known = watch.follow(path);
    const places = heat.lanes.map((lane) => statusAt(lane, time) === "waiting" || lane.on);
    // This page's clock may start a lane just before the server's does, so it asks until it is told.
    const untold = heat.lanes.some(
      (it) => statusAt(it, time) === "solving" && !known?.puzzles[it.on],
    );
    const again = untold && Math.floor(performance.now() / RETRY_MS);
    const race = JSON.stringify([heat.id, heat.phase, heat.puzzles, places, again]);
    if (seen && race !== seen) watch.refresh();
    seen = race;
    return known?.heat === heat.id ? known : null;
  };
}
