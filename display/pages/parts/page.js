/** @import {Child} from "./dom.js" */
/** @import {Feed} from "../wire/feed.js" */

import { h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { steadily } from "./steady.js";
import { applyTheme } from "./theme.js";

const FRAME_MS = 50;
/** What a click or an answer sets off may take a few turns to reach the page's own state. */
const SETTLE_MS = 500;
const STIRS = ["click", "input", "change", "keydown", "close", "popstate", "answered"];

let stirredAt = 0;
for (const name of STIRS) addEventListener(name, () => (stirredAt = performance.now()), true);

const root = Object.assign(document.createElement("div"), { className: "page" });
document.body.append(root);

/**
 * Redraws the page when its view changes and as time passes. While `still` says that no clock is on
 * show, it is redrawn only for the feed, the user or an answer from the server.
 * @param {Feed<unknown> | null} feed
 * @param {() => (Child | Child[])} content
 * @param {{frameMs?: number, theme?: string, still?: () => boolean}} [options] `theme` stands in
 *   for the device's setting.
 * @returns {() => void} Redraws at once.
 */
export function show(feed, content, { frameMs = FRAME_MS, theme, still = () => false } = {}) {
  const draw = () => {
    const wanted = content(); // It also gives the page's signals, which cannot wait.
    if (!steadily(() => patch(root, wanted))) stirredAt = performance.now();
  };
  const resting = () => feed?.live && still() && performance.now() - stirredAt > SETTLE_MS;
  applyTheme(theme);
  if (feed) {
    feed.onchange = draw;
    setInterval(() => resting() || draw(), frameMs);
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
