/** @import {Child} from "./dom.js" */
/** @import {Icon} from "./icons.js" */

import { h } from "./dom.js";
import { icon } from "./icons.js";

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
