// Who was quickest on each puzzle, and how far behind the rest were once they had solved it.

/** @import {Heat, Lane} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { statusAt, summary } from "../parts/race.js";
import { badge } from "../parts/widgets.js";
import { counted, elapsed } from "../parts/words.js";

/** When a finalist got the puzzle that was in hand at a moment. @param {Lane} lane @param {number} at */
function began(lane, at) {
  const earlier = lane.splits.filter((split) => split !== null && split < at).map(Number);
  return Math.max(lane.starts_at ?? 0, ...earlier);
}

/** From getting a puzzle to the hand that solved it. @param {Heat} heat @param {Lane} lane @param {number} place */
function solvingMs(heat, lane, place) {
  const split = lane.splits[place] ?? null;
  return split === null ? null : split - heat.judging_ms - began(lane, split);
}

/** @param {Heat} heat @param {number} place */
function best(heat, place) {
  return {
    ms: Math.min(...heat.lanes.map((lane) => solvingMs(heat, lane, place) ?? Infinity)),
    at: Math.min(...heat.lanes.map((lane) => lane.splits[place] ?? Infinity)),
  };
}

/** @param {Heat} heat @param {Lane} chosen @param {number} time */
export function splits(heat, chosen, time) {
  const order = [...heat.lanes].sort((a, b) => a.rank - b.rank || a.seed - b.seed);
  const bests = heat.puzzles.map((_, place) => best(heat, place));
  /** @param {Lane} lane */
  const row = (lane) =>
    h(
      "tr",
      { key: lane.competitor, "aria-current": lane === chosen && "true" },
      h(
        "th",
        { scope: "row" },
        h("span.soft", {}, lane.status === "withdrawn" ? "–" : (lane.place ?? lane.rank)),
        h("bdi", {}, lane.name),
      ),
      h("td", {}, `+${elapsed(lane.stagger_ms)}`),
      bests.map((first, place) => cell(heat, lane, place, first, time)),
      h("td", {}, badge(summary(heat, lane, time))),
    );
  return h(
    "section.card.splits",
    {},
    h("h2", {}, "Split times"),
    h(
      "p.soft",
      {},
      "From getting a puzzle to the hand that solved it. Below that, the gap to the first through.",
    ),
    h(
      "div.sideways",
      { role: "region", "aria-label": "Split times", tabindex: 0 },
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            ["Finalist", "Start", ...heat.puzzles.map((it) => it.title), "Now"].map((title) =>
              h("th", { scope: "col" }, title),
            ),
          ),
        ),
        h("tbody", {}, order.map(row)),
      ),
    ),
  );
}

/**
 * @param {Heat} heat @param {Lane} lane @param {number} place
 * @param {{ms: number, at: number}} first @param {number} time
 */
function cell(heat, lane, place, first, time) {
  const count = lane.returns[place];
  const returns =
    count > 0 &&
    h(
      "span.handed-back",
      { role: "img", "aria-label": counted(count, "returned sheet") },
      icon("back"),
      count,
    );
  const ms = solvingMs(heat, lane, place);
  if (ms !== null) {
    const gap = Number(lane.splits[place]) - first.at;
    return h(
      "td",
      { class: ms === first.ms && "fastest" },
      h("b", {}, elapsed(ms)),
      ms === first.ms && h("span.mark", {}, "fastest"),
      returns,
      h("small", {}, gap ? `+${elapsed(gap)}` : "first through"),
    );
  }
  const status = place === lane.on && statusAt(lane, time);
  if (status !== "solving" && status !== "judging" && status !== "overdue") {
    return h("td", {}, returns);
  }
  const until = lane.hand_at ?? time;
  return h(
    "td.running",
    {},
    icon(status === "solving" ? "pencil" : "hand"),
    elapsed(until - began(lane, Infinity)),
    returns,
    h("small", {}, status === "solving" ? "so far" : "being judged"),
  );
}
