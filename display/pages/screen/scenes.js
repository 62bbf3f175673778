// Every public scene, for stage screens and audience screens alike.

/** @import {Cue, View} from "../wire/views.js" */
/** @import {Feed} from "../wire/feed.js" */

import { h } from "../parts/dom.js";
import { heatTime } from "../parts/race.js";
import { race } from "./lanes.js";

/** @param {View | null} view @param {string} name @returns {Cue} */
export function cueFor(view, name) {
  const cues = view?.show.cues ?? [];
  const named = (/** @type {string} */ screen) => cues.find((cue) => cue.screen === screen);
  return named(name) ?? named("") ?? { screen: "", scene: "auto", desks: [], table: "" };
}

/** @param {Feed<View>} feed @param {Cue} cue */
export function scene(feed, cue) {
  const heat = feed.view?.heat;
  return h("main.stage", { key: cue.scene }, heat && race(heat, heatTime(heat, feed.clock.now())));
}
