// How the finalists did on this genre earlier in the event.

/** @import {Icon} from "../parts/icons.js" */
/** @import {Earlier, Heat, Lane, Result} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { badge } from "../parts/widgets.js";
import { counted, elapsed, ordinal } from "../parts/words.js";

/** @type {Record<Result["outcome"], {tone: string, sign: Icon, words: string}>} */
const OUTCOMES = {
  solved: { tone: "right", sign: "tick", words: "Solved" },
  minor: { tone: "judging", sign: "alert", words: "Minor mistake" },
  wrong: { tone: "wrong", sign: "cross", words: "Not solved" },
  unfinished: { tone: "plain", sign: "dash", words: "Unfinished" },
  unmarked: { tone: "plain", sign: "clock", words: "Not marked yet" },
  frozen: { tone: "plain", sign: "lock", words: "Hidden by the freeze" },
};

/** @param {Heat} heat @param {Lane} lane @param {Earlier[] | undefined} earlier */
export function form(heat, lane, earlier) {
  const own = earlier?.filter((it) => lane.competitor in it.results) ?? [];
  const none = earlier?.length
    ? "This finalist has not met this genre in this event."
    : "This genre has not come up earlier in this event.";
  return h(
    "section.card.form",
    { "aria-label": "Earlier in this genre" },
    h("h2", {}, "Earlier in this genre"),
    h("p.soft", {}, h("bdi", {}, lane.name), ` · ${lane.country} · seed ${lane.seed}`),
    own.length
      ? h(
          "ul.results",
          {},
          own.map((it) => result(it, it.results[lane.competitor])),
        )
      : h("p", {}, earlier ? none : "Loading…"),
    rivals(heat, lane, earlier ?? []),
  );
}

/** @param {Earlier} puzzle @param {Result} own */
function result(puzzle, own) {
  const facts = [
    own.points !== undefined && `${own.points} of ${counted(puzzle.points ?? 0, "point")}`,
    own.solving_ms !== undefined && `in ${elapsed(own.solving_ms)}`,
    own.returns && counted(own.returns, "returned sheet"),
  ];
  const context = [
    puzzle.solvers !== null && `${puzzle.solvers} of ${puzzle.field} solved it`,
    own.round && `${ordinal(own.round.rank)} in the round with ${own.round.points}`,
    own.finished_ms && `round finished in ${elapsed(own.finished_ms)}`,
    puzzle.provisional && "provisional",
  ];
  return h(
    "li",
    {},
    h("p", {}, h("b", {}, puzzle.title), h("span.soft", {}, ` · ${puzzle.where}`)),
    h("p", {}, badge(OUTCOMES[own.outcome]), " ", facts.filter(Boolean).join(", ")),
    h("p.soft", {}, context.filter(Boolean).join(" · ")),
  );
}

/** @param {Heat} heat @param {Lane} chosen @param {Earlier[]} earlier */
function rivals(heat, chosen, earlier) {
  const rows = heat.lanes.flatMap((lane) => {
    const outcomes = earlier.flatMap((it) => it.results[lane.competitor]?.outcome ?? []);
    const known = outcomes.filter((it) => it !== "frozen" && it !== "unmarked");
    if (lane === chosen || !known.length) return [];
    const solved = known.filter((it) => it === "solved").length;
    return [h("li", {}, h("bdi", {}, lane.name), h("b", {}, `${solved} of ${known.length}`))];
  });
  return rows.length > 0 && h("div", {}, h("h3", {}, "Rivals solved"), h("ul.rivals", {}, rows));
}
