/** @import {Child} from "./dom.js" */
/** @import {Outbox} from "../wire/outbox.js" */

import { h, patch } from "./dom.js";
import { arrived, shield } from "./steady.js";
import { notice } from "./widgets.js";
import { sentence } from "./words.js";

/** @typedef {{title: string, yes: string, no?: string | null}} Words */

/**
 * A dialog that can be shown again, with all that was typed in it.
 * @param {Words} words @param {Child[]} content
 * @returns {(problem?: string) => Promise<FormData | null>}
 */
function dialogOf({ title, yes, no = "Cancel" }, content) {
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-label", title);
  const close = (value = "") => {
    dialog.close(value);
    shield();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    close("yes");
  };
  const buttons = [
    no && h("button", { type: "button", onclick: () => close() }, no),
    h("button.main", {}, yes),
  ];
  return (problem = "") => {
    const words = [h("b", {}, "Not done. "), sentence(problem)];
    const refusal =
      problem && h("div", { key: "refusal", role: "alert" }, notice("wrong", "alert", words));
    const row = h("div.row", { key: "answers" }, buttons);
    patch(dialog, h("form", { onsubmit }, h("h2", {}, title), refusal, content, row));
    dialog.returnValue = "";
    document.body.append(dialog);
    dialog.showModal();
    if (problem) arrived();
    else shield();
    return new Promise((answer) => {
      dialog.onclose = () => {
        const form = /** @type {HTMLFormElement} */ (dialog.firstChild);
        answer(dialog.returnValue === "yes" ? new FormData(form) : null);
        dialog.remove();
      };
    });
  };
}

/**
 * Asks before something that is hard to take back. Escape cancels. If anything is typed or chosen,
 * and could be refused, use `askUntilTaken`.
 * @param {Words} words @param {Child[]} content
 * @returns {Promise<FormData | null>} The fields, or null if cancelled.
 */
export function ask(words, ...content) {
  return dialogOf(words, content)();
}

/**
 * Asks, and acts on the answer. After a refusal the dialog comes back as it was left, with the cause.
 * @param {Outbox} outbox @param {Words} words @param {Child[]} content Text, and named fields.
 * @param {(form: FormData) => unknown} act Says whether it was done. A cause is in `outbox.refusal`.
 * @returns {Promise<boolean>}
 */
export async function askUntilTaken(outbox, words, content, act) {
  const show = dialogOf(words, content);
  for (let form = await show(); form;) {
    outbox.refusal = "";
    if (await act(form)) return true;
    const problem = outbox.refusal;
    if (!problem) break; // Its preview was cancelled.
    outbox.refusal = "";
    outbox.onchange();
    form = await show(problem);
  }
  return false;
}
