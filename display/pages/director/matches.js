// Matches that are played side by side: one set of controls for all, and a card for each.

/** @import {Check, SideBySide, Start} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { order, press } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { within } from "../parts/race.js";
import { notice } from "../parts/widgets.js";
import { lesserControls } from "./clock.js";
import { laneTable, STATES, timed } from "./heat.js";
import { mayStart } from "./readiness.js";
import { reserve } from "./rulings.js";
import { stopwatch } from "./stopwatch.js";

/** The matches' checks as one list. @param {Start[]} starts @param {string} name @returns {Start[]} */
export function together(starts, name) {
  const found = starts.filter((it) => it.kind === "heat").flatMap((it) => it.checks);
  /** @type {Check[]} */
  const checks = [...new Set(found.map((it) => it.name))].map((about) => {
    const all = found.filter((it) => it.name === about);
    const told = all.some((it) => !it.ok) ? all.filter((it) => !it.ok) : all.slice(0, 1);
    return { ...told[0], words: [...new Set(told.map((it) => it.words))].join(" ") };
  });
  const others = starts.filter((it) => it.kind !== "heat");
  return checks.length ? [...others, { kind: "heat", id: name, name, checks }] : others;
}

/** Each of these commands holds for all the matches. @param {Desk} desk @param {SideBySide} all */
export function allControls(desk, { name, heats }) {
  const [ready, running, paused] = ["ready", "running", "paused"].map(
    (phase) => heats.find((it) => it.phase === phase)?.id,
  );
  const sealed = heats.find((it) => !desk.view.rulings_beside[it.id].opened)?.id;
  const start = async () => {
    const find = (/** @type {Start[]} */ starts) =>
      together(starts, name).find((it) => it.kind === "heat");
    if (await mayStart({ kind: "heat", name }, find)) {
      desk.outbox.send({ kind: "start", heat: ready });
    }
  };
  const opening = {
    look: "main",
    title: `Open the puzzles of ${name}?`,
    detail: "The judges will see the solutions. This cannot be undone.",
  };
  const look = "big main";
  const ended = heats.filter((it) => it.phase === "ended").length;
  return h(
    "section.card",
    { key: "controls", "aria-label": "All the matches" },
    h("h2", {}, `${name}: ${heats.length} matches side by side`, ended > 0 && `, ${ended} ended`),
    h(
      "div.row",
      {},
      ready && press("Start all", start, { look: sealed ? "big" : look, disabled: !desk.live }),
      running && order(desk, "Pause all", { kind: "pause", heat: running }, { look }),
      paused && order(desk, "Resume all", { kind: "resume", heat: paused }, { look }),
    ),
    sealed &&
      ready &&
      notice(
        "judging",
        "lock",
        "The puzzles are sealed. Judges cannot decide sheets until you open them.",
        order(desk, "Open the puzzles", { kind: "open_puzzles", heat: sealed }, opening),
      ),
  );
}

/** @param {Desk} desk @param {SideBySide} all */
export function eachMatch(desk, { heats }) {
  return heats.map((heat) => {
    const rulings = desk.view.rulings_beside[heat.id];
    const own = { ...within(desk, heat), view: { ...desk.view, rulings } };
    return h(
      "section.card.beside",
      { key: heat.id, "aria-label": heat.name },
      h(
        "details",
        {},
        h("summary", {}, h("b", {}, heat.name), ` ${STATES[heat.phase]}`),
        h(
          "div.row",
          {},
          lesserControls(own, timed(heat, rulings)),
          stopwatch(own, heat),
          reserve(own, heat),
        ),
      ),
      laneTable(own, heat),
    );
  });
}
