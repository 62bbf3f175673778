/** @import {Child} from "./dom.js" */

import { h, patch } from "./dom.js";

/**
 * Asks before something that is hard to take back. Escape cancels.
 * @param {{title: string, yes: string, no?: string | null}} words
 * @param {Child[]} content Text, and named fields.
 * @returns {Promise<FormData | null>} The fields, or null if cancelled.
 */
export function ask({ title, yes, no = "Cancel" }, ...content) {
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-label", title);
  patch(
    dialog,
    h(
      "form",
      { method: "dialog" },
      h("h2", {}, title),
      content,
      h(
        "div.row",
        {},
        no && h("button", { type: "button", onclick: () => dialog.close() }, no),
        h("button.main", { value: "yes" }, yes),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.onclose = () => {
      const form = /** @type {HTMLFormElement} */ (dialog.firstChild);
      answer(dialog.returnValue === "yes" ? new FormData(form) : null);
      dialog.remove();
    };
  });
}
