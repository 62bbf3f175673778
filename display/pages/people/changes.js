// Late changes: a dialog for one competitor or team. One that is refused comes back as typed.

/** @import {Desk} from "../parts/console.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {People, Person, TeamRow} from "../wire/views.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { notice } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";

const WHOLE = { inputmode: "numeric", pattern: "[1-9][0-9]{0,4}" };
const DECIMAL = { inputmode: "decimal", pattern: "-?[0-9]+([.][0-9]+)?", title: "As 4522.5" };

/** @param {string} label @param {string} name @param {unknown} value */
function field(label, name, value, more = {}) {
  return h("label", {}, label, h("input", { type: "text", name, value, maxlength: 200, ...more }));
}

/** @param {string} label @param {string} name @param {unknown} picked @param {[unknown, string][]} options */
function choice(label, name, picked, options) {
  const all = options.map(([value, text]) =>
    h("option", { value: value ?? "", selected: value === picked }, text),
  );
  return h("label", {}, label, h("select", { name }, all));
}

/** @param {string} label @param {string} name @param {boolean} checked */
function tickBox(label, name, checked) {
  return h("label.ticked", {}, h("input", { type: "checkbox", name, checked }), label);
}

/** @param {{desk: number | null}[]} seated */
const nextDesk = (seated) => Math.max(0, ...seated.map(({ desk }) => desk ?? 0)) + 1;

/**
 * @template {{number: number, name: string}} T
 * @param {Desk} desk @param {People} all
 * @param {{list: string, title: string, fresh: boolean, draft: T}} what
 * @param {(draft: T) => Child[]} fields
 * @param {(form: FormData) => T} read
 */
async function edit(desk, all, { list, title, fresh, draft }, fields, read) {
  const removable = !fresh && !all.with_results.includes(draft.number);
  for (let trouble = ""; ;) {
    const form = await ask(
      { title, yes: "Save" },
      trouble && notice("wrong", "alert", sentence(trouble)),
      ...fields(draft),
      removable && tickBox("Remove from the event", "remove", false),
    );
    if (!form) return;
    draft = read(form);
    const change = form.has("remove") ? { remove: [draft.number] } : { [list]: [draft] };
    if (await desk.outbox.send({ kind: "change_people", new: fresh, ...change })) return;
    trouble = desk.outbox.refusal;
    desk.outbox.refusal = "";
  }
}

/** @param {Desk} desk @param {People} all @param {Person} [old] */
export function editPerson(desk, all, old) {
  const { number = all.next_number, name = "", country = "", team = null } = old ?? {};
  const { official = true, categories = [], points = null, position = null } = old ?? {};
  const seat = old ? old.desk : nextDesk(all.competitors);
  const draft = { number, name, country, team, official, categories, points, position, desk: seat };
  /** @type {[unknown, string][]} */
  const teams = all.teams.map((it) => [it.number, it.name]);
  return edit(
    desk,
    all,
    { list: "competitors", title: old?.name ?? "A new competitor", fresh: !old, draft },
    (it) => [
      field("Name", "name", it.name, { required: true }),
      h(
        "div.pair",
        {},
        field("Number", "number", it.number, { ...WHOLE, required: true, readonly: !!old }),
        field("Desk", "desk", it.desk, WHOLE),
        field("Country", "country", it.country),
        choice("Team", "team", it.team, [[null, "None"], ...teams]),
        field("Qualifying points", "points", it.points, DECIMAL),
        field("Qualifying position", "position", it.position, WHOLE),
      ),
      field("Categories, with commas between", "categories", it.categories.join(", ")),
      tickBox("Official", "official", it.official),
    ],
    (form) => ({
      ...draft,
      number: Number(form.get("number")),
      name: String(form.get("name")),
      country: String(form.get("country")),
      team: Number(form.get("team")) || null,
      desk: Number(form.get("desk")) || null,
      points: String(form.get("points")) || null,
      position: Number(form.get("position")) || null,
      official: form.has("official"),
      categories: String(form.get("categories"))
        .split(",")
        .map((word) => word.trim().toLowerCase())
        .filter(Boolean),
    }),
  );
}

/** @param {Desk} desk @param {People} all @param {TeamRow} [old] */
export function editTeam(desk, all, old) {
  const blank = { name: "", country: "", kind: "A", captain: "" };
  const draft = old ?? { ...blank, number: all.next_team, desk: nextDesk(all.teams) };
  return edit(
    desk,
    all,
    { list: "teams", title: old?.name ?? "A new team", fresh: !old, draft },
    (it) => [
      field("Name", "name", it.name, { required: true }),
      h(
        "div.pair",
        {},
        field("Country", "country", it.country),
        choice("Kind", "kind", it.kind, [
          ["A", "A-team"],
          ["B", "B-team"],
          ["UN", "UN team"],
        ]),
        field("Captain", "captain", it.captain),
        field("Table", "desk", it.desk, WHOLE),
      ),
    ],
    (form) => ({
      number: draft.number,
      name: String(form.get("name")),
      country: String(form.get("country")),
      kind: String(form.get("kind")),
      captain: String(form.get("captain")),
      desk: Number(form.get("desk")) || null,
    }),
  );
}
