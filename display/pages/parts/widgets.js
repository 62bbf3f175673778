/** @import {Child} from "./dom.js" */
/** @import {Icon} from "./icons.js" */

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { sentence } from "./words.js";

/** @param {string} tone @param {Icon} sign @param {Child | Child[]} words @param {Child[]} actions */
export function notice(tone, sign, words, ...actions) {
  return h("div.notice", { class: tone }, icon(sign), h("p", {}, words), actions);
}

/** @param {{tone: string, sign: Icon, words: string}} status */
export function badge({ tone, sign, words }) {
  return h("span.badge", { class: tone }, icon(sign), words);
}

/** @param {string} title @param {string} detail */
export function nothingYet(title, detail) {
  return h("section.empty", {}, h("h2", {}, title), h("p.soft", {}, detail));
}

/** A whole page that waits for its first answer. @param {string} trouble */
export function loading(trouble) {
  return h("main", {}, nothingYet("Loading…", trouble && sentence(trouble)));
}

/** A lost connection has a banner already. @param {boolean} live @param {string | null} trouble */
export function outOfDate(live, trouble) {
  return live && trouble && notice("judging", "alert", `This may be out of date: ${trouble}.`);
}
