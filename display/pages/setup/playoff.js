// The play-off that is drawn from the standings: its format, and its heats.

/** @import {Desk} from "../parts/console.js" */
/** @import {Outline} from "../wire/views.js" */
/** @import {Form, Question, Values} from "../parts/forms.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { choice, example, number, settle, tick } from "../parts/forms.js";
import { counted } from "../parts/words.js";
import { token } from "../wire/access.js";
import { acting, give } from "./edits.js";
import { listCard } from "./lists.js";
import { addWith, CONFIRM, TIMING, TOLERANCES } from "./settings.js";

const FORMATS = {
  ladder: "Ladder: each heat's winner joins better seeds",
  bracket: "Bracket: two at a time, and the loser is out",
  heat: "One heat: all the qualifiers race at once",
  "double-elimination": "Double elimination: two losses end the title, and all are ranked",
  list: "A list of your own: say who plays in each heat",
};
const USUAL_RUNGS = 3;

const HOW_TO_WRITE = `Semi-final 1: seeds 1, 4, 5, 8
Semi-final 2: seeds 2, 3, 6, 7
Final: top 2 of Semi-final 1, top 2 of Semi-final 2`;

/** @type {Question} */
const WRITTEN = {
  key: "written",
  draw: (lines) =>
    h(
      "label.wide.written",
      {},
      "The heats in the order of play, a line for each",
      h("textarea", { name: "written", rows: 5, placeholder: HOW_TO_WRITE }, lines),
      h(
        "span.soft",
        {},
        "As in “Final: seeds 1 to 3, winner of Heat 1, 2nd of Heat 2, top 2 of Heat 3”. ",
        "Heats that are numbered in turn have the same puzzles. Those who go out later rank higher, ",
        "unless a line ends as in “; for places 3, 4”.",
      ),
    ),
  read: (form) => String(form.get("written")).replaceAll("\r", ""),
};

/** @type {Omit<Form, "title">} */
const FORM = {
  questions: [
    choice("format", "Format", Object.entries(FORMATS)),
    number("qualifiers", "How many qualify", { required: true, min: 2, max: 64 }),
    number("rungs", "Heats in the ladder", { min: null }),
    WRITTEN,
    example("playoff", true),
    tick("teams", "Teams play, seeded from the team standings"),
    number("spread_s", "Stagger, seconds (0 for none)", { required: true, min: 0 }),
    number("reference_place", "from first place to this place", {
      placeholder: "the last qualifier",
    }),
    example("playoff.starts"),
    ...TIMING,
    number("best_rounds", "Count only the best rounds", { placeholder: "all" }),
    choice("replacement", "If a qualifier withdraws", [
      ["move-up", "the next in line joins"],
      ["none", "nobody takes the seat"],
    ]),
    CONFIRM,
  ],
  command: (changed, { format, rungs, written }) => ({
    kind: "set_playoff",
    settings: /** @type {Values} */ ({ ...changed, rungs: undefined, written: undefined }),
    written: format === "list" && ("written" in changed || "format" in changed) ? written : null,
    rungs: format === "ladder" ? Math.max(1, rungs) : null,
  }),
};

/** @param {Desk} desk @param {Outline} event */
function setUp(desk, event) {
  if (event.playoff) {
    const { settings, written } = event.playoff;
    const saved = {
      ...settings,
      written,
      ...(settings.format !== "ladder" && { rungs: USUAL_RUNGS }),
    };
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
    `${FORMATS[format].split(":")[0]} for the best ${qualifiers}${settings.teams ? " teams" : ""}, with ${stagger}. `,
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
  const ready = !Object.keys(playoff?.short ?? {}).length;
  const advice = "Optional: a ladder, a bracket, double elimination or heats of your own.";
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
