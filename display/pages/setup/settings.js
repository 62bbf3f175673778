// The questions about a round's or a heat's main settings.

/** @import {List, Outline, Settings} from "./shapes.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { notice } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";
import { overview, post, work } from "./edits.js";

/** @param {string} label @param {string} name @param {unknown} value @param {Record<string, unknown>} more */
export function field(label, name, value, more = {}) {
  return h("label", {}, label, h("input", { type: "text", maxlength: 200, name, value, ...more }));
}

/** @param {string} label @param {string} name @param {unknown} value @param {Record<string, unknown>} more */
export function number(label, name, value, more = {}) {
  return h("label", {}, label, h("input", { type: "number", min: 1, name, value, ...more }));
}

/** @param {string} label @param {string} name @param {unknown} checked @param {number} [value] */
export function tick(label, name, checked, value) {
  const box = h("input", { type: "checkbox", name, checked: Boolean(checked), value });
  return h("label.ticked", {}, box, h("bdi", {}, label));
}

/** @param {FormData} form @param {string} name */
export function typed(form, name) {
  return form.get(name) ? Number(form.get(name)) : null;
}

export const NEEDED = { required: true };
const SECONDS = { min: 0.001, step: "any" };

/** @param {Settings} now */
function ending(now) {
  const limit = now.time_limit_s && now.time_limit_s / 60;
  return [
    number("Ends when this many finish", "finishers", now.finishers, NEEDED),
    number("Time limit, minutes (optional)", "limit", limit, SECONDS),
  ];
}

/** @param {FormData} form */
function endingIn(form) {
  const limit = typed(form, "limit");
  return {
    finishers: typed(form, "finishers"),
    time_limit_s: limit && Math.round(limit * 60_000) / 1000,
  };
}

/** @param {{minute_s?: number, countdown_s?: number}} now */
export function timing(now) {
  return [
    number("Hand to verdict, seconds", "minute", now.minute_s, { ...NEEDED, ...SECONDS }),
    number("Countdown, seconds", "countdown", now.countdown_s, { ...SECONDS, min: 0 }),
  ];
}

/** @param {FormData} form */
export function timingIn(form) {
  return { minute_s: typed(form, "minute"), countdown_s: typed(form, "countdown") ?? 0 };
}

/** @type {Record<List["kind"], {fields: (now: Settings, event: Outline) => import("../parts/dom.js").Child[], read: (form: FormData) => object}>} */
const FORMS = {
  rounds: {
    fields: (now) => [
      h(
        "div.pair",
        {},
        number("Minutes", "minutes", now.minutes, { ...NEEDED, min: 0.001, step: "any" }),
        number("Bonus a minute", "bonus", now.bonus_per_minute, { min: 0 }),
      ),
      field("Starts (optional)", "starts", now.starts, { type: "datetime-local", maxlength: null }),
      tick("A team round", "teams", now.teams),
    ],
    read: (form) => ({
      minutes: typed(form, "minutes"),
      bonus_per_minute: typed(form, "bonus"),
      starts: form.get("starts") || null,
      teams: form.has("teams"),
    }),
  },
  heats: {
    fields: (now, { people }) => {
      return [
        h(
          "div.pair",
          {},
          ending(now),
          timing(now),
          number("Stagger: this place (optional)", "place", now.stagger?.reference_place),
          number("starts later by, seconds", "spread", now.stagger?.spread_s, { min: 0 }),
        ),
        tick("A judge confirms right sheets too", "confirm", now.confirm_correct),
        people.length > 0 &&
          h(
            "fieldset.field",
            {},
            h("legend", {}, "Who plays (tick none for everyone)"),
            people.map((it) =>
              tick(it.name, "plays", now.competitors?.includes(it.number), it.number),
            ),
          ),
      ];
    },
    read: (form) => {
      const plays = form.getAll("plays").map(Number);
      const stagger = { reference_place: typed(form, "place"), spread_s: typed(form, "spread") };
      return {
        ...endingIn(form),
        ...timingIn(form),
        stagger: stagger.reference_place || stagger.spread_s ? stagger : null,
        confirm_correct: form.has("confirm"),
        competitors: plays.length ? plays : null,
      };
    },
  },
  "playoff.heats": {
    fields: (now, { playoff }) => [
      playoff?.settings.format === "ladder" &&
        number("The best seed who joins here", "best", now.best_seed, NEEDED),
      h("div.pair", {}, ending(now)),
    ],
    read: (form) => ({ best_seed: typed(form, "best") ?? 1, ...endingIn(form) }),
  },
};

/**
 * Asks again, with what was typed, until the server takes it. Only changes are sent.
 * @template {object} Asked
 * @param {{fields: (now: Asked) => import("../parts/dom.js").Child[], read: (form: FormData) => Asked}} questions
 * @param {string} title @param {Asked} first @param {Partial<Asked>} saved @param {object} json
 */
export async function settle(questions, title, first, saved, json) {
  let [shown, problem] = [first, ""];
  for (;;) {
    const form = await ask(
      { title, yes: "Save" },
      problem && notice("wrong", "alert", sentence(problem)),
      ...questions.fields(shown),
    );
    if (!form) return false;
    shown = questions.read(form);
    const same = (/** @type {[string, unknown]} */ [key, value]) =>
      JSON.stringify(value) === JSON.stringify(Reflect.get(saved, key) ?? null);
    const settings = Object.fromEntries(Object.entries(shown).filter((it) => !same(it)));
    const { problems } = await post("Saving…", "/api/setup/edit", { json: { ...json, settings } });
    if (!problems.length) return true;
    problem = problems.join("; ");
  }
}

/** @param {Outline} event @param {List["kind"]} kind */
function about(event, kind) {
  return {
    fields: (/** @type {Settings} */ now) => [
      field("Name", "name", now.name, NEEDED),
      ...FORMS[kind].fields(now, event),
    ],
    /** @type {(form: FormData) => Settings} */
    read: (form) => ({
      name: String(form.get("name")),
      ...FORMS[kind].read(form),
    }),
  };
}

/** @param {Outline} event @param {"rounds" | "heats"} kind */
export async function addList(event, kind) {
  const known = event.lists.map((list) => list.at);
  const next = event.lists.filter((list) => list.kind === kind).length + 1;
  const finishers = Math.max(1, Math.min(3, event.people.length));
  const first =
    kind === "rounds"
      ? { name: "", minutes: 60 }
      : { name: next > 1 ? `Heat ${next}` : "Final", finishers, minute_s: 60, countdown_s: 10 };
  const title = kind === "rounds" ? "A new round" : "A new heat";
  const plain = { teams: false, confirm_correct: false };
  if (await settle(about(event, kind), title, first, plain, { do: "add", kind })) {
    work.open = overview.value?.event?.lists.find((it) => !known.includes(it.at))?.at ?? null;
  }
}

/** @param {Outline} event @param {List} list */
export function changeList(event, { kind, at, settings }) {
  const title = `The settings of ${settings.name}`;
  return settle(about(event, kind), title, settings, settings, { do: "change", at });
}
