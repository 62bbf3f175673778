// The director's list of competitors and teams.

/** @import {Desk} from "../parts/console.js" */
/** @import {People} from "../wire/views.js" */

import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { loading, outOfDate } from "../parts/widgets.js";
import { counted } from "../parts/words.js";
import { Watch } from "../wire/watch.js";
import { editPerson, editTeam } from "./changes.js";
import { importCard, pickFile } from "./importing.js";
import { peopleTable, teamTable } from "./tables.js";

/** @type {Watch<People>} */
const watched = new Watch();
let sought = "";

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {unknown[]} fields */
const matches = (...fields) => plain(fields.join(" ")).includes(plain(sought.trim()));

/** @param {Desk} desk @param {People} all */
function lists(desk, all) {
  /** @param {string} label @param {() => Promise<unknown>} edit */
  const opens = (label, edit, name = label) =>
    h("button", { "aria-label": name, onclick: () => edit().then(() => watched.refresh()) }, label);
  /** @param {{number: number, name: string}} it @param {() => Promise<unknown>} edit */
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
  { roles: ["director"], whenOffline: "Changes are sent when it is back.", still: true },
  (/** @type {Desk} */ desk) => {
    const people = watched.follow("/api/people");
    if (!people) return loading(watched.trouble);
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
        h("input", {
          type: "text",
          placeholder: "Find a name or team",
          "aria-label": "Find",
          oninput,
        }),
        h("button", { onclick: () => pickFile(desk) }, "Import a file"),
      ),
      outOfDate(desk.live, watched.trouble),
      importCard(desk),
      lists(desk, people),
    );
  },
);
