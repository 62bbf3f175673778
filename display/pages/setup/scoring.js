// How a round scores: its bonuses, its costs, and its puzzles' parts. Each has a worked example.

/** @import {Desk} from "../parts/console.js" */
/** @import {List, Puzzle} from "../wire/views.js" */
/** @import {Question, Values} from "../parts/forms.js" */

import { h } from "../parts/dom.js";
import { choice, example, number, settle, text, tick } from "../parts/forms.js";
import { give } from "./edits.js";

const WHOLE = { required: true, min: 0 };
const AMOUNT = { ...WHOLE, step: "any" };
const SHARE = { ...AMOUNT, max: 1 };
const ROUNDINGS = { none: "not at all", down: "down", nearest: "to the nearest point", up: "up" };
const KINDS = ["parts", "grids", "regions", "clues", "words", "cells", "rows", "columns"];

/** @param {string} words @returns {Question} */
function heading(words) {
  return { key: words, draw: () => h("h3.wide", {}, words), read: () => null };
}

/** Whole numbers in a row. What is not one is sent as it is, to be refused. @param {string} key @param {string} label @param {string} placeholder @returns {Question} */
function row(key, label, placeholder) {
  const { draw } = text(key, label, { placeholder, maxlength: 10_000 });
  const words = (/** @type {FormData} */ form) => String(form.get(key)).match(/[^\s,;]+/g) ?? [];
  return {
    key,
    draw: (numbers) => draw(numbers?.join(", ")),
    read: (form) => words(form).map((it) => (/^\d+$/.test(it) ? Number(it) : it)),
  };
}

/** @param {string} prefix @param {string} name */
function condition(prefix, name) {
  return [
    number(`${prefix}enough_right`, "Puzzles that must be right (0 for all)", WHOLE),
    number(`${prefix}minor_share`, "Share kept with a minor mistake", SHARE),
    number(`${prefix}minor_puzzles`, "on up to this many puzzles", WHOLE),
    choice(`${prefix}rounding`, "Round this bonus", Object.entries(ROUNDINGS)),
    example(name),
  ];
}

const SCORING = [
  example("round"),
  heading("Bonus by the minute"),
  number("bonus_per_minute", "Points for each full minute left", WHOLE),
  ...condition("", "minute"),
  heading("Bonus by the second"),
  number("bonus_per_second", "Points for each full second left", AMOUNT),
  ...condition("second_", "second"),
  heading("Bonus by the order of finishing"),
  row("bonus_by_order", "Points for the first, second, …", "50, 30, 20"),
  ...condition("order_", "order"),
  heading("Wrong answers and hints"),
  number("wrong_points", "A wrong answer costs, in points", AMOUNT),
  number("wrong_share", "and this share of its puzzle", SHARE),
  tick("below_zero", "The round's points can go below zero"),
  example("wrong"),
  number("hint_share", "A hint costs this share of its puzzle", SHARE),
  example("hint"),
];

/** @param {Desk} desk @param {List} list */
export function changeScoring(desk, { id, settings: saved }) {
  return settle(
    desk,
    {
      title: `The scoring of ${saved.name}`,
      saved,
      questions: SCORING,
      command: (settings) => ({ kind: "set_round", round: id, settings }),
    },
    give,
  );
}

/** @param {Desk} desk @param {List} list @param {Puzzle} puzzle */
export function changeParts(desk, { at }, { number: puzzle, title, parts }) {
  const questions = [
    choice("of", "It scores", [
      ["", "all its points or none"],
      ...KINDS.map((it) => /** @type {[string, string]} */ ([it, `for its right ${it}`])),
      ["puzzles", "together with the puzzles after it, by how many are right"],
    ]),
    tick("scanned", "They are the grid's own: the scanner counts them, and knows how many"),
    number("count", "Either: how many parts", { min: 2 }),
    number("each", "and the points for each", { min: 0 }),
    row("points", "Or: each part's own points", "10, 15, 25"),
    row("scale", "Or: for the first right, the second, …", "10, 10, 10, 10, 20"),
    example(`parts.${puzzle}`),
  ];
  /** @param {unknown} _ @param {Values} all @returns {import("../wire/views.js").Command} */
  const command = (_, { of, count, each, points, scale, scanned }) => {
    // Figures that are typed for a puzzle without parts are meant, even with no kind chosen.
    const meant = of || (!parts && (count || scanned || points.length || scale.length));
    const given = { of: of || "parts", count, each, points, scale, scanned };
    return { kind: "set_parts", at, puzzle, parts: meant ? given : null };
  };
  const form = { title: `The parts of ${title}`, saved: parts ?? {}, questions, command };
  return settle(desk, form, give);
}
