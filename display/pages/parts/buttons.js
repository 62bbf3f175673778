// Buttons that give commands, and the fields of their dialogs.

/** @import {Console} from "./console.js" */
/** @import {Command} from "../wire/views.js" */

import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { previewed } from "./preview.js";

/** @typedef {Pick<Console<unknown>, "outbox" | "live" | "me">} Desk */
/** @typedef {{look?: string, title?: string, detail?: string} & Record<string, unknown>} Options */

/** @param {string} label @param {() => unknown} act @param {Options} options And its attributes. */
export function press(label, act, { look, ...props } = {}) {
  const onclick = () => void act();
  return h("button", { key: label, type: "button", class: look, onclick, ...props }, label);
}

/**
 * Gives a command, after a question if there is a title. It is disabled while the connection is
 * lost, since the command's time would be when it arrived.
 * @param {Desk} desk @param {string} label @param {Command} command @param {Options} options
 */
export function order({ outbox, live }, label, command, { title, detail, ...props } = {}) {
  const agreed = () => !title || ask({ title, yes: label }, detail && h("p", {}, detail));
  const give = async () => (await agreed()) && outbox.send(command);
  return press(label, give, { disabled: !live || outbox.holds(command), ...props });
}

/**
 * Takes a step back. The director is shown a preview; others are asked, if there is a title.
 * @param {Desk} desk @param {string | null | undefined} step @param {Options & {label?: string}} options
 */
export function undoButton(desk, step, { label = "Undo", title, ...props } = {}) {
  if (!step) return null;
  /** @type {Command} */
  const command = { kind: "undo", step };
  if (desk.me.role !== "director") return order(desk, label, command, { title, ...props });
  const wording = { title: title ?? "Undo this?", yes: label };
  const preview = () => previewed(desk.outbox, command, wording);
  return press(label, preview, { disabled: !desk.live, ...props });
}

/** @param {string} label @param {string} name @param {Record<string, unknown>} more */
export function field(label, name, more = {}) {
  return h("label", {}, label, h("input", { type: "text", name, autocomplete: "off", ...more }));
}

/** @param {string} label @param {string} name @param {(string | number)[][]} options */
export function choice(label, name, options) {
  const items = options.map(([value, words]) => h("option", { value }, words));
  return h("label", {}, label, h("select", { name }, items));
}
