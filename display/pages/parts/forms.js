// Dialogs that are made from lists of questions, and end in a command.

/** @import {Desk} from "./console.js" */
/** @import {Command, Examples} from "../wire/views.js" */

import { causeOf, requestJson } from "../wire/access.js";
import { askUntilTaken } from "./dialog.js";
import { h } from "./dom.js";
import { sentence } from "./words.js";

/** @typedef {Record<string, any>} Values */
/**
 * @typedef {object} Question
 * @property {string} key
 * @property {(value: any) => import("./dom.js").Tree} draw
 * @property {(form: FormData) => unknown} read
 */

/** @param {string} key @param {string} label @param {Values} more @returns {Question} */
export function text(key, label, more = {}) {
  const input = { type: "text", maxlength: 200, name: key, ...more };
  return {
    key,
    draw: (value) => h("label", {}, label, h("input", { ...input, value })),
    read: (form) => String(form.get(key)).trim() || null,
  };
}

/** @param {string} key @param {string} label @param {Values} more @returns {Question} */
export function number(key, label, more = {}) {
  const { draw } = text(key, label, { type: "number", maxlength: null, min: 1, ...more });
  return { key, draw, read: (form) => (form.get(key) ? Number(form.get(key)) : null) };
}

/** @param {string} name @param {string} label @param {unknown} checked @param {number} [value] */
export function box(name, label, checked, value) {
  const input = h("input", { type: "checkbox", name, checked: Boolean(checked), value });
  return h("label.ticked", {}, input, h("bdi", {}, label));
}

/** @param {string} key @param {string} label @returns {Question} */
export function tick(key, label) {
  return { key, draw: (value) => box(key, label, value), read: (form) => form.has(key) };
}

/** @param {string} key @param {string} label @param {[string | number, string][]} options @returns {Question} */
export function choice(key, label, options) {
  const draw = (/** @type {unknown} */ chosen) => {
    const items = options.map(([value, words]) =>
      h("option", { value, selected: String(value) === String(chosen) }, words),
    );
    return h("label.wide", {}, label, h("select", { name: key }, items));
  };
  return { key, draw, read: (form) => form.get(key) };
}

/** A place for the server's worked example of this name. @param {string} name @returns {Question} */
export function example(name, scrolls = false) {
  const draw = () =>
    h("p.wide.soft.example", { "data-example": name, tabindex: scrolls ? 0 : null });
  return { key: `example of ${name}`, draw, read: () => null };
}

/** Keeps the open dialog's examples true to what is typed. @param {(form: FormData) => Command} command */
function exemplify(command) {
  let turn = 0;
  return async (/** @type {Event} */ { target }) => {
    const form = /** @type {Element} */ (target).closest("dialog")?.querySelector("form");
    const places = [...(form?.querySelectorAll("[data-example]") ?? [])];
    if (!form || !places.length) return;
    const [mine, json] = [++turn, command(new FormData(form))];
    /** @type {Examples} */
    const { examples, problem } = await requestJson("/api/examples", { json }).catch((error) => ({
      examples: {},
      problem: causeOf(error),
    }));
    for (const place of mine === turn ? places : []) {
      const name = place.getAttribute("data-example") ?? "";
      place.textContent = problem ? `No example yet. ${sentence(problem)}` : (examples[name] ?? "");
    }
  };
}

/** @param {Question[]} questions @param {Values} values */
export function drawn(questions, values) {
  const fields = questions.map(({ key, draw }) => draw(values[key]));
  return h("div.pair", {}, fields);
}

/** @param {Question[]} questions @param {FormData} form @returns {Values} */
export function answers(questions, form) {
  return Object.fromEntries(questions.map(({ key, read }) => [key, read(form)]));
}

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {Question[]} questions
 * @property {Question[]} [rare] They are folded away.
 * @property {Values} [saved]
 * @property {Values} [suggested] For something new.
 * @property {(changed: Values, all: Values) => Command} command
 */

/**
 * Asks again, with what was typed, until the server takes it.
 * @param {Desk} desk @param {Form} form
 * @param {(desk: Desk, command: Command) => Promise<boolean>} give
 */
export async function settle(
  desk,
  { title, questions, rare = [], saved = {}, suggested, command },
  give = ({ outbox }, it) => outbox.send(it),
) {
  const shown = suggested ?? saved;
  const content = [
    drawn(questions, shown),
    rare.length > 0 && h("details", {}, h("summary", {}, "More settings"), drawn(rare, shown)),
  ];
  const asked = (/** @type {FormData} */ form) => {
    const all = answers([...questions, ...rare], form);
    const changed = Object.entries(all).filter(
      ([key, value]) => String(value) !== String(saved[key] ?? null),
    );
    return command(Object.fromEntries(changed), all);
  };
  const [closed, refresh] = [new AbortController(), exemplify(asked)];
  for (const sign of ["input", "focusin"])
    addEventListener(sign, refresh, { signal: closed.signal });
  const act = (/** @type {FormData} */ form) => give(desk, asked(form));
  const done = await askUntilTaken(desk.outbox, { title, yes: "Save" }, content, act);
  closed.abort();
  return done;
}
