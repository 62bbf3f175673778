// The director's list of competitors and teams.

/** @import {Desk, People} from "./shapes.js" */

import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { nothingYet } from "../parts/widgets.js";
import { counted } from "../parts/words.js";
import { requestJson } from "../wire/access.js";
import { editPerson, editTeam } from "./changes.js";
import { importCard, pickFile } from "./importing.js";
import { peopleTable, teamTable } from "./tables.js";

const EVERY_MS = 2000;

/** @type {People | null} */
let people = null;
let sought = "";
let polling = false;

/** @param {Desk} desk */
async function refresh(desk) {
  people = await requestJson("/api/people").catch(() => people);
  desk.redraw();
}

/** @param {Desk} desk */
async function poll(desk) {
  polling = true;
  if (!document.hidden) await refresh(desk);
  setTimeout(() => poll(desk), EVERY_MS);
}

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {unknown[]} fields */
const matches = (...fields) => plain(fields.join(" ")).includes(plain(sought.trim()));

/** @param {Desk} desk @param {People} all */
function lists(desk, all) {
  /** @param {string} label @param {() => Promise<void>} edit */
  const opens = (label, edit, name = label) =>
    h("button", { "aria-label": name, onclick: () => edit().then(() => refresh(desk)) }, label);
  /** @param {{number: number, name: string}} it @param {() => Promise<void>} edit */
  const change = (it, edit) =>
    h(
      "div.row",
      {},
      opens("Change", edit, `Change ${it.name}`),
      all.disqualified.includes(it.number) && h("b", {}, "Disqualified"),
    );
  const found = all.competitors.filter((it) =>
    matches(it.number, it.name, it.country, it.team_name, it.categories),
  );
  const teams = all.teams.filter((it) => matches(it.name, it.country, it.captain));
  return [
    h(
      "section.card",
      { key: "people", "aria-label": "Competitors" },
      h(
        "div.row",
        {},
        h("h2", {}, counted(all.competitors.length, "competitor")),
        opens("Add a competitor", () => editPerson(desk, all)),
      ),
      peopleTable(found, "", (it) => change(it, () => editPerson(desk, all, it))),
    ),
    h(
      "section.card",
      { key: "teams", "aria-label": "Teams" },
      h(
        "div.row",
        {},
        h("h2", {}, counted(all.teams.length, "team")),
        opens("Add a team", () => editTeam(desk, all)),
      ),
      teamTable(teams, all.competitors, "", (it) => change(it, () => editTeam(desk, all, it))),
    ),
  ];
}

openConsole(
  { roles: ["director"], whenOffline: "Changes are sent when it is back." },
  (/** @type {Desk} */ desk) => {
    if (!polling) poll(desk);
    if (!people) return h("main", {}, nothingYet("Loading…", ""));
    const oninput = (/** @type {Event} */ event) => {
      sought = /** @type {HTMLInputElement} */ (event.target).value;
      desk.redraw();
    };
    return h(
      "main.people",
      {},
      h(
        "div.row",
        { key: "tools" },
        h("input", { type: "text", placeholder: "Find", "aria-label": "Find", oninput }),
        h("button", { onclick: () => pickFile(desk) }, "Import a file"),
      ),
      importCard(desk),
      lists(desk, people),
    );
  },
);
