// What has happened in the event, and the way to take it back.

/** @import {HistoryLine} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { press, undoButton } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { elapsed } from "../parts/words.js";
import { Watch } from "../wire/watch.js";

/** As many as the server gives at once. */
const SHOWN = 60;

/** The feed has only the latest. @type {Watch<HistoryLine[]>} */
const further = new Watch();
const asked = { sought: "", before: "" };

/** @param {Desk} desk */
export function history(desk) {
  const path = asked.sought || asked.before ? `/api/history?${new URLSearchParams(asked)}` : "";
  const found = further.follow(path, further.value);
  const steps = (path && found) || desk.view.history;
  const lines = steps.map(({ step, at, by, text, why_not: why }) => {
    const facts = [`${elapsed(desk.now() - at)} ago`, by, why && `no undo: ${why}`];
    return h(
      "li",
      { key: step },
      h("div", {}, text, h("p.soft", {}, facts.filter(Boolean).join(" · "))),
      !why && undoButton(desk, step),
    );
  });
  const oninput = (/** @type {Event} */ event) => {
    const sought = /** @type {HTMLInputElement} */ (event.target).value.trim();
    Object.assign(asked, { sought, before: "" });
  };
  const field = {
    type: "text",
    placeholder: "Find words in it",
    "aria-label": "Find a step",
    oninput,
  };
  return h(
    "section.card",
    { key: "history", "aria-label": "History" },
    h("h2", {}, "History"),
    h("input", field),
    !lines.length && h("p.soft", {}, path ? "No such step." : "Nothing has happened yet."),
    h("ol.list.history", { key: asked.before, tabindex: 0 }, lines),
    h(
      "div.row",
      {},
      steps.length >= SHOWN && press("Earlier steps", () => (asked.before = steps[SHOWN - 1].step)),
      asked.before && press("Latest steps", () => (asked.before = "")),
    ),
  );
}
