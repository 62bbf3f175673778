// Importing a roster: the server shows what it understood, and applies only what it showed.

/** @import {Desk} from "../parts/console.js" */
/** @import {Report} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { notice } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { causeOf, requestJson } from "../wire/access.js";
import { peopleTable, teamTable } from "./tables.js";

/** @type {File | null} */
let file = null;
/** @type {Report | null} */
let report = null;
let told = "";
/** Kept while the file is read again, so that their menu keeps the focus. */
let offered = {};
let applied = false;
let turn = 0;
const USUAL = { replace: false, new_teams: false, encoding: "" };
let choices = USUAL;

/** @param {Desk} desk @param {string} remark */
async function send(desk, remark = "") {
  if (!file) return;
  const mine = ++turn;
  const query = new URLSearchParams({ name: file.name });
  for (const [name, value] of Object.entries(choices)) query.set(name, String(value));
  [report, told, applied] = [null, "Reading…", false];
  desk.redraw();
  try {
    const answer = await requestJson(`/api/people/import?${query}`, {
      body: file,
      patience: 60_000,
    });
    if (mine === turn) [report, told, offered] = [answer, remark, answer.encodings];
  } catch (error) {
    if (mine === turn) told = sentence(causeOf(error));
  }
}

/** A stale import is planned afresh, since its new numbers may have been taken. @param {Desk} desk @param {string} preview */
async function apply(desk, preview) {
  try {
    const { stale } = await requestJson("/api/confirm", { json: { preview }, patience: 60_000 });
    if (stale) await send(desk, "People changed since the preview. Look again.");
    else applied = true;
  } catch (error) {
    await send(desk, sentence(causeOf(error)));
  }
}

/** @param {Desk} desk */
export function pickFile(desk) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.accept = ".csv,.tsv,.txt,.xlsx";
  input.onchange = () => {
    file = input.files?.[0] ?? null;
    offered = {};
    choose(desk, { encoding: "" });
  };
  input.click();
}

function close() {
  [file, report, choices] = [null, null, USUAL];
}

/** @param {Desk} desk @param {Partial<typeof USUAL>} chosen */
function choose(desk, chosen) {
  choices = { ...choices, ...chosen };
  send(desk);
}

/** @param {Desk} desk @param {"replace" | "new_teams"} name @param {string} label */
function option(desk, name, label) {
  const onchange = () => choose(desk, { [name]: !choices[name] });
  const box = h("input", { type: "checkbox", checked: choices[name], onchange });
  return h("label.ticked", {}, box, label);
}

/** @param {Desk} desk */
function encodings(desk) {
  const onchange = (/** @type {Event} */ { target }) =>
    choose(desk, { encoding: /** @type {HTMLSelectElement} */ (target).value });
  const options = Object.entries({ "": "as guessed", ...offered }).map(([value, script]) =>
    h("option", { value, selected: value === choices.encoding }, script),
  );
  return (
    options.length > 1 && h("label.ticked", {}, "Encoding", h("select", { onchange }, options))
  );
}

/** @param {string[]} lines */
function list(lines) {
  const items = lines.map((line) => h("li", {}, line));
  return items.length > 0 && h("ul", {}, items);
}

/** @param {Report} found */
function understood({ columns, ignored, notes, removed, competitors, teams }) {
  const read = Object.entries(columns).map(([name, heading]) => `${heading} as ${name}`);
  const changedFirst = [...competitors].sort((a, b) => Number(!a.change) - Number(!b.change));
  return [
    list([
      `Read ${read.join(", ")}.`,
      ...(ignored.length ? [`Not read: ${ignored.join(", ")}.`] : []),
      ...(removed.length ? [`To be removed: ${removed.join(", ")}.`] : []),
      ...notes,
    ]),
    peopleTable(changedFirst, "Change", (it) => it.change),
    teams.length > 0 && teamTable(teams, competitors, "Change", (it) => it.change),
  ];
}

/** @param {Desk} desk */
export function importCard(desk) {
  if (!file) return null;
  const found = report;
  if (found && applied) {
    const words = `Imported ${file.name}: ${counted(found.changes, "change")}.`;
    return notice("right", "tick", words, h("button", { onclick: close }, "OK"));
  }
  const sound = found && found.problems.length === 0;
  return h(
    "section.card",
    { key: "import", "aria-label": "Import" },
    h(
      "div.row",
      {},
      h("h2", {}, file.name),
      h("button", { onclick: close }, "Cancel"),
      sound &&
        h(
          "button.main",
          { disabled: !found.changes, onclick: () => apply(desk, found.preview) },
          found.changes ? `Apply ${counted(found.changes, "change")}` : "Nothing to change",
        ),
    ),
    h(
      "div.row",
      {},
      option(desk, "new_teams", "Accept new teams"),
      option(desk, "replace", "Remove everyone who is not in the file"),
      encodings(desk),
    ),
    told && h("p", { role: "status" }, told),
    found && !sound && notice("wrong", "alert", "Nothing is imported until these are mended."),
    found && (sound ? understood(found) : list(found.problems)),
  );
}
