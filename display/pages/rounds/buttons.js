/** @import {Desk} from "./shapes.js" */
/** @import {Command} from "../wire/views.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";

/** @param {string} label @param {() => unknown} act @param {string} [look] */
export function press(label, act, look) {
  // The second half of a double click would fall on whatever has taken this button's place.
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && act();
  return h("button", { key: label, class: look, onclick }, label);
}

/**
 * A command that must not wait for the network, since its time is when it arrives.
 * @param {Desk} desk @param {string} label @param {Command} command
 * @param {{look?: string, title?: string}} options
 */
export function order(desk, label, command, { look, title } = {}) {
  const give = async () => (!title || (await ask({ title, yes: label }))) && desk.send(command);
  const button = press(label, give, look);
  button.props.disabled = !desk.live || desk.outbox.holds(command);
  return button;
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
