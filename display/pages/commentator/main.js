// The commentator's page: every desk, one of them beside its solution, the splits and the form.

/** @import {Seat} from "../audience/desk.js" */
/** @import {Console} from "../parts/console.js" */
/** @import {Commentary, Heat, View} from "../wire/views.js" */

import { desk, seatOf } from "../audience/desk.js";
import { watchPuzzles } from "../audience/puzzles.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { nothingYet, notice } from "../parts/widgets.js";
import { token } from "../wire/access.js";
import { Desks } from "../wire/desks.js";
import { closeUp } from "./closeup.js";
import { form } from "./form.js";
import { splits } from "./splits.js";

const cameras = new Desks(token ?? "");
/** @type {(heat: Heat, time: number) => Commentary | null} */
const commentary = watchPuzzles("/api/commentary");

/**
 * With no competitor the page follows the leader, and with no place the finalist's own puzzle.
 * @type {{heat?: string, competitor?: number, place?: number}}
 */
let chosen = {};
/** @type {Record<string, (() => void) | undefined>} */
let keys = {};

/** @param {Seat[]} seats */
function leader(seats) {
  const racing = seats.filter((seat) => seat.working);
  return (racing.length ? racing : seats).reduce((a, b) => (b.lane.rank < a.lane.rank ? b : a));
}

/** @param {Console<View>} console */
function page({ view: { heat }, time, live, redraw }) {
  keys = {};
  if (!heat?.lanes.length) {
    cameras.follow(null);
    return h("main", {}, nothingYet("No heat yet", "The desks appear once a heat is drawn."));
  }
  cameras.follow([]);
  if (chosen.heat !== heat.id) chosen = { heat: heat.id };
  const known = commentary(heat, time);
  const seats = [...heat.lanes]
    .sort((a, b) => a.desk - b.desk)
    .map((lane) => seatOf(heat, lane, { time, live, known, camera: cameras.at(lane.desk) }));
  const seat = seats.find((it) => it.lane.competitor === chosen.competitor) ?? leader(seats);
  const place = chosen.place ?? seat.place;

  /** @param {Seat | undefined} to @param {number} [index] */
  const choose = (to, index) => {
    chosen = { heat: heat.id, competitor: to?.lane.competitor, place: index };
    redraw();
  };
  const step = (/** @type {number} */ by) =>
    choose(seats.at((seats.indexOf(seat) + by) % seats.length));
  const turn = (/** @type {number} */ by) =>
    choose(seat, (place + by + heat.puzzles.length) % heat.puzzles.length);
  const follow = () => choose(undefined);
  keys = {
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    n: () => turn(1),
    p: () => turn(-1),
    l: follow,
  };
  for (const it of seats) if (it.lane.desk <= 10) keys[it.lane.desk % 10] = () => choose(it);

  return h(
    "main.commentary",
    { class: !live && "cut-off" },
    live && cameras.lost && notice("judging", "alert", "The cameras are not answering."),
    h(
      "ul.all-desks",
      { "aria-label": "Desks" },
      seats.map((it) => thumbnail(it, it === seat, () => choose(it))),
    ),
    closeUp(seat, known, place, (index) => choose(seat, index)),
    h("div.aside", {}, form(heat, seat.lane, known?.form[place]), guide(follow)),
    splits(heat, seat.lane, time),
  );
}

/** @param {Seat} seat @param {boolean} pressed @param {() => void} onclick */
function thumbnail(seat, pressed, onclick) {
  const { lane } = seat;
  const label = `Desk ${lane.desk}: ${lane.name}`;
  return h(
    "li",
    { key: lane.competitor },
    desk(seat),
    h(
      "button",
      { onclick, "aria-pressed": String(pressed), "aria-label": label },
      `Desk ${lane.desk}`,
    ),
  );
}

/** @param {() => void} follow */
function guide(follow) {
  const key = (/** @type {string} */ name) => h("kbd", {}, name);
  return h(
    "div.row.guide",
    {},
    h(
      "button",
      { onclick: follow, "aria-pressed": String(chosen.competitor === undefined) },
      "Follow leader",
      key("L"),
    ),
    h("p.soft", {}, key("←"), " ", key("→"), " or ", key("1"), "–", key("0"), " desk"),
    h("p.soft", {}, key("P"), " ", key("N"), " puzzle"),
  );
}

addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  // The arrows scroll the split times while those have the focus.
  if (event.key.startsWith("Arrow") && document.activeElement?.matches(".sideways")) return;
  event.preventDefault();
  action();
});

openConsole({ roles: ["commentator", "director"], whenOffline: "This is not live." }, page);
