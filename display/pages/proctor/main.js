// The proctor: says when to start, records the raised hand, and passes on the verdict.

/** @import {Console} from "../parts/console.js" */
/** @import {Icon} from "../parts/icons.js" */
/** @import {Heat, Lane, View} from "../wire/views.js" */

import { camera, deliverPhotos } from "../parts/camera.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { buzzOnCue, filmInstead, readiness } from "../parts/phone.js";
import {
  currentPuzzle,
  heatsOf,
  minuteLeft,
  placeInWords,
  raceTime,
  raisedHand,
  returned,
  statusAt,
  within,
} from "../parts/race.js";
import { nothingYet } from "../parts/widgets.js";
import { countdown, sentence } from "../parts/words.js";
import { orderFor } from "./orders.js";
import { raise, takeBack, withTaps } from "./taps.js";

const SETTLE_MS = 700;
const SAY_START_MS = 20_000;

/** @param {string} tone @param {Icon} sign @param {string} headline @param {string} detail */
function call(tone, sign, headline, detail) {
  return h(
    "div.call",
    { class: tone },
    h("b", { role: "status" }, icon(sign), headline),
    h("p", {}, detail),
  );
}

/** @param {string} tone @param {string} label @param {number} ms @param {string} share */
function timer(tone, label, ms, share = "0") {
  return h(
    "div.call.draining",
    { class: tone, vars: { left: share } },
    h("p", {}, label),
    h("b.face", {}, countdown(ms)),
  );
}

/** @param {Heat} heat @param {Lane} lane */
function whereThingsStand(heat, lane) {
  if (lane.status === "finished") return `Finished: ${placeInWords(lane)}.`;
  if (lane.status === "withdrawn") return "Withdrawn from the heat.";
  if (heat.phase === "ended") return "The heat is over.";
  return heat.phase === "paused" ? "Paused: keep it covered." : "";
}

/**
 * What to do or say now.
 * @param {Console<View>} desk @param {Heat} heat @param {Lane} lane
 * @param {{paper: string, time: string}} order What a ruling asks.
 */
function instruction({ time, live, outbox }, heat, lane, order) {
  const status = statusAt(lane, time);
  if (lane.referred && lane.status !== "judging")
    return call(
      "judging",
      "clock",
      "Wait",
      "Keep the sheet. The director is asked about this hand.",
    );
  if ((order.paper || order.time) && lane.status !== "judging" && status !== "waiting") {
    const usual = returned(lane)
      ? "Hand it back"
      : `On puzzle ${lane.on + 1}: ${currentPuzzle(heat, lane)}`;
    const stands = whereThingsStand(heat, lane);
    const headline = order.paper && status !== "stopped" ? order.paper : stands || usual;
    const detail = [headline !== stands && stands, order.time].filter(Boolean).join(" ");
    return call("judging order", "alert", sentence(headline), `The director has ruled. ${detail}`);
  }
  if (status === "withdrawn")
    return call("plain", "dash", "Withdrawn", "This desk is out of the heat.");
  if (status === "finished") {
    return call(
      "right",
      "flag",
      "Finished",
      `${placeInWords(lane)} · ${raceTime(heat, lane.finished_at)}`,
    );
  }
  if (status === "stopped")
    return call("plain", "flag", "Pencil down", `The heat is over. ${placeInWords(lane)}`);
  if (heat.phase === "paused")
    return call("plain", "pause", "Paused", "Pencil down, and cover the sheet.");
  if (status === "ready") {
    const when = lane.stagger_ms ? `${countdown(lane.stagger_ms)} after the first` : "first";
    return call("plain", "clock", "Not started", `This desk starts ${when}.`);
  }
  if (status === "waiting") return timer("plain", "Starts in", (lane.starts_at ?? 0) - time);
  if (status === "overdue") {
    const why = live
      ? "The judges are still deciding."
      : "No connection. Ask a judge for the verdict.";
    return call("judging", "clock", "Wait", why);
  }
  if (status === "judging") {
    const { ms, share } = minuteLeft(heat, lane.release_at, time);
    const unsent = !lane.submission && outbox.holds(raisedHand(heat, lane));
    return timer("judging", unsent ? "Hand noted on this phone" : "Verdict in", ms, share);
  }
  if (returned(lane))
    return call("wrong", "back", "Hand it back", "Give no hint of where it is wrong.");
  const title = `Puzzle ${lane.on + 1}: ${currentPuzzle(heat, lane)}`;
  if (lane.solved) return call("right", "tick", "Next puzzle", title);
  const begun = time - (lane.starts_at ?? 0) > SAY_START_MS;
  return call("solving", "pencil", begun ? "Solving" : "Start", title);
}

/** When each desk's buttons last changed. @type {Map<number, {judging: boolean, at: number}>} */
const swaps = new Map();

/** The second of two quick taps must not fall on the button that replaced the first. @param {Lane} lane */
function justSwapped(lane) {
  const judging = lane.status === "judging" || Boolean(lane.referred);
  const last = swaps.get(lane.competitor);
  const swap =
    last?.judging === judging ? last : { judging, at: last ? performance.now() : -Infinity };
  swaps.set(lane.competitor, swap);
  return performance.now() - swap.at < SETTLE_MS;
}

const BRIEFING = h(
  "ol.steps",
  { "aria-label": "What you will do" },
  h("li", {}, "At the buzz, say ", h("b", {}, "Start"), "."),
  h("li", {}, "When a hand goes up, tap ", h("b", {}, "Hand raised"), " and photograph the sheet."),
  h("li", {}, "At the next buzz, do what it says here."),
);

/** @param {Console<View>} desk @param {Heat} heat @param {Lane} lane */
function actions(desk, heat, lane) {
  const early = justSwapped(lane);
  const status = statusAt(lane, desk.time);
  if (status === "judging" || status === "overdue" || lane.referred) {
    return [
      camera(desk, lane),
      h(
        "button.quiet",
        { disabled: early, onclick: () => takeBack(desk, heat, lane) },
        icon("back"),
        "Undo: no hand was raised",
      ),
    ];
  }
  if (!["ready", "waiting", "solving"].includes(status)) return null;
  return [
    status !== "solving" && BRIEFING,
    h(
      "button.hand.main",
      {
        disabled: early || status !== "solving" || heat.phase !== "running",
        onclick: () => raise(desk, heat, lane),
      },
      icon("hand"),
      "Hand raised",
    ),
  ];
}

/** @param {Console<View>} desk @param {Heat} heat @param {Lane} told As the server has it. */
function card(desk, heat, told) {
  const lane = withTaps(desk, heat, told);
  const total = heat.puzzles.length;
  const progress =
    lane.solved < total
      ? `Puzzle ${lane.on + 1} of ${total}: ${currentPuzzle(heat, lane)}`
      : "All solved";
  const where = [`Desk ${lane.desk}`, desk.view.side_by_side && heat.name, progress];
  return h(
    "section.card.desk",
    { key: lane.competitor, "aria-label": lane.name },
    h("div", {}, h("h2", {}, lane.name), h("p.soft", {}, where.filter(Boolean).join(" · "))),
    instruction(desk, heat, lane, orderFor(heat, told)),
    h("div.actions", {}, actions(desk, heat, lane)),
  );
}

/** @param {Console<View>} desk */
function proctor(desk) {
  const heats = heatsOf(desk.view).filter((heat) => heat.lanes.length);
  deliverPhotos(desk);
  if (!heats.length) {
    const [title, hint] =
      desk.view.round === undefined
        ? ["Nothing to do yet", "Your desk will appear here."]
        : ["No play-off desk yet", "During a round, choose Rounds above."];
    return [readiness(), h("main", {}, nothingYet(title, hint))];
  }
  const cards = heats.flatMap((heat) => {
    const own = within(desk, heat);
    const lanes = heat.lanes.map((lane) => withTaps(own, heat, lane));
    buzzOnCue(heat, lanes, own.time);
    return heat.lanes.map((lane) => card(own, heat, lane));
  });
  return [
    readiness(),
    h(
      "main.desks",
      { class: cards.length === 1 && "single" },
      cards,
      // Once the heat runs, no stray tap may lead away from the desk.
      heats.every((heat) => heat.phase === "ready") && filmInstead(),
    ),
  ];
}

openConsole(
  {
    roles: ["proctor", "director"],
    whenOffline: "Carry on, and do not reload: taps and photos are kept.",
    lasting: true,
  },
  proctor,
);
