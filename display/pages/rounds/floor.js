// The team final: the draw, two sessions, and each team's steps.

/** @import {CommandOf, Floor, Run} from "../wire/views.js" */
/** @import {Desk} from "./main.js" */

import { choice, field, order, press, undoButton } from "../parts/buttons.js";
import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { badge, notice } from "../parts/widgets.js";
import { counted, elapsed, ordinal } from "../parts/words.js";

/** @param {Desk} desk @param {Floor} floor */
async function draw(desk, floor) {
  const tied = floor.qualifiers.filter((it) => it.tied).map((it) => [it.entrant, it.name]);
  const content = [
    tied.length > 0 && h("p", {}, "These teams tie for the last place. Put each in your order."),
    ...tied.map((_, place) => choice(ordinal(place + 1), "order", tied)),
  ];
  await askUntilTaken(desk.outbox, { title: "Draw the final?", yes: "Draw" }, content, (form) => {
    const tie_order = form.getAll("order").map(Number);
    return desk.outbox.send({ kind: "draw_floor_final", round: desk.round.id, tie_order });
  });
}

/** @param {Desk} desk @param {Run} run */
function stepButtons(desk, { entrant, name, steps }) {
  /** @type {CommandOf<"judge_floor_step">} */
  const step = { kind: "judge_floor_step", round: desk.round.id, entrant, step: steps + 1 };
  const judge = async (/** @type {"right" | "wrong" | "cells"} */ how) => {
    const tap = { ...step, tapped_at: desk.now() };
    if (how === "right") return desk.outbox.send({ ...tap, correct: true });
    if (how === "wrong") {
      const sure = await ask({ title: `End ${name}'s run?`, yes: "It was wrong" });
      return sure && desk.outbox.send({ ...tap, correct: false });
    }
    const cells = field("Their four cells", "cells", {
      placeholder: "r1c2 r3c4 r5c2 r3c1",
      required: true,
    });
    const words = { title: `${name}'s step ${steps + 1}`, yes: "Check" };
    return askUntilTaken(desk.outbox, words, [cells], (form) =>
      desk.outbox.send({ ...tap, cells: String(form.get("cells")) }),
    );
  };
  if (desk.outbox.justSent(step)) return [h("span.soft", {}, "Sending…")];
  return [
    press(`Step ${steps + 1} right`, () => judge("right"), { look: "right" }),
    press("Wrong", () => judge("wrong"), { look: "wrong" }),
    press("Check cells", () => judge("cells")),
  ];
}

/** @param {Desk} desk @param {Run} run */
async function stopwatch(desk, { entrant, name }) {
  const typed = field("Minutes and seconds; empty takes it back", "time", { placeholder: "4:10" });
  await askUntilTaken(
    desk.outbox,
    { title: `${name}'s whole run`, yes: "Record" },
    [typed],
    (form) => {
      const time = String(form.get("time"));
      return desk.outbox.send({ kind: "time_floor_run", round: desk.round.id, entrant, time });
    },
  );
}

/** @param {Floor} floor @param {Run} run */
function outcome(floor, { failed, over, ms, place, bonus, steps }) {
  if (failed) return badge({ tone: "wrong", sign: "dash", words: `Step ${steps} was wrong` });
  if (ms === null) return h("span.soft", {}, over ? "Out of time" : `${steps} of ${floor.steps}`);
  const words = [elapsed(ms), place && ordinal(place), bonus ? `${bonus} points` : "so far"];
  return badge({ tone: "right", sign: "flag", words: words.filter(Boolean).join(" · ") });
}

/** @param {Desk} desk @param {Floor} floor @param {Floor["sessions"][0]} sitting */
function sessionPart(desk, floor, { session, started_at: at, over, undo }) {
  const on = { round: desk.round.id, session };
  const running = at !== null && !over;
  const row = (/** @type {Run} */ run) =>
    h(
      "li.row",
      { key: run.entrant, "aria-label": run.name },
      h("b.grow", {}, run.name),
      outcome(floor, run),
      running && !run.over && h("div.row.taps", {}, stepButtons(desk, run)),
      undoButton(desk, run.undo, { look: "quiet", title: `Take back ${run.name}'s last step?` }),
      desk.directs && press("Stopwatch", () => stopwatch(desk, run), { look: "quiet" }),
    );
  return [
    h(
      "div.row",
      {},
      h("h3.grow", {}, `Session ${session}`, running && ` · ${elapsed(desk.now() - at)}`),
      desk.directs &&
        at === null &&
        !over &&
        order(
          desk,
          `Start session ${session}`,
          { kind: "start_floor_session", ...on },
          { look: "main" },
        ),
      desk.directs &&
        running && [
          order(
            desk,
            "End it",
            { kind: "end_floor_session", ...on },
            { title: "End the session for the teams still playing?" },
          ),
          undoButton(desk, undo, {
            label: "Undo the start",
            look: "quiet",
            title: "Set the clock back?",
          }),
        ],
    ),
    h("ol", {}, floor.runs.filter((run) => run.session === session).map(row)),
  ];
}

/** @param {Desk} desk @param {Floor} floor */
export function floorFinal(desk, floor) {
  const drawn = floor.runs.length > 0;
  const drawing = !drawn || floor.outdated;
  return h(
    "section.card",
    { key: "floor", "aria-label": "Team final" },
    h("h2", {}, "Team final"),
    floor.outdated && notice("judging", "alert", "Other teams qualify now than when it was drawn."),
    drawing && [
      h(
        "ol",
        {},
        floor.qualifiers.map((it, place) =>
          h("li", {}, `${place + 1}. ${it.name} · ${elapsed(it.ms)}`, it.tied && " · tied"),
        ),
      ),
      floor.undecided > 0 &&
        h("p.soft", {}, `${counted(floor.undecided, "team")} still to be marked could qualify.`),
      desk.directs &&
        h(
          "div.row",
          {},
          press("Draw the final", () => draw(desk, floor), { look: "main" }),
        ),
    ],
    floor.sessions.flatMap((session) => sessionPart(desk, floor, session)),
  );
}
