// A key over its puzzle, mended by clicks and keys. Nothing is sent until it is saved.

/** @import {DraftGrid, Draft, DraftLayer, Kind, Leaf} from "../wire/views.js" */
/** @import {Mark} from "./marks.js" */
/** @import {Box} from "./paper.js" */

import { h } from "../parts/dom.js";
import { work } from "../setup/edits.js";
import { drawMark, KINDS, segment } from "./marks.js";
import { cutOut } from "./paper.js";

/** A digit that follows another so soon joins it. */
const SECOND_DIGIT_MS = 1000;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number[]} a @param {number[]} b */
const same = (a, b) => a.join() === b.join();
/** @param {number[]} site */
const ends = (site) => (site.length > 2 ? [site.slice(0, 2), site.slice(2)] : site);
/** @param {number} value @param {number} most */
const within = (value, most) => Math.max(0, Math.min(most, value));

export class Mending {
  /** The cell that keys act on. @type {number[] | null} */
  cursor = null;
  #typedAt = -Infinity;
  /** @type {DraftLayer[][]} */
  #earlier = [];

  /** @param {Draft} draft @param {DraftGrid} grid */
  constructor(draft, grid) {
    this.draft = draft;
    this.grid = grid;
    this.layers = draft.layers;
    /** The layer that is being mended. @type {Kind | undefined} */
    this.kind = this.layers[0]?.kind;
  }

  get layer() {
    return this.layers.find((it) => it.kind === this.kind);
  }

  /** What differs from the saved key, as the server takes it. */
  get mended() {
    return this.layers.flatMap(({ kind, marks }, index) => {
      const [was, now] = [this.draft.layers[index].marks, marks].map(
        (each) => new Map(each.map((it) => [it.site.join(), it.value])),
      );
      const places = [...new Set([...was.keys(), ...now.keys()])];
      return places
        .filter((it) => was.get(it) !== now.get(it))
        .map((it) => ({ kind, site: ends(it.split(",").map(Number)), value: now.get(it) ?? null }));
    });
  }

  get changed() {
    return this.mended.length > 0;
  }

  undo() {
    this.layers = this.#earlier.pop() ?? this.layers;
  }

  /** @param {number[]} site */
  #at(site) {
    return this.layer?.marks.find((it) => same(it.site, site))?.value;
  }

  /** A clue may have been misread, so a cell with one still takes a mark. @param {number[]} site */
  #fits(site) {
    const { rows, columns, walls } = this.grid;
    if (this.kind === "border") return !walls.some((it) => same(it, site));
    return site.every((at, axis) => at === within(at, (axis % 2 ? columns : rows) - 1));
  }

  /** @param {number[]} site @param {Mark["value"] | undefined} value */
  put(site, value) {
    const { layer } = this;
    if (!layer || value === this.#at(site) || (value !== undefined && !this.#fits(site))) return;
    const others = layer.marks.filter((it) => !same(it.site, site));
    const marks = value === undefined ? others : [...others, { site, value }];
    this.#earlier.push(this.layers);
    this.layers = this.layers.map((it) => (it === layer ? { ...layer, marks } : it));
  }

  /** Puts the next of the layer's values there, and after the last, none. @param {number[]} site @param {boolean} [every] */
  #turn(site, every = this.kind !== "line") {
    if (!this.kind || !this.layer || !KINDS[this.kind].values.length) return;
    const used = this.layer.marks.map((it) => it.value);
    const { values } = KINDS[this.kind];
    const known = values.filter((it) => used.includes(it));
    // Most keys have one sign, so a click sets or clears that. The keypad has the others.
    const round = this.kind === "symbol" || !every ? (known.length ? known : [values[0]]) : values;
    this.put(site, round[round.indexOf(this.#at(site) ?? "") + 1]);
  }

  /** The line from a cell to its neighbour, or the border between them. @param {number[]} cell @param {number[]} step */
  #edge([row, column], [down, across]) {
    const [r, c] =
      this.kind === "line"
        ? [Math.min(0, down), Math.min(0, across)]
        : [+(down > 0), +(across > 0)];
    const upright = Boolean(down) === (this.kind === "line");
    return [row + r, column + c, row + r + +upright, column + c + +!upright];
  }

  get onEdges() {
    return this.kind === "line" || this.kind === "border";
  }

  /** @param {number} x In cells. @param {number} y @param {boolean} double */
  click(x, y, double) {
    const { rows, columns } = this.grid;
    if (x < -0.4 || y < -0.4 || x > columns + 0.4 || y > rows + 0.4) return;
    const cell = [within(Math.floor(y), rows - 1), within(Math.floor(x), columns - 1)];
    [this.cursor, this.#typedAt] = [cell, -Infinity];
    if (!this.onEdges) return this.#turn(cell);
    const [down, across] = [y - cell[0] - 0.5, x - cell[1] - 0.5];
    const step =
      Math.abs(down) > Math.abs(across) ? [Math.sign(down), 0] : [0, across < 0 ? -1 : 1];
    this.#turn(this.#edge(cell, step), double);
  }

  /** @param {string} sign A digit or a letter. @param {number} time */
  type(sign, time) {
    if (!this.cursor) return false;
    if (this.kind === "letter" && /^[a-z]$/i.test(sign)) this.put(this.cursor, sign.toUpperCase());
    else if (this.kind === "number" && /^\d$/.test(sign)) {
      const second = time - this.#typedAt < SECOND_DIGIT_MS;
      this.put(this.cursor, Number(`${(second && this.#at(this.cursor)) || ""}${sign}`));
      this.#typedAt = second ? -Infinity : time;
    } else return false;
    return true;
  }

  /** Says whether the key meant anything. @param {KeyboardEvent} event */
  press({ key, shiftKey, ctrlKey, metaKey, altKey, timeStamp }) {
    if (ctrlKey || metaKey || altKey) {
      if (key === "z" && !altKey) this.undo();
      return key === "z";
    }
    const [step, cursor] = [STEPS[key], this.cursor];
    if (!cursor) return Boolean(step && (this.cursor = [0, 0]));
    if (step) {
      if (shiftKey && this.onEdges) this.#turn(this.#edge(cursor, step));
      if (shiftKey && this.kind === "border") return true;
      const { rows, columns } = this.grid;
      this.cursor = [
        within(cursor[0] + step[0], rows - 1),
        within(cursor[1] + step[1], columns - 1),
      ];
      this.#typedAt = -Infinity;
    } else if (key === "Backspace" || key === "Delete") {
      this.put(cursor, undefined);
      this.#typedAt = -Infinity;
    } else if (key === " " && !this.onEdges) this.#turn(cursor);
    else return this.type(key, timeStamp);
    return true;
  }

  /** For a screen reader. */
  get told() {
    if (!this.cursor) return "";
    const place = `Row ${this.cursor[0] + 1}, column ${this.cursor[1] + 1}`;
    if (this.onEdges) return place;
    const value = this.#at(this.cursor);
    return `${place}: ${value === undefined ? "empty" : this.kind === "shade" ? "shaded" : value}`;
  }
}

/** @param {number[]} site @param {string} look @param {Kind} edges */
function ring(site, look, edges = "line") {
  if (site.length > 2) return h("path.doubted", { d: segment(edges, site) });
  return h(`rect.${look}`, { x: site[1] + 0.11, y: site[0] + 0.11, width: 0.78, height: 0.78 });
}

/** @param {Mending} key @param {Leaf} leaf @param {Box} shown @param {boolean} hidden Leaves the print bare. */
export function board(key, leaf, shown, hidden) {
  const { box, rows, columns } = key.grid;
  const [across, down] = [(box[2] - box[0]) / columns, (box[3] - box[1]) / rows];
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (work.doing) return; // The saved key is about to replace this one.
    const matrix = /** @type {SVGSVGElement} */ (event.currentTarget).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    key.click((x - box[0]) / across, (y - box[1]) / down, event.shiftKey);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!work.doing && key.press(event)) event.preventDefault();
  };
  const lattice = [
    ...Array.from({ length: rows + 1 }, (_, r) => `M0 ${r}H${columns}`),
    ...Array.from({ length: columns + 1 }, (_, c) => `M${c} 0V${rows}`),
  ];
  const edges = key.draft.layers.some((it) => it.kind === "line") ? "line" : "border";
  const props = { role: "application", "aria-label": "The key on the puzzle", tabindex: 0 };
  return cutOut(
    leaf,
    shown,
    { ...props, onclick, onkeydown },
    h(
      "g",
      { transform: `translate(${box[0]} ${box[1]}) scale(${across} ${down})` },
      h("path.lattice", { d: lattice.join("") }),
      key.draft.unsure.map((site) => ring(site, "doubted", edges)),
      !hidden &&
        key.layers.map(({ kind, marks }) =>
          h(
            "g.layer",
            { key: kind, class: kind !== key.kind && "other" },
            marks.map((mark) => drawMark(kind, mark)),
          ),
        ),
      key.cursor && ring(key.cursor, "cursor"),
    ),
  );
}
