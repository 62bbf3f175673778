// A whole page, on which boxes are drawn, moved and stretched.

/** @import {Leaf} from "../wire/views.js" */
/** @import {Box} from "./paper.js" */

import { h } from "../parts/dom.js";
import { cutOut } from "./paper.js";

/** A shorter drag is a click. */
const SLOP_PX = 5;
const SMALLEST_MM = 4;
/** The sides of a box that each corner moves. */
const CORNERS = [
  [0, 1],
  [2, 1],
  [0, 3],
  [2, 3],
];

/**
 * @typedef {object} Framed
 * @property {string} label
 * @property {string} tone
 * @property {Box} box
 * @property {() => unknown} open
 * @property {(box: Box) => unknown} [moved]
 */

/** @param {Leaf} leaf @param {Box} box */
function shares({ width, height }, [left, top, right, bottom]) {
  const [x, y] = [(100 * left) / width, (100 * top) / height];
  return { x, y, w: (100 * right) / width - x, h: (100 * bottom) / height - y };
}

/**
 * Follows a drag. The outline is moved by hand, since a page is not redrawn while a finger is down.
 * @param {PointerEvent} start @param {Leaf} leaf @param {Box | null} from None to draw a new box.
 * @param {number[]} sides Those that follow. @param {(box: Box) => unknown} done @param {() => unknown} [clicked]
 */
function drag(start, leaf, from, sides, done, clicked) {
  start.stopPropagation();
  if (start.button) return;
  const held = /** @type {HTMLElement} */ (start.currentTarget);
  const page = /** @type {HTMLElement} */ (held.closest(".leaf"));
  const ghost = /** @type {HTMLElement} */ (page.querySelector(".ghost"));
  const size = [leaf.width, leaf.height];
  const point = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { x, y, width } = page.getBoundingClientRect();
    return [clientX - x, clientY - y].map((it) => (it * leaf.width) / width);
  };
  const first = point(start);
  /** @type {Box | null} */
  let box = null;
  held.setPointerCapture(start.pointerId);
  held.onpointermove = (event) => {
    if (!box && Math.hypot(event.x - start.x, event.y - start.y) < SLOP_PX) return;
    const now = point(event);
    const [a, b, c, d] = (from ?? [...first, ...first]).map((at, side) => {
      const axis = side % 2;
      const moved = at + (sides.includes(side) ? now[axis] - first[axis] : 0);
      return Math.floor(10 * Math.max(0, Math.min(size[axis], moved))) / 10;
    });
    box = [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
    for (const [name, share] of Object.entries(shares(leaf, box))) {
      ghost.style.setProperty(`--${name}`, String(share));
    }
    ghost.style.display = "block";
  };
  held.onpointerup = held.onpointercancel = async ({ type }) => {
    held.onpointermove = held.onpointerup = held.onpointercancel = null;
    if (type === "pointerup") {
      if (!box) clicked?.();
      else if (Math.min(box[2] - box[0], box[3] - box[1]) >= SMALLEST_MM) await done(box);
    }
    ghost.style.display = "";
  };
}

/** @param {Leaf} leaf @param {Framed} framed */
function frame(leaf, { label, tone, box, open, moved }) {
  const dragging = (/** @type {number[]} */ sides) =>
    moved && ((/** @type {PointerEvent} */ event) => drag(event, leaf, box, sides, moved, open));
  const onpointerdown = (/** @type {Event} */ event) => event.stopPropagation();
  return h(
    "div.frame",
    { class: tone, vars: shares(leaf, box), onpointerdown: dragging([0, 1, 2, 3]) },
    h("button", { onclick: () => void open(), onpointerdown }, h("bdi", {}, label)),
    moved && CORNERS.map((sides) => h("span.corner", { onpointerdown: dragging(sides) })),
  );
}

/**
 * @param {Leaf} leaf @param {string} label @param {Framed[]} frames
 * @param {((box: Box) => unknown) | null} drawn @param {boolean} byTouch A finger draws, and does not scroll.
 */
export function wholePage(leaf, label, frames, drawn, byTouch) {
  const onpointerdown =
    drawn && ((/** @type {PointerEvent} */ event) => drag(event, leaf, null, [2, 3], drawn));
  return h(
    "div.leaf",
    { key: leaf.picture, class: byTouch && "drawing", onpointerdown },
    cutOut(leaf, [0, 0, leaf.width, leaf.height], { "aria-label": label }),
    frames.map((it) => frame(leaf, it)),
    h("div.frame.ghost.solving"),
  );
}
