// The results, for spectators' phones.

/** @import {Tree} from "../parts/dom.js" */
/** @import {Instant} from "../screen/instant.js" */
/** @import {Bulletin, Heat, Lane, View} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { hallClock } from "../parts/hall-clock.js";
import { icon } from "../parts/icons.js";
import { offline, show } from "../parts/page.js";
import { gapInWords, heatClock, heatsOf, heatTime, raceOrder, summary } from "../parts/race.js";
import { switchTheme } from "../parts/theme.js";
import { Subscription } from "../screen/bulletin.js";
import { rank, tag, who } from "../screen/frame.js";
import { instant } from "../screen/instant.js";
import { matchCard } from "../screen/ladder.js";
import { goal, laneRank } from "../screen/lanes.js";
import { score } from "../screen/podium.js";
import { timetable } from "../screen/round.js";
import { banner } from "../screen/cues.js";
import { caution } from "../screen/standings.js";
import { Feed } from "../wire/feed.js";
import { standings } from "./standings.js";

/** @type {Feed<View>} */
const feed = new Feed(null);
const subscription = new Subscription(3000);

const choice = { key: "overall", typed: "", opened: /** @type {Set<number>} */ (new Set()) };
/** The list is long, so it is made again only when it would differ. @type {{from: Bulletin, tree: Tree} | null} */
let listed = null;

/** @param {Partial<typeof choice>} change */
function choose(change) {
  Object.assign(choice, change);
  listed = null;
  draw();
}

/** @param {number} id */
function toggle(id) {
  if (!choice.opened.delete(id)) choice.opened.add(id);
  choose({});
}

/** @param {Event} event */
function value(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/** @param {Instant} at @param {Bulletin} bulletin */
function standingsTab({ view }, bulletin) {
  if (listed?.from !== bulletin)
    listed = { from: bulletin, tree: standings(bulletin, choice, toggle) };
  const options = view.show.tables.map(({ key, title }) =>
    h("option", { key, value: key, selected: key === choice.key }, title),
  );
  return [
    h(
      "div.finder",
      { key: "finder", role: "search" },
      h("input", {
        type: "search",
        value: choice.typed,
        maxlength: 100,
        placeholder: "Name or country",
        "aria-label": "Search",
        oninput: (/** @type {Event} */ it) => choose({ typed: value(it) }),
      }),
      h(
        "select",
        {
          "aria-label": "Table",
          onchange: (/** @type {Event} */ it) => choose({ key: value(it) }),
        },
        options,
      ),
    ),
    h("p.caution", {}, caution(bulletin, choice.key), bulletin.frozen && " until the ceremony"),
    listed.tree,
  ];
}

/** @param {string} title @param {string} detail @param {{label: string, face: string}} clock */
function timed(title, detail, { label, face }) {
  return h(
    "div.timed",
    {},
    h("div", {}, h("h2", {}, title), h("p.soft", {}, detail)),
    face && h("p", {}, h("small", {}, label), h("b", { role: "timer" }, face)),
  );
}

/** @param {Instant} at @param {Heat} heat */
function race({ now }, heat) {
  const time = heatTime(heat, now);
  const row = (/** @type {Lane} */ lane) => {
    const { tone, sign, words } = summary(heat, lane, time);
    const solved = [`${lane.solved}/${heat.puzzles.length}`, gapInWords(heat, lane, time)];
    return h(
      "li.line",
      { key: lane.competitor },
      laneRank(heat, lane),
      who(lane, solved.filter(Boolean).join(" · ")),
      tag(tone, sign, words),
    );
  };
  return [
    timed(heat.name, goal(heat), heatClock(heat, time)),
    h("ol.entries", {}, raceOrder(heat).map(row)),
  ];
}

/** @param {Instant} at */
function liveTab(at) {
  const { round } = at.view;
  const podiums = at.view.show.tables
    .filter(({ steps }) => steps.length)
    .flatMap(({ title, steps }) => [
      h("h2", {}, title),
      h(
        "ol.entries",
        {},
        [...steps]
          .reverse()
          .flatMap(({ place, winners }) =>
            winners.map((it) =>
              h("li.line", {}, rank(place, place <= 3), who(it), h("span", {}, score(it))),
            ),
          ),
      ),
    ]);
  const playing = round
    ? [timed(round.name, "", hallClock(round, at.now))]
    : heatsOf(at.view).flatMap((heat) => race(at, heat));
  const parts = [...podiums, ...playing];
  return parts.length ? parts : [h("p.soft", {}, "Nothing is being played yet.")];
}

/** @param {Instant} at @param {Bulletin | null} bulletin */
function tabs(at, bulletin) {
  const { schedule, playoff } = at.view.show;
  const loading = [h("p.soft", {}, "Loading…")];
  const ladder = bulletin?.ladder;
  const matches = () =>
    ladder ? ladder.stages.flatMap(({ heats }) => heats.map((it) => matchCard(it))) : loading;
  const rounds = schedule.length > 0;
  return [
    {
      id: "standings",
      label: "Standings",
      has: rounds,
      content: () => (bulletin ? standingsTab(at, bulletin) : loading),
    },
    { id: "live", label: "Live", has: true, content: () => liveTab(at) },
    { id: "schedule", label: "Schedule", has: rounds, content: () => [timetable(at, schedule)] },
    { id: "play-off", label: "Play-off", has: playoff, content: matches },
  ].filter(({ has }) => has);
}

function page() {
  const at = instant(feed);
  if (!at)
    return h(
      "main",
      {},
      h("h1", {}, "Connecting…"),
      h("p", {}, "Is this phone on the hall's network?"),
    );
  const { bulletin, stale } = subscription.read(at.view.show.edition);
  const offered = tabs(at, bulletin);
  const current = offered.find(({ id }) => location.hash === `#${id}`) ?? offered[0];
  const link = (/** @type {typeof current} */ tab) =>
    h("a", { href: `#${tab.id}`, "aria-current": tab === current && "page" }, tab.label);
  return [
    offline(feed, "This is not live."),
    stale && at.live && h("p.offline", { role: "alert" }, "This is not up to date. Trying again…"),
    h(
      "header",
      {},
      h("h1", {}, at.view.event.name),
      h(
        "button",
        { onclick: switchTheme, "aria-label": "Switch between light and dark" },
        icon("theme"),
      ),
    ),
    offered.length > 1 && h("nav", {}, offered.map(link)),
    banner(at),
    h("main", { key: current.id, "data-stale": stale || !at.live }, current.content()),
  ];
}

const draw = show(feed, page, { frameMs: 250 });
addEventListener("hashchange", draw);
