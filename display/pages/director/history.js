// What has happened in the event, and the way to take it back.

/** @import {Desk} from "./heat.js" */

import { undoButton } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { elapsed } from "../parts/words.js";

/** @param {Desk} desk */
export function history(desk) {
  const lines = desk.view.history.map(({ step, at, by, text, why_not: why }) => {
    const facts = [`${elapsed(desk.now() - at)} ago`, by, why && `no undo: ${why}`];
    return h(
      "li",
      { key: step },
      h("div", {}, text, h("p.soft", {}, facts.filter(Boolean).join(" · "))),
      !why && undoButton(desk, step),
    );
  });
  return h(
    "section.card",
    { key: "history", "aria-label": "History" },
    h("h2", {}, "History"),
    !lines.length && h("p.soft", {}, "Nothing has happened yet."),
    h("ol.list.history", { tabindex: 0 }, lines),
  );
}
