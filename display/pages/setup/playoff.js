// The play-off that is drawn from the standings: its format, and its heats.

/** @import {Desk} from "../parts/console.js" */
/** @import {Outline} from "../wire/views.js" */
/** @import {Form, Values} from "../parts/forms.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { choice, number, settle } from "../parts/forms.js";
import { counted } from "../parts/words.js";
import { token } from "../wire/access.js";
import { acting, give } from "./edits.js";
import { listCard } from "./lists.js";
import { addWith, CONFIRM, TIMING, TOLERANCES } from "./settings.js";

const FORMATS = {
  ladder: "Ladder: each heat's winner joins better seeds",
  bracket: "Bracket: two at a time, and the loser is out",
  heat: "One heat: all the qualifiers race at once",
};
const USUAL_RUNGS = 3;

/** @type {Omit<Form, "title">} */
const FORM = {
  questions: [
    choice("format", "Format", Object.entries(FORMATS)),
    number("qualifiers", "How many qualify", { required: true, min: 2, max: 64 }),
    number("rungs", "Heats in the ladder", { min: null }),
    number("spread_s", "Stagger, seconds (0 for none)", { required: true, min: 0 }),
    number("reference_place", "from first place to this place", {
      placeholder: "the last qualifier",
    }),
    ...TIMING,
    number("best_rounds", "Count only the best rounds", { placeholder: "all" }),
    choice("replacement", "If a qualifier withdraws", [
      ["move-up", "the next in line joins"],
      ["none", "nobody takes the seat"],
    ]),
    CONFIRM,
  ],
  command: (changed, { format, rungs }) => ({
    kind: "set_playoff",
    settings: /** @type {Values} */ ({ ...changed, rungs: undefined }),
    rungs: format === "ladder" ? Math.max(1, rungs) : null,
  }),
};

/** @param {Desk} desk @param {Outline} event */
function setUp(desk, event) {
  if (event.playoff) {
    const { settings } = event.playoff;
    const saved = settings.format === "ladder" ? settings : { ...settings, rungs: USUAL_RUNGS };
    return settle(
      desk,
      { title: "The play-off's settings", saved, rare: TOLERANCES, ...FORM },
      give,
    );
  }
  const qualifiers = event.people.length < 2 ? 10 : Math.min(10, event.people.length);
  const rungs = Math.min(USUAL_RUNGS, qualifiers - 1);
  const suggested = { qualifiers, rungs, spread_s: 0, minute_s: 60, countdown_s: 10 };
  return addWith(desk, event, { title: "A new play-off", suggested, ...FORM });
}

/** @param {Desk} desk */
async function remove(desk) {
  const warning = "Its heats, their puzzles and any draw leave the event with it.";
  if (await ask({ title: "Remove the play-off?", yes: "Remove" }, h("p", {}, warning))) {
    await give(desk, { kind: "remove_playoff" });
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
    `${FORMATS[format].split(":")[0]} for the best ${qualifiers}, with ${stagger}. `,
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
  const ready = stages.every((it) => it.puzzles.some(({ reserve }) => !reserve));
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
        acting(desk, () => setUp(desk, event)),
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
