// The settings of rounds and heats. A question's key is the setting's name in event.toml.

/** @import {Desk} from "../parts/console.js" */
/** @import {List, Outline} from "../wire/views.js" */
/** @import {Form, Question, Values} from "../parts/forms.js" */

import { h } from "../parts/dom.js";
import { box, choice, example, number, settle, text, tick } from "../parts/forms.js";
import { give, outline, work } from "./edits.js";

const LENGTH = { required: true, min: 0.001, step: "any" };
const AMOUNT = { required: true, min: 0, step: "any" };
const SHARE = { ...AMOUNT, max: 1 };
const POINTS = { min: null, step: "any" };

export const NAME = text("name", "Name", { required: true });
export const TIMING = [
  number("minute_s", "Hand to verdict, seconds", LENGTH),
  number("countdown_s", "Countdown, seconds", AMOUNT),
];
export const CONFIRM = tick("confirm_correct", "A judge confirms right sheets too");
export const TOLERANCES = [
  number("late_tap_s", "A tap may arrive this late, seconds", AMOUNT),
  number("outage_s", "Ask about time down over, seconds", AMOUNT),
];

const ROUND = [
  text("starts", "Starts (optional)", { type: "datetime-local", maxlength: null }),
  tick("teams", "A team round"),
];
const ROUND_RULES = [
  number("leave_minutes", "Finishers may leave with more minutes left than", AMOUNT),
  number("query_minutes", "Minutes for queries", AMOUNT),
  ...TOLERANCES,
  number("doubt_share", "Question a typed finish under this share of the round", SHARE),
  tick("second_entry", "Marks made by eye are entered twice"),
];

const LIMIT = number("time_limit_s", "Time limit, minutes (optional)", { min: 0.001, step: "any" });
/** @type {Question[]} */
const ENDING = [
  number("finishers", "Ends when this many finish", { required: true }),
  {
    key: LIMIT.key,
    draw: (seconds) => LIMIT.draw(seconds && seconds / 60),
    read: (form) => Math.round(Number(LIMIT.read(form)) * 60_000) / 1000 || null,
  },
];
const PICKER = choice("picked_by", "Its puzzles", [
  ["", "are all played, in order"],
  ["best-seed", "are a pool, and the best seed picks one"],
  ["worst-seed", "are a pool, and the worst seed picks one"],
]);
/** @type {Question[]} */
const MATCHES = [
  number("best_of", "Best of this many games", { required: true, max: 9, step: 2 }),
  tick("side_by_side", "Its matches are played side by side"),
  { ...PICKER, read: (form) => PICKER.read(form) || null },
];
const STAGGER = [
  number("reference_place", "Stagger: this place (optional)"),
  number("spread_s", "starts later by, seconds", { min: 0 }),
];
const ABSENT_PLACES = [
  number("reference_points", "That place's points, if it is not in the roster", POINTS),
  number("first_points", "First place's points, if it is not in the roster", POINTS),
];

/** @param {Outline["people"]} people @returns {Question} */
function field(people) {
  const key = "competitors";
  return {
    key,
    draw: (chosen) =>
      h(
        "fieldset.field",
        { hidden: !people.length },
        h("legend", {}, "Who plays (tick none for everyone)"),
        people.map((it) => box(key, it.name, chosen?.includes(it.number), it.number)),
      ),
    read: (form) => (form.has(key) ? form.getAll(key).map(Number) : null),
  };
}

/** The stagger is one setting, asked for in parts. @param {Values} changed @param {Values} all */
function withStagger(changed, all) {
  const keys = [...STAGGER, ...ABSENT_PLACES].map(({ key }) => key);
  const settings = Object.fromEntries(Object.entries(changed).filter(([it]) => !keys.includes(it)));
  if (!keys.some((key) => key in changed)) return settings;
  const stagger = Object.fromEntries(keys.map((key) => [key, all[key]]));
  return { ...settings, stagger: all.reference_place || all.spread_s ? stagger : null };
}

/** @param {Outline} event @param {List["kind"]} kind @param {string} [id] None for a new one. @returns {Omit<Form, "title">} */
function formFor({ people, playoff }, kind, id) {
  if (kind === "rounds") {
    const usual = id ? { required: true } : { placeholder: "as in the last round, or none" };
    const bonus = number("bonus_per_minute", "Bonus a minute", { min: 0, ...usual });
    return {
      questions: [NAME, number("minutes", "Minutes", LENGTH), bonus, ...ROUND, example("round")],
      rare: id ? ROUND_RULES : [],
      command: (settings) => ({ kind: "set_round", round: id, settings }),
    };
  }
  if (kind === "heats") {
    return {
      questions: [NAME, ...ENDING, ...TIMING, ...STAGGER, CONFIRM, field(people)],
      rare: [...ABSENT_PLACES, ...(id ? TOLERANCES : [])],
      command: (...given) => ({ kind: "set_heat", heat: id, settings: withStagger(...given) }),
    };
  }
  const seed = number("best_seed", "The best seed who joins here", { required: true });
  return {
    questions: [
      NAME,
      ...ENDING,
      ...(playoff?.settings.format === "ladder" ? [seed] : []),
      ...MATCHES,
      example(`playoff.heats.${id}`, true),
    ],
    command: (settings) => ({ kind: "set_playoff", stages: { [String(id)]: settings } }),
  };
}

/** Unfolds the first round or heat that the form adds. @param {Desk} desk @param {Outline} event @param {Form} form */
export async function addWith(desk, event, form) {
  const known = event.lists.map((list) => list.at);
  if (await settle(desk, form, give)) {
    work.open = outline.value?.lists.find((it) => !known.includes(it.at))?.at;
  }
}

/** @param {Desk} desk @param {Outline} event @param {"rounds" | "heats"} kind */
export function addList(desk, event, kind) {
  const next = event.lists.filter((list) => list.kind === kind).length + 1;
  const finishers = Math.max(1, Math.min(3, event.people.length));
  const name = next > 1 ? `Heat ${next}` : "Final";
  const heat = { name, finishers, minute_s: 60, countdown_s: 10 };
  const [title, suggested] =
    kind === "rounds" ? ["A new round", { minutes: 60 }] : ["A new heat", heat];
  return addWith(desk, event, { title, suggested, ...formFor(event, kind) });
}

/** @param {Desk} desk @param {Outline} event @param {List} list */
export function changeList(desk, event, { kind, id, settings }) {
  /** @type {Values} */
  const { stagger, ...saved } = settings;
  const title = `The settings of ${settings.name}`;
  return settle(
    desk,
    { title, saved: { ...saved, ...stagger }, ...formFor(event, kind, id) },
    give,
  );
}
