// Late changes: a dialog for one competitor or team.

/** @import {Desk} from "../parts/console.js" */
/** @import {Question, Values} from "../parts/forms.js" */
/** @import {People, Person, TeamRow} from "../wire/views.js" */

import { choice, number, settle, text, tick } from "../parts/forms.js";

const NAME = text("name", "Name", { required: true });
const COUNTRY = text("country", "Country");

/** @param {{desk: number | null}[]} seated */
const nextDesk = (seated) => Math.max(0, ...seated.map(({ desk }) => desk ?? 0)) + 1;

/**
 * @param {Desk} desk @param {People} all @param {Person | TeamRow | undefined} old
 * @param {{title: string, suggested: Values, questions: Question[]}} form
 * @param {(answers: Values) => object} entered
 */
function edit(desk, all, old, { title, suggested, questions }, entered) {
  const removable = old && !all.with_results.includes(old.number);
  return settle(desk, {
    title: old?.name ?? title,
    suggested,
    questions: removable ? [...questions, tick("remove", "Remove from the event")] : questions,
    command: (_, { remove, ...answers }) => ({
      kind: "change_people",
      new: !old,
      ...(remove ? { remove: [suggested.number] } : entered(answers)),
    }),
  });
}

/** @param {Desk} desk @param {People} all @param {Person} [old] */
export function editPerson(desk, all, old) {
  const suggested = old
    ? { ...old, categories: old.categories.join(", ") }
    : { number: all.next_number, desk: nextDesk(all.competitors), official: true };
  /** @type {[number, string][]} */
  const teams = all.teams.map((it) => [it.number, it.name]);
  const questions = [
    NAME,
    number("number", "Number", { required: true, readonly: Boolean(old) }),
    number("desk", "Desk"),
    COUNTRY,
    text("categories", "Categories, with commas between"),
    number("points", "Qualifying points", { min: null, step: "any" }),
    number("position", "Qualifying position"),
    choice("team", "Team", [["", "None"], ...teams]),
    tick("official", "Official"),
  ];
  return edit(desk, all, old, { title: "A new competitor", suggested, questions }, (it) => {
    const words = String(it.categories ?? "").split(",");
    const categories = words.map((word) => word.trim().toLowerCase()).filter(Boolean);
    const team = Number(it.team) || null;
    return { competitors: [{ ...it, country: it.country ?? "", categories, team }] };
  });
}

/** @param {Desk} desk @param {People} all @param {TeamRow} [old] */
export function editTeam(desk, all, old) {
  const suggested = old ?? { number: all.next_team, desk: nextDesk(all.teams) };
  const questions = [
    NAME,
    COUNTRY,
    text("captain", "Captain"),
    choice("kind", "Kind", Object.entries({ A: "A-team", B: "B-team", UN: "UN team" })),
    number("desk", "Table"),
  ];
  return edit(desk, all, old, { title: "A new team", suggested, questions }, (it) => {
    const texts = { country: it.country ?? "", captain: it.captain ?? "" };
    return { teams: [{ ...it, ...texts, number: suggested.number }] };
  });
}
