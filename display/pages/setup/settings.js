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
function number(label, name, value, more = {}) {
  return h("label", {}, label, h("input", { type: "number", min: 1, name, value, ...more }));
}

/** @param {string} label @param {string} name @param {unknown} checked @param {number} [value] */
function tick(label, name, checked, value) {
  const box = h("input", { type: "checkbox", name, checked: Boolean(checked), value });
  return h("label.ticked", {}, box, h("bdi", {}, label));
}

/** @param {FormData} form @param {string} name */
function typed(form, name) {
  return form.get(name) ? Number(form.get(name)) : null;
}

const NEEDED = { required: true };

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
      const seconds = { min: 0.001, step: "any" };
      const limit = now.time_limit_s && now.time_limit_s / 60;
      return [
        h(
          "div.pair",
          {},
          number("Ends when this many finish", "finishers", now.finishers, NEEDED),
          number("Time limit, minutes (optional)", "limit", limit, seconds),
          number("Hand to verdict, seconds", "minute", now.minute_s, { ...NEEDED, ...seconds }),
          number("Countdown, seconds", "countdown", now.countdown_s, { ...seconds, min: 0 }),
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
      const [limit, plays] = [typed(form, "limit"), form.getAll("plays").map(Number)];
      const stagger = { reference_place: typed(form, "place"), spread_s: typed(form, "spread") };
      return {
        finishers: typed(form, "finishers"),
        time_limit_s: limit && Math.round(limit * 60_000) / 1000,
        minute_s: typed(form, "minute"),
        countdown_s: typed(form, "countdown") ?? 0,
        stagger: stagger.reference_place || stagger.spread_s ? stagger : null,
        confirm_correct: form.has("confirm"),
        competitors: plays.length ? plays : null,
      };
    },
  },
  "playoff.heats": { fields: () => [], read: () => ({}) },
};

/**
 * Asks again, with what was typed, until the server takes it. Only changes are sent.
 * @param {Outline} event @param {List["kind"]} kind @param {string} title
 * @param {Settings} first @param {Partial<Settings>} saved @param {object} json
 */
async function settle(event, kind, title, first, saved, json) {
  let [shown, problem] = [first, ""];
  for (;;) {
    const form = await ask(
      { title, yes: "Save" },
      problem && notice("wrong", "alert", sentence(problem)),
      field("Name", "name", shown.name, NEEDED),
      ...FORMS[kind].fields(shown, event),
    );
    if (!form) return false;
    shown = { name: String(form.get("name")), ...FORMS[kind].read(form) };
    const same = (/** @type {[string, unknown]} */ [key, value]) =>
      JSON.stringify(value) === JSON.stringify(Reflect.get(saved, key) ?? null);
    const settings = Object.fromEntries(Object.entries(shown).filter((it) => !same(it)));
    const { problems } = await post("Saving…", "/api/setup/edit", { json: { ...json, settings } });
    if (!problems.length) return true;
    problem = problems.join("; ");
  }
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
  if (await settle(event, kind, title, first, plain, { do: "add", kind })) {
    work.open = overview.value?.event?.lists.find((it) => !known.includes(it.at))?.at ?? null;
  }
}

/** @param {Outline} event @param {List} list */
export function changeList(event, { kind, at, settings }) {
  const title = `The settings of ${settings.name}`;
  return settle(event, kind, title, settings, settings, { do: "change", at });
}
