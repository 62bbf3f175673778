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
 * @param {{frameMs?: number, theme?: string}} [options] `theme` stands in for the device's setting.
 * @returns {() => void} Redraws at once.
 */
export function show(feed, content, { frameMs = FRAME_MS, theme } = {}) {
  const draw = () => patch(root, content());
  applyTheme(theme);
  if (feed) {
    feed.onchange = draw;
    setInterval(draw, frameMs);
    // A hidden tab's timers sleep, and its first frame must not show the time that it left.
    document.addEventListener("visibilitychange", draw);
  }
  draw();
  return draw;
}

/** @param {Feed<unknown>} feed @param {string} advice */
export function offline(feed, advice) {
  if (feed.live || !feed.view) return null;
  return h("p.offline", { role: "alert" }, icon("alert"), ` Connection lost. ${advice}`);
}
