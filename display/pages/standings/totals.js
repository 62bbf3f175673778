// The director's adjustments to totals, and the cuts.

/** @import {TotalsDesk} from "../wire/views.js" */
/** @import {Outbox} from "../wire/outbox.js" */

import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { box, number, text } from "../parts/forms.js";
import { notice } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";

const QUESTIONS = [
  number("points", "Points each (-10 takes ten off)", { required: true, min: null, step: "any" }),
  text("reason", "Reason, which is published", { required: true }),
];

/** Those who are ticked stay in sight. @param {Event} event */
function narrow(event) {
  const { value, form } = /** @type {HTMLInputElement} */ (event.target);
  for (const tick of form?.querySelectorAll("input") ?? []) {
    const label = tick.name === "entrants" && tick.closest("label");
    const found = label && label.textContent?.toLowerCase().includes(value.trim().toLowerCase());
    if (label) label.hidden = !(found || tick.checked);
  }
}

/** @param {Outbox} outbox @param {TotalsDesk} totals */
export function adjust(outbox, { entrants }) {
  const content = [
    h("label", {}, "Find by name or number", h("input", { type: "search", oninput: narrow })),
    h(
      "fieldset.entrants",
      {},
      h("legend", {}, "Whose totals"),
      entrants.map((it) => box("entrants", `${it.name} (${it.number})`, false, it.number)),
    ),
    ...QUESTIONS.map((it) => it.draw(undefined)),
  ];
  return askUntilTaken(outbox, { title: "Adjust totals", yes: "Adjust" }, content, (form) => {
    const chosen = form.getAll("entrants").map(Number);
    if (!chosen.length) {
      outbox.refusal = "tick at least one competitor or team";
      return false;
    }
    const [points, reason] = [Number(form.get("points")), String(form.get("reason"))];
    return outbox.send({ kind: "adjust_totals", entrants: chosen, points, reason });
  });
}

/** @param {Outbox} outbox @param {TotalsDesk["cuts"][number]} cut */
async function makeCut(outbox, { round, name, provisional }) {
  const despite_warnings = provisional.length > 0;
  const words = { title: `Make the cut before ${name} already?`, yes: "Go on" };
  const warning = `Still provisional: ${provisional.join(", ")}. Once ${name} begins, the cut stands.`;
  if (despite_warnings && !(await ask(words, h("p", {}, warning)))) return;
  outbox.send({ kind: "make_cut", round, despite_warnings });
}

/** @param {Outbox} outbox @param {TotalsDesk["cuts"][number]} cut */
function cutNotice(outbox, cut) {
  const { name, places, through, outdated, obstacle } = cut;
  const button = (/** @type {string} */ label) =>
    h("button", { onclick: () => makeCut(outbox, cut) }, label);
  if (outdated) {
    const words = `The standings have changed since the cut before ${name}.`;
    return notice("wrong", "alert", words, button("Make the cut again"));
  }
  if (through !== null) return h("p.soft", {}, `The cut before ${name}: ${through} play on.`);
  const words = `${name} waits for its cut, to the best ${places}.`;
  return obstacle
    ? h("p.soft", {}, `${words} ${sentence(obstacle)}`)
    : notice("judging", "clock", words, button("Make the cut"));
}

/** @param {Outbox} outbox @param {TotalsDesk} totals */
export function rulings(outbox, { cuts, adjustments }) {
  const lines = adjustments.map(({ who, points, reason, undo }) =>
    h(
      "div.row",
      { key: undo },
      h("p", {}, h("bdi", {}, who), `: ${points} (`, h("bdi", {}, reason), ")"),
      undo && h("button", { onclick: () => outbox.send({ kind: "undo", step: undo }) }, "Undo"),
    ),
  );
  return [
    ...cuts.map((it) => h("div", { key: `cut ${it.round}` }, cutNotice(outbox, it))),
    lines.length > 0 &&
      h("details", { key: "adjusted" }, h("summary", {}, `Adjustments (${lines.length})`), lines),
  ];
}
