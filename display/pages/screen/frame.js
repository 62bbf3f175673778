// The parts that scenes share.

/** @import {Child} from "../parts/dom.js" */
/** @import {Icon} from "../parts/icons.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";

const WIDE = /[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\uff00-\uff60]/g;

/** About how many Latin letters would take as much room. @param {string} text */
export function letters(text) {
  return Math.max(1, text.length + 0.8 * (text.match(WIDE)?.length ?? 0));
}

/** A long name is set smaller before it is cut short. @param {{name: string, country: string}} person @param {string} [note] */
export function who({ name, country }, note = "") {
  return h(
    "span.who",
    {},
    h("bdi.name", { vars: { letters: letters(name) } }, name),
    h("span.country", {}, [country, note].filter(Boolean).join(" · ")),
  );
}

/** @param {number | string | null} place @param {boolean} medal */
export function rank(place, medal) {
  return h("span.rank", { class: medal && `medal place-${place}` }, place);
}

/** @param {string} title @param {string} detail @param {Child[]} side */
export function heading(title, detail, ...side) {
  return h("header", {}, h("div", {}, h("h1", {}, title), h("p.soft", {}, detail)), side);
}

/** @param {string} tone @param {Icon} sign @param {string} words */
export function tag(tone, sign, words) {
  return h("span.tag", { class: tone }, icon(sign), words);
}

/** @param {{page: number, pages: number, spent: number}} turn */
export function pager({ page, pages, spent }) {
  const vars = { spent: spent.toFixed(2) };
  return pages > 1 && h("span.pager", { vars }, `Page ${page + 1} of ${pages}`);
}

/** A small grid, part solved. */
function emblem() {
  const cells = [..."0100120010020010"].map((mark) => h("i", { "data-mark": mark }));
  return h("div.emblem", { "aria-hidden": "true" }, cells);
}

/** @param {string} title @param {string} [detail] */
export function card(title, detail = "") {
  const words = h("h1", { vars: { letters: letters(title) } }, title);
  return h("section.interval", { key: "card" }, emblem(), words, h("p.soft", {}, detail));
}
