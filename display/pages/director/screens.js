// What each screen shows, switched from the director's desk.

/** @import {Desk} from "./heat.js" */

import { h } from "../parts/dom.js";

/** @param {Desk} desk */
export function screens(desk) {
  return h("section.card", { "aria-label": "Screens" }, h("h2", {}, "Screens"), desk.me.label);
}
