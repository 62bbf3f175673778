// Graphics to lay over a video stream. Where there is nothing to say, the page is transparent.

/** @import {Heat, Lane, View} from "../wire/views.js" */
/** @import {Instant} from "../screen/instant.js" */
/** @import {Child} from "../parts/dom.js" */

import { h } from "../parts/dom.js";
import { hallClock } from "../parts/hall-clock.js";
import { icon } from "../parts/icons.js";
import { offline, show } from "../parts/page.js";
import {
  gapInWords,
  heatClock,
  heatTime,
  minuteLeft,
  raceOrder,
  raceTime,
  statusAt,
  summary,
} from "../parts/race.js";
import { countdown, ordinal, points } from "../parts/words.js";
import { Subscription, table } from "../screen/bulletin.js";
import { rank, who } from "../screen/frame.js";
import { instant } from "../screen/instant.js";
import { laneRank } from "../screen/lanes.js";
import { flash, moments } from "../screen/moments.js";
import { score } from "../screen/podium.js";
import { banner, cueFor, tableFor } from "../screen/cues.js";
import { caution, scored } from "../screen/standings.js";
import { Feed } from "../wire/feed.js";

const ROWS = 10;

const name = new URLSearchParams(location.search).get("name") || "Overlay";
/** @type {Feed<View>} */
const feed = new Feed(null, { screen: name });
const subscription = new Subscription(500);

/** @param {string} title @param {Child} side @param {Child[]} rows */
function tower(title, side, rows) {
  return h(
    "section.tower",
    { key: title },
    h("header", {}, h("h1", {}, title), side),
    rows.length > 0 && h("ol", { vars: { rows: rows.length } }, rows),
  );
}

/** @param {{label: string, face: string}} clock */
function timer({ label, face }) {
  return h("p.clock", {}, h("span", {}, label), h("b", {}, face));
}

/** @param {Heat} heat @param {Lane} lane @param {number} time */
function figure(heat, lane, time) {
  const status = statusAt(lane, time);
  if (status === "judging") return countdown(minuteLeft(heat, lane.release_at, time).ms);
  if (status === "waiting") return countdown((lane.starts_at ?? 0) - time);
  if (status === "ready") return countdown(lane.stagger_ms);
  const gap = gapInWords(heat, lane, time);
  return status === "finished" ? gap || raceTime(heat, lane.finished_at) : gap;
}

/** @param {Instant} at @param {Heat} heat */
function race(at, heat) {
  const time = heatTime(heat, at.now);
  const order = raceOrder(heat).slice(0, ROWS);
  const row = (/** @type {Lane} */ lane) => {
    const { tone, sign, words } = summary(heat, lane, time);
    return h(
      "li",
      { key: lane.competitor, vars: { row: order.indexOf(lane) } },
      laneRank(heat, lane),
      who(lane),
      h("b", {}, `${lane.solved}/${heat.puzzles.length}`),
      h(
        "span.state",
        { class: tone },
        icon(sign),
        h("span.unseen", {}, words),
        figure(heat, lane, time),
      ),
    );
  };
  const rows = heat.lanes.filter((lane) => order.includes(lane)).map(row);
  return [tower(heat.name, timer(heatClock(heat, time)), rows), flash(moments(at, heat)[0])];
}

/** @param {Instant} at @param {{key: string, title: string}} chosen */
function leaders({ view }, { key, title }) {
  const { bulletin, stale } = subscription.read(view.show.edition);
  if (!bulletin || stale || !scored(bulletin, key)) return [];
  const rows = table(bulletin, key)
    .slice(0, ROWS)
    .map(({ place, entry }, row) =>
      h(
        "li",
        { key: entry.id, vars: { row } },
        rank(place ?? "DQ", place !== null && place <= 3),
        who(entry),
        h("b", {}, points(entry.total)),
      ),
    );
  return [tower(title, caution(bulletin, key), rows)];
}

/** @param {View["show"]["tables"][number]} chosen */
function revealed({ title, steps }) {
  const last = steps.at(-1);
  if (!last) return [];
  const words = [`${title}: ${ordinal(last.place)}`, score(last.winners[0])];
  return [
    h(
      "p.flash.home",
      { key: last.at },
      icon("cup"),
      h("bdi", {}, last.winners.map((it) => it.name).join(" · ")),
      h("b", {}, words.filter(Boolean).join(" · ")),
    ),
  ];
}

/** @param {Instant} at */
function graphics(at) {
  const { heat, round } = at.view;
  const cue = cueFor(at.view, name);
  const chosen = tableFor(at.view, cue);
  if (["standings", "teams"].includes(cue.scene)) return chosen ? leaders(at, chosen) : [];
  if (cue.scene === "podium" && chosen && (cue.table || !heat?.settled)) return revealed(chosen);
  if (["schedule", "ladder"].includes(cue.scene)) return [];
  if (round && cue.scene !== "race")
    return [tower(round.name, timer(hallClock(round, at.now)), [])];
  return heat ? race(at, heat) : [];
}

show(
  feed,
  () => {
    const at = instant(feed);
    return [
      offline(feed, "This is not live."),
      h("main.overlay", { "data-stale": !feed.live }, at ? graphics(at) : [], banner(at)),
    ];
  },
  { theme: "dark" },
);
