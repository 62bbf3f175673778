// How rounds add up to a total. A question's key is the setting's name in event.toml.

/** @import {Desk} from "../parts/console.js" */
/** @import {Outline} from "../wire/views.js" */
/** @import {Form, Values} from "../parts/forms.js" */

import { h } from "../parts/dom.js";
import { example, number, settle } from "../parts/forms.js";
import { acting, give } from "./edits.js";

const FACTOR = { min: 0, step: "any" };
const BY_ROUND = ["weights", "cuts"];

/** @param {Desk} desk @param {Outline} event */
function change(desk, { lists, totals }) {
  const rounds = lists.filter((it) => it.kind === "rounds");
  /** @type {Values} */
  const saved = { ...totals.settings, carried_in: Number(totals.settings.carried_in) || null };
  for (const name of BY_ROUND) {
    for (const { id } of rounds) saved[`${name}.${id}`] = saved[name][id];
  }
  /** @type {Form["command"]} */
  const command = (_, all) => {
    const byRound = (/** @type {string} */ name) =>
      Object.fromEntries(
        rounds.map(({ id }) => [id, all[`${name}.${id}`]]).filter(([, it]) => it !== null),
      );
    const { scale_to, decimals, best_rounds, best_members } = all;
    const own = { scale_to, decimals, best_rounds, best_members, carried_in: all.carried_in ?? 0 };
    const settings = { ...own, weights: byRound("weights"), cuts: byRound("cuts") };
    return { kind: "set_totals", settings };
  };
  const questions = [
    number("carried_in", "Each qualifying point on the roster is worth", {
      ...FACTOR,
      placeholder: "nothing",
    }),
    example("totals.carried_in"),
    number("scale_to", "Scale each round so that its best score is", { placeholder: "as scored" }),
    number("decimals", "Decimals of a scaled score", { required: true, min: 0, max: 6 }),
    example("totals.scale_to"),
    number("best_rounds", "Count only this many best rounds", { placeholder: "all" }),
    example("totals.best_rounds"),
    number("best_members", "Count only this many of a team's members", { placeholder: "all" }),
    example("totals.best_members"),
    ...rounds.flatMap(({ id, settings: { name } }) => [
      number(`weights.${id}`, `${name}: weight`, { ...FACTOR, placeholder: "1" }),
      number(`cuts.${id}`, `${name}: cut before it, to the best`, { placeholder: "no cut" }),
    ]),
    example("totals.weights"),
    example("totals.cuts"),
  ];
  return settle(desk, { title: "How rounds add up", questions, saved, command }, give);
}

/** @param {Desk} desk @param {Outline} event */
export function totalsCard(desk, event) {
  const { rules } = event.totals;
  const plain =
    "A total is the sum of the rounds. It can also have weights, scaled rounds, points carried in, only the best rounds or members, and cuts.";
  return (
    event.lists.some((it) => it.kind === "rounds") &&
    h(
      "section.card",
      { key: "totals", "aria-label": "Totals" },
      h(
        "div.row",
        {},
        h("h2", {}, "Totals and cuts"),
        h(
          "button",
          acting(desk, () => change(desk, event)),
          "Set the totals",
        ),
      ),
      rules.length ? rules.map((it) => h("p", {}, it)) : h("p.soft", {}, plain),
    )
  );
}
