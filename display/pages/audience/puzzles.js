/** @import {Heat} from "../wire/views.js" */
/** @import {Puzzles} from "./shapes.js" */

import { statusAt } from "../parts/race.js";
import { Watch } from "../wire/watch.js";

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
    const race = JSON.stringify([heat.id, heat.phase, places]);
    if (seen && race !== seen) watch.refresh();
    seen = race;
    return known?.heat === heat.id ? known : null;
  };
}
