// A key's marks, drawn in cells from the grid's top left.

/** @import {Child} from "../parts/dom.js" */
/** @import {DraftLayer, Kind} from "../wire/views.js" */

import { h } from "../parts/dom.js";

/** @typedef {DraftLayer["marks"][number]} Mark */

/** What a click goes through. Numbers and letters are typed. @type {Record<Kind, {name: string, values: Mark["value"][]}>} */
export const KINDS = {
  number: { name: "Numbers", values: [] },
  letter: { name: "Letters", values: [] },
  shade: { name: "Shading", values: [1] },
  line: { name: "Lines", values: [1, 2] },
  border: { name: "Borders", values: [1] },
  symbol: {
    name: "Symbols",
    values: ["circle", "blob", "star", "cross", "triangle", "plus", "minus"],
  },
  stroke: { name: "Strokes", values: ["across", "down", "falling", "rising"] },
  half: { name: "Half cells", values: ["nw", "ne", "se", "sw"] },
  colour: { name: "Colours", values: ["red", "green", "blue", "black"] },
  sticker: { name: "Stickers", values: [1] },
};

const RING = "M-.28 0a.28 .28 0 1 0 .56 0a.28 .28 0 1 0-.56 0";
/** From the middle of a cell. @type {Record<string, string>} */
const DRAWN = {
  circle: RING,
  cross: "M-.25-.25l.5 .5m0-.5l-.5 .5",
  triangle: "M0-.3l.3 .55h-.6z",
  plus: "M-.28 0h.56M0-.28v.56",
  minus: "M-.28 0h.56",
  across: "M-.5 0h1",
  down: "M0-.5v1",
  falling: "M-.5-.5l1 1",
  rising: "M-.5 .5l1-1",
};
/** @type {Record<string, string>} */
const FILLED = {
  1: "M-.5-.5h1v1h-1z",
  blob: RING,
  star: "M0-.36l.21 .65-.55-.4h.68l-.55 .4z",
  nw: "M-.5-.5h1l-1 1z",
  ne: "M-.5-.5h1v1z",
  se: "M.5-.5v1h-1z",
  sw: "M-.5-.5v1h1z",
};

/** @param {Kind} kind @param {number[]} site */
export function segment(kind, [row, column, toRow, toColumn]) {
  const by = kind === "line" ? 0.5 : 0;
  return `M${column + by} ${row + by}L${toColumn + by} ${toRow + by}`;
}

/** @param {Kind} kind @param {Mark} mark @returns {Child} */
export function drawMark(kind, { site, value }) {
  const key = site.join();
  if (site.length > 2) {
    const d = segment(kind, site);
    const shifted = (/** @type {number} */ by) =>
      h("path.drawn", { d, transform: `translate(${by} ${by})` });
    return h("g", { key }, (value === 2 ? [-0.1, 0.1] : [0]).map(shifted));
  }
  const transform = `translate(${site[1] + 0.5} ${site[0] + 0.5})`;
  if (kind === "number" || kind === "letter" || kind === "colour") {
    // Browsers round very small type.
    const props = { key, y: 22, transform: `${transform} scale(0.01)` };
    return h("text", props, kind === "colour" ? String(value)[0] + String(value).at(-1) : value);
  }
  return value in DRAWN
    ? h("path.drawn", { key, transform, d: DRAWN[value] })
    : h("path.filled", { key, transform, d: FILLED[value] });
}
