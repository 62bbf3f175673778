// The PDF's own pages. Places on them are in millimetres from the top left.

/** @import {Child} from "../parts/dom.js" */
/** @import {Leaf} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { sentence } from "../parts/words.js";
import { picture } from "../wire/pictures.js";

/** Left, top, right and bottom. @typedef {[number, number, number, number]} Box */

/** @param {Box} box @param {number} by @returns {Box} */
export function grown([left, top, right, bottom], by) {
  return [left - by, top - by, right + by, bottom + by];
}

/**
 * A part of a page, with something drawn over it.
 * @param {Leaf} leaf @param {Box} box @param {Record<string, unknown>} props @param {Child[]} over
 */
export function cutOut(leaf, [left, top, right, bottom], props, ...over) {
  const { url, trouble } = picture(leaf.picture);
  const vars = { aspect: (right - left) / (bottom - top) };
  if (!url) return h("div.paper.awaited", { vars }, trouble ? sentence(trouble) : "Loading…");
  return h(
    "svg.paper",
    { viewBox: [left, top, right - left, bottom - top].join(" "), role: "img", vars, ...props },
    h("image", { href: url, width: leaf.width, height: leaf.height, preserveAspectRatio: "none" }),
    over,
  );
}
