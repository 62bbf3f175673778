// The play-off that is drawn from the standings: its format, and its heats.

/** @import {Desk, Outline, PlayoffSettings} from "./shapes.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { counted } from "../parts/words.js";
import { token } from "../wire/access.js";
import { acting, edit, overview, work } from "./edits.js";
import { listCard } from "./lists.js";
import { NEEDED, number, settle, tick, timing, timingIn, typed } from "./settings.js";

const FORMATS = {
  ladder: ["Ladder", "each heat's winner joins better seeds"],
  bracket: ["Bracket", "two at a time, and the loser is out"],
  heat: ["One heat", "all the qualifiers race at once"],
};
const USUAL_RUNGS = 3;

/** @param {PlayoffSettings} now */
function fields(now) {
  const formats = Object.entries(FORMATS).map(([value, words]) =>
    h("option", { value, selected: value === now.format }, words.join(": ")),
  );
  const rungs = now.format === "ladder" ? now.rungs : USUAL_RUNGS;
  return [
    h("label", {}, "Format", h("select", { name: "format" }, formats)),
    h(
      "div.pair",
      {},
      number("How many qualify", "qualifiers", now.qualifiers, { ...NEEDED, min: 2, max: 64 }),
      h("div.rungs", {}, number("Heats in the ladder", "rungs", rungs, { min: null })),
    ),
    h(
      "div.pair",
      {},
      number("Stagger, seconds (0 for none)", "spread", now.spread_s, { min: 0 }),
      number("from first place to this place", "place", now.reference_place, {
        placeholder: "the last qualifier",
      }),
      timing(now),
      number("Count only the best rounds", "best", now.best_rounds, { placeholder: "all" }),
    ),
    tick("If a qualifier withdraws, the next in line joins", "next", now.replacement !== "none"),
    tick("A judge confirms right sheets too", "confirm", now.confirm_correct),
  ];
}

/** @param {FormData} form */
function read(form) {
  const format = form.get("format");
  return /** @type {PlayoffSettings} */ ({
    format,
    qualifiers: typed(form, "qualifiers"),
    rungs: format === "ladder" ? Math.max(1, typed(form, "rungs") ?? 1) : null,
    spread_s: typed(form, "spread") ?? 0,
    reference_place: typed(form, "place"),
    best_rounds: typed(form, "best"),
    replacement: form.has("next") ? "move-up" : "none",
    ...timingIn(form),
    confirm_correct: form.has("confirm"),
  });
}

/** @param {Outline} event */
async function add({ competitors }) {
  const qualifiers = competitors < 2 ? 10 : Math.min(10, competitors);
  /** @type {PlayoffSettings} */
  const first = {
    format: "ladder",
    qualifiers,
    rungs: Math.min(USUAL_RUNGS, qualifiers - 1),
    spread_s: 0,
    reference_place: null,
    best_rounds: null,
    replacement: "move-up",
    minute_s: 60,
    countdown_s: 10,
    confirm_correct: false,
  };
  const plain = { replacement: first.replacement, confirm_correct: false };
  if (await settle({ fields, read }, "A new play-off", first, plain, { do: "playoff" })) {
    work.open = overview.value?.event?.lists.find((it) => it.kind === "playoff.heats")?.at ?? null;
  }
}

/** @param {PlayoffSettings} settings */
function change(settings) {
  return settle({ fields, read }, "The play-off's settings", settings, settings, { do: "playoff" });
}

/** @param {Desk} desk */
async function remove(desk) {
  const warning = "Its heats, their puzzles and any draw leave the event with it.";
  if (await ask({ title: "Remove the play-off?", yes: "Remove" }, h("p", {}, warning))) {
    await edit(desk, { do: "playoff", settings: null });
  }
}

/** @param {NonNullable<Outline["playoff"]>} playoff @param {boolean} ready */
function standing({ settings, drawn, started }, ready) {
  const { format, qualifiers, spread_s } = settings;
  const stagger = spread_s ? `a stagger of ${counted(spread_s, "second")}` : "no stagger";
  const page = h("a", { href: `/playoffs#${token}` }, "Play-offs");
  return h(
    "p.soft",
    {},
    `${FORMATS[format][0]} for the best ${qualifiers}, with ${stagger}. `,
    started
      ? "It has started, so its format and starts are fixed."
      : drawn
        ? ["It is drawn: see ", page, "."]
        : ready
          ? ["When the rounds are marked, draw it under ", page, "."]
          : "It can be drawn once every heat has puzzles.",
  );
}

/** @param {Desk} desk @param {Outline} event */
export function playoffCard(desk, event) {
  const { playoff } = event;
  const stages = event.lists.filter((it) => it.kind === "playoff.heats");
  const ready = stages.every((it) => it.puzzles.length);
  const advice = "Optional: a ladder, a bracket or one heat, for the best of the rounds.";
  return h(
    "section.card",
    { key: "playoff", "aria-label": "The play-off" },
    h(
      "div.row",
      {},
      h("h2", {}, "4. Play-off"),
      // One button for both, so that it keeps the keyboard's focus.
      h(
        "button",
        acting(desk, () => (playoff ? change(playoff.settings) : add(event))),
        playoff ? "Format and starts" : "Add a play-off",
      ),
      playoff &&
        !playoff.started &&
        h(
          "button",
          { ...acting(desk, () => remove(desk)), "aria-label": "Remove the play-off" },
          "Remove",
        ),
    ),
    playoff ? standing(playoff, ready) : h("p.soft", {}, advice),
    stages.map((list) => listCard(desk, event, list)),
  );
}
