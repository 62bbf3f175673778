/** @import {Child} from "./dom.js" */
/** @import {Feed} from "../wire/feed.js" */

import { h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { applyTheme } from "./theme.js";

const FRAME_MS = 50;

const root = Object.assign(document.createElement("div"), { className: "page" });
document.body.append(root);

/**
 * Redraws the page when its view changes and as time passes.
 * @param {Feed<unknown> | null} feed
 * @param {() => (Child | Child[])} content
 * @returns {() => void} Redraws at once.
 */
export function show(feed, content) {
  const draw = () => patch(root, content());
  applyTheme();
  if (feed) {
    feed.onchange = draw;
    setInterval(draw, FRAME_MS);
  }
  draw();
  return draw;
}

/** @param {Feed<unknown>} feed @param {string} advice */
export function offline(feed, advice) {
  if (feed.live || !feed.view) return null;
  return h("p.offline", { role: "alert" }, icon("alert"), ` Connection lost. ${advice}`);
}
