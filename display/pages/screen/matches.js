// Matches that are played side by side: a card for each, in the order of their desks.

/** @import {Heat, Lane, SideBySide} from "../wire/views.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { heatTime, minuteLeft, raceTime, statusAt, summary } from "../parts/race.js";
import { counted, countdown } from "../parts/words.js";
import { heading, letters, pager } from "./frame.js";
import { paged } from "./instant.js";
import { countIn, raceClock } from "./lanes.js";
import { flash, moments } from "./moments.js";

/** The lines that one column holds, with the matches' names. */
const LINES = 13;

/** @param {Heat} heat @param {Lane} lane @param {number} time @param {string | undefined} moment */
function row(heat, lane, time, moment) {
  const { tone, sign, words } = summary(heat, lane, time);
  const status = statusAt(lane, time);
  const face =
    status === "judging"
      ? `${words} ${countdown(minuteLeft(heat, lane.release_at, time).ms)}`
      : status === "finished"
        ? raceTime(heat, lane.finished_at)
        : status === "ready" && !lane.stagger_ms
          ? `Desk ${lane.desk}`
          : words;
  const won = heat.settled && lane.place === 1 && status !== "withdrawn";
  const many = heat.puzzles.length > 1 && status !== "stopped";
  return h(
    "li",
    { key: lane.competitor, class: won ? "won" : heat.settled && "out", "data-moment": moment },
    h("span.seed", {}, lane.seed),
    h("span.seated", {}, h("bdi.name", { vars: { letters: letters(lane.name) } }, lane.name)),
    many && h("b", {}, `${lane.solved}/${heat.puzzles.length}`),
    h("span.status", { class: tone }, icon(won ? "tick" : sign), h("span", {}, face)),
  );
}

/** @param {Instant} instant @param {Heat} heat */
function match(instant, heat) {
  const fresh = moments(instant, heat);
  const time = heatTime(heat, instant.now);
  const ended = heat.settled ? "" : "To be confirmed";
  const note = { ready: "", running: "", paused: "Paused", ended }[heat.phase];
  return h(
    "div.match",
    { key: heat.id, "data-phase": heat.phase },
    h("h2", {}, h("span", {}, heat.name), h("b", {}, note)),
    h(
      "ol",
      {},
      heat.lanes.map((lane) => row(heat, lane, time, fresh.find((it) => it.lane === lane)?.tone)),
    ),
  );
}

/** @param {Instant} instant @param {Heat} lead Whose clock is shown. @param {SideBySide} all */
export function matchesScene(instant, lead, { name, heats }) {
  const height = 1 + Math.max(...heats.map((it) => it.lanes.length));
  const turn = paged(instant, heats, 2 * Math.max(1, Math.floor(LINES / height)));
  const columns = turn.pages === 1 && heats.length * height <= LINES / 2 ? 1 : 2;
  const rows = Math.ceil(turn.shown.length / columns);
  const time = heatTime(lead, instant.now);
  const { puzzles } = lead;
  const played = puzzles.length > 1 ? counted(puzzles.length, "puzzle") : puzzles[0]?.title;
  const decided = heats.filter((it) => it.settled).length;
  const detail = [name, played, decided && `${decided} of ${heats.length} decided`];
  const [latest] = heats.flatMap((it) => moments(instant, it)).sort((a, b) => b.at - a.at);
  return [
    heading(
      instant.view.event.name,
      detail.filter(Boolean).join(" · "),
      flash(latest),
      pager(turn),
      raceClock(lead, time),
    ),
    h(
      "section.matches",
      { key: `matches ${name} ${turn.page}`, vars: { columns, lines: rows * height } },
      turn.shown.map((heat) => match(instant, heat)),
      countIn(lead, time),
    ),
  ];
}
