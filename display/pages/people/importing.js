// Importing a roster: the server shows what it understood, and applies only what it showed.

/** @import {Desk, Report} from "./shapes.js" */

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
let turn = 0;
const choices = { replace: false, new_teams: false };

/** @param {Desk} desk @param {string} apply */
async function send(desk, apply = "") {
  if (!file) return;
  const mine = ++turn;
  const query = new URLSearchParams({ name: file.name, apply });
  for (const [name, value] of Object.entries(choices)) query.set(name, String(value));
  [report, told] = [null, "Reading…"];
  desk.redraw();
  try {
    const path = `/api/people/import?${query}`;
    const answer = await requestJson(path, { body: file, patience: 60_000 });
    if (mine !== turn) return;
    report = answer;
    told = apply && !answer.applied ? "People changed since the preview. Look again." : "";
  } catch (error) {
    if (mine === turn) told = sentence(causeOf(error));
  }
  desk.redraw();
}

/** @param {Desk} desk */
export function pickFile(desk) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.accept = ".csv,.tsv,.txt,.xlsx";
  input.onchange = () => {
    file = input.files?.[0] ?? null;
    send(desk);
  };
  input.click();
}

/** @param {Desk} desk */
function close(desk) {
  file = report = null;
  choices.replace = choices.new_teams = false;
  desk.redraw();
}

/** @param {Desk} desk @param {keyof choices} name @param {string} label */
function option(desk, name, label) {
  const onchange = () => {
    choices[name] = !choices[name];
    send(desk);
  };
  const box = h("input", { type: "checkbox", checked: choices[name], onchange });
  return h("label.ticked", {}, box, label);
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
  if (found?.applied) {
    const words = `Imported ${file.name}: ${counted(found.changes, "change")}.`;
    return notice("right", "tick", words, h("button", { onclick: () => close(desk) }, "OK"));
  }
  const sound = found && found.problems.length === 0;
  return h(
    "section.card",
    { key: "import", "aria-label": "Import" },
    h(
      "div.row",
      {},
      h("h2", {}, file.name),
      h("button", { onclick: () => close(desk) }, "Cancel"),
      sound &&
        h(
          "button.main",
          { disabled: !found.changes, onclick: () => send(desk, found.digest) },
          found.changes ? `Apply ${counted(found.changes, "change")}` : "Nothing to change",
        ),
    ),
    h(
      "div.row",
      {},
      option(desk, "new_teams", "Accept new teams"),
      option(desk, "replace", "Remove everyone who is not in the file"),
    ),
    told && h("p", { role: "status" }, told),
    found && !sound && notice("wrong", "alert", "Nothing is imported until these are mended."),
    found && (sound ? understood(found) : list(found.problems)),
  );
}
