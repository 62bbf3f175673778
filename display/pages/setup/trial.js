// The trial of the printer, scanner and pens: its page, its scan and its report.

/** @import {Desk} from "../parts/console.js" */
/** @import {Outline, Tried} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { badge, notice } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";
import { acting, post } from "./edits.js";
import { LAYOUTS, paperChoice, print, result } from "./printing.js";

/** @type {Record<Tried["standing"], Omit<Parameters<typeof badge>[0], "words">>} */
const LOOKS = {
  "will do": { tone: "right", sign: "tick" },
  "will not do": { tone: "wrong", sign: "cross" },
  "not judged": { tone: "plain", sign: "dash" },
};
const ROW = "trial";

let layout = "one-side";
/** Why the last scan gave no report. @type {string[]} */
let problems = [];

/** @param {Desk} desk */
function addScan(desk) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = async () => {
    const files = [...(input.files ?? [])];
    if (!files.length) return;
    const query = new URLSearchParams(
      files.flatMap(({ name, size }) => [
        ["name", name],
        ["size", String(size)],
      ]),
    );
    problems = [];
    const body = new Blob(files);
    ({ problems } = await post(desk, "Reading the trial…", `trial?${query}`, { body }));
    desk.redraw();
  };
  input.click();
}

/** @param {NonNullable<Outline["trial"]>} trial */
function report({ passed, outcome, subjects }) {
  return [
    h(
      "ul",
      {},
      subjects.map(({ name, standing, remarks }) =>
        h(
          "li",
          { key: name },
          h("p", {}, h("b", {}, name), " ", badge({ ...LOOKS[standing], words: standing })),
          remarks.map((words) => h("p", {}, words)),
        ),
      ),
    ),
    passed ? notice("right", "tick", outcome) : notice("judging", "alert", outcome),
  ];
}

/** @param {Desk} desk @param {Outline} event */
export function trialCard(desk, event) {
  const onchange = (/** @type {Event} */ { target }) => {
    layout = /** @type {HTMLSelectElement} */ (target).value;
  };
  const advice =
    "Print one leaf, fill it in with the event's pencils, and scan it as you will scan the booklets. To save paper, try it on both sides or folded: booklets can then be printed that way.";
  return h(
    "section.card.trial",
    { key: ROW, "aria-label": "Trial" },
    h("h2", {}, "5. Try the printer, scanner and pens"),
    h("p.soft", {}, advice),
    h(
      "div.row",
      {},
      paperChoice("Size of the trial"),
      h(
        "select",
        { "aria-label": "Layout to try", onchange },
        Object.entries(LAYOUTS).map(([value, words]) =>
          h("option", { value, selected: value === layout }, words),
        ),
      ),
      h(
        "button",
        acting(desk, () => print(desk, ROW, { what: ROW, layout })),
        icon("print"),
        "Trial page",
      ),
      h(
        "button",
        acting(desk, () => addScan(desk)),
        "Add its scan…",
      ),
    ),
    result(desk, ROW),
    h(
      "div.told",
      { role: "status" },
      problems.map((it) => notice("wrong", "cross", [h("b", {}, "No report. "), sentence(it)])),
      problems.length > 0 && event.trial && h("p.soft", {}, "The trial before that:"),
      event.trial && report(event.trial),
    ),
  );
}
