// A round at a glance: its stacks, and every entrant's every answer.

/** @import {Command, MarkedEntrant, MarkedRound, MarkingDesk, Place, Stack} from "../wire/views.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {Sender} from "./desk.js" */

import { press } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { notice } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";
import { causeOf, request } from "../wire/access.js";
import { itemName, STANDINGS, watched } from "./desk.js";
import { askForTheRound, bookletOf } from "./scoring.js";

const UPLOAD_MS = 3_600_000;
const MOST_ROWS = 40;

let sending = "";
/** @type {string[]} */
let unsent = [];
let sought = "";
/** Those that were settled when the table was opened. No row moves while it is on show. @type {Set<number> | null} */
let sortedBy = null;

export function sortAfresh() {
  sortedBy = null;
}

addEventListener("beforeunload", (event) => sending && event.preventDefault());

/** @param {Event} event */
async function upload(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const files = [...(input.files ?? [])];
  [input.value, unsent] = ["", []];
  for (const [index, file] of files.entries()) {
    sending = `Sending ${file.name} (${index + 1} of ${files.length})…`;
    const path = `/api/stacks?${new URLSearchParams({ name: file.name })}`;
    await request(path, { body: file, patience: UPLOAD_MS }).catch((error) =>
      unsent.push(`${file.name} was not sent: ${causeOf(error)}.`),
    );
  }
  sending = "";
  await watched.refresh();
}

/** @param {MarkingDesk} desk */
export function stackTray({ stacks, advice }) {
  const line = (/** @type {Stack} */ { name, pages, read, done, summary, troubles }) =>
    h(
      "li",
      {},
      h("b", {}, name),
      done ? `: ${summary}` : pages ? `: page ${read + 1} of ${pages}` : ": waiting",
      troubles.map((trouble) => h("p.soft", {}, trouble)),
    );
  const disabled = Boolean(sending);
  return h(
    "section.tray",
    { "aria-label": "Stacks" },
    h(
      "label",
      {},
      "Add scans",
      h("input", { type: "file", multiple: true, disabled, onchange: upload }),
    ),
    sending && h("p", { role: "status" }, sending),
    unsent.map((words) => notice("wrong", "alert", words)),
    advice.map((words) => notice("judging", "alert", sentence(words))),
    h("ul", {}, stacks.map(line)),
  );
}

/** @param {MarkedRound} round */
export function counts({ counts: of, stale }) {
  const marked = (of.right ?? 0) + (of.wrong ?? 0) + (of.minor ?? 0);
  const always = /** @type {const} */ (["doubtful", "unknown", "doubled", "missing"]);
  const rare = /** @type {const} */ (["entered_once", "minor_proposed"]);
  return h(
    "p.counts",
    {},
    h("span.badge.right", {}, `${marked} marked`),
    stale > 0 && h("span.badge.solving", {}, `${stale} being marked again`),
    always.map((it) =>
      h("span.badge", { class: of[it] ? "judging" : "plain" }, `${of[it] ?? 0} ${it}`),
    ),
    rare.map((it) => !!of[it] && h("span.badge.judging", {}, `${of[it]} ${STANDINGS[it].words}`)),
  );
}

/** @param {MarkedEntrant} entrant */
const settled = ({ cells }) => cells.every((it) => !it || ["right", "wrong", "minor"].includes(it));

/** @param {MarkedRound} round @param {(place: Place) => void} open @param {Sender} sender @param {{above: Child[], below: Child}} around */
export function table(round, open, { outbox, send }, { above, below }) {
  const done = (sortedBy ??= new Set(round.entrants.filter(settled).map((it) => it.number)));
  const wanted = round.entrants
    .filter(({ number, name }) => `${number} ${name}`.toLowerCase().includes(sought))
    .sort((a, b) => Number(done.has(a.number)) - Number(done.has(b.number)));
  const row = (/** @type {MarkedEntrant} */ whose) => {
    const { number: entrant, name, excused, absence, cells, typed } = whose;
    const score = () => askForTheRound(outbox, bookletOf(round, whose), send);
    /** @type {Command} */
    const absent = { kind: "note_conduct", conduct: "absent", round: round.id, entrant };
    const toggle = () => send(absence ? { kind: "undo", step: absence } : absent);
    const may = !round.finalised && (absence !== null || (!excused && !cells.includes("right")));
    return h(
      "tr",
      { key: entrant },
      h("th", { scope: "row" }, h("span.soft", {}, `${entrant} `), h("bdi", {}, name)),
      excused && h("td.soft", { colspan: round.items.length }, excused, typed && `: ${typed}`),
      cells.map((it, index) => {
        if (!it) return h("td.soft", { title: "Voided or credited" }, "–");
        const { sign, words, tone } = STANDINGS[it];
        const label = `${name}, puzzle ${index + 1}: ${words}${/\w/.test(sign) ? `, ${sign}` : ""}`;
        const onclick = () => open({ entrant, item: index + 1 });
        const props = { class: tone, title: label, "aria-label": label, onclick };
        return h("td", {}, h("button.cell", props, sign));
      }),
      h("td", {}, may && press(absence ? "Undo" : "Mark absent", toggle, { look: "quiet" })),
      h(
        "td",
        {},
        !round.finalised && absence === null && press("Type a total", score, { look: "quiet" }),
      ),
    );
  };
  const seek = (/** @type {Event} */ event) =>
    (sought = /** @type {HTMLInputElement} */ (event.target).value.trim().toLowerCase());
  const heads = round.items.map((_, n) => h("th", { title: itemName(round, n + 1) }, n + 1));
  return h(
    "section.card.scripts",
    { "aria-label": "Booklets" },
    above,
    h("label", {}, "Find a number or name", h("input", { value: sought, oninput: seek })),
    h(
      "p.soft",
      {},
      Object.values(STANDINGS).map(({ sign, words }) =>
        h("span.legend", {}, h("b", {}, sign), ` ${words}`),
      ),
    ),
    h(
      "div.scrolls",
      { tabindex: 0, role: "group", "aria-label": "Marks" },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, h("th", {}, "Booklet"), heads, h("td"), h("td"))),
        h("tbody", {}, wanted.slice(0, MOST_ROWS).map(row)),
      ),
    ),
    !wanted.length && h("p.soft", {}, "No booklet has that number or name."),
    wanted.length > MOST_ROWS &&
      h(
        "p.soft",
        {},
        `And ${wanted.length - MOST_ROWS} more. `,
        press("Put unfinished booklets first", sortAfresh),
      ),
    below,
  );
}
