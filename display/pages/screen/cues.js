// What the director has asked the screens to show.

/** @import {Cue, View} from "../wire/views.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { letters } from "./frame.js";
import { announcement } from "./instant.js";

/** @param {Pick<View, "show"> | null} view @param {string} name @returns {Cue} */
export function cueFor(view, name) {
  const cues = view?.show.cues ?? [];
  const named = (/** @type {string} */ screen) => cues.find((cue) => cue.screen === screen);
  return named(name) ?? named("") ?? { screen: "", scene: "auto", desks: [], table: "" };
}

/** The table that a cue for the standings or the podium means. @param {View} view @param {Cue} cue */
export function tableFor({ show }, { scene, table }) {
  const key = scene === "teams" ? "teams" : table || (scene === "podium" ? "official" : "overall");
  return show.tables.find((it) => it.key === key) ?? null;
}

/** The director's announcement, while it stands. @param {Instant | null} at */
export function banner(at) {
  const made = at && announcement(at);
  if (!made) return null;
  const props = {
    key: `announced ${made.at}`,
    role: "status",
    vars: { letters: letters(made.text) },
  };
  return h("aside.announcement", props, icon("horn"), h("bdi", {}, made.text));
}
