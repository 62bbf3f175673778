// The station: a phone that photographs sheets, or films booklets as their pages are turned.

/** @import {Console} from "../parts/console.js" */
/** @import {Heat, Lane, View} from "../wire/views.js" */

import { camera, deliverPhotos, isRacing } from "../parts/camera.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { buzzOnCue, filmInstead, readiness } from "../parts/phone.js";
import { currentPuzzle, heatsOf, minuteLeft, within } from "../parts/race.js";
import { countdown } from "../parts/words.js";
import { bookletsLeft, currentBooklet, scanning } from "./progress.js";
import { filming, isFilming, offerStand } from "./stand.js";

/** @param {Console<View>} desk @param {Heat} heat @param {Lane} lane */
function raisedHand(desk, heat, lane) {
  const { ms, share } = minuteLeft(heat, lane.release_at, desk.time);
  return h(
    "section.card",
    { key: lane.competitor, "aria-label": lane.name },
    h(
      "header",
      {},
      h(
        "div",
        {},
        h("h2", {}, lane.name),
        h("p.soft", {}, `Desk ${lane.desk} · ${currentPuzzle(heat, lane)}`),
      ),
      h("b.minute.judging.draining", { vars: { left: share } }, countdown(ms)),
    ),
    camera(desk, lane),
  );
}

/** @param {Console<View>} desk */
function station(desk) {
  const heats = heatsOf(desk.view);
  const hands = heats
    .flatMap((heat) => heat.lanes.map((lane) => ({ heat, lane })))
    .filter(({ lane }) => lane.status === "judging")
    .sort((a, b) => (a.lane.hand_at ?? 0) - (b.lane.hand_at ?? 0));
  deliverPhotos(desk);
  for (const heat of heats) buzzOnCue(heat, heat.lanes, within(desk, heat).time, { hands: true });
  const progress = "round" in desk.view ? scanning() : null;
  if (isFilming())
    return h("main.stand", {}, filming(desk, currentBooklet(progress)), bookletsLeft(progress));
  const booklets = progress?.round && !isRacing(desk.view) && progress;
  const cards = h(
    "main.desks",
    {},
    // First and fixed: the cards below come and go, and must not move it under a thumb.
    h(
      "section.card",
      { key: "any", "aria-label": "Any sheet" },
      h("h2", {}, "Any sheet"),
      h(
        "p.soft",
        {},
        "Its code says whose it is. Lay it flat, with the whole page in the picture.",
        booklets && " Or pick whole stacks of scanned booklets.",
      ),
      camera(desk, null),
    ),
    hands.map(({ heat, lane }) => raisedHand(within(desk, heat), heat, lane)),
    booklets && [offerStand(desk, currentBooklet(booklets)), bookletsLeft(booklets)],
    !hands.length &&
      !booklets &&
      h("p.soft.aside", {}, "No hand is raised. Each raised hand will appear here."),
    // Once the heat runs, no stray tap may lead away from the hands.
    heats.every((heat) => heat.phase === "ready") && filmInstead(),
  );
  return [readiness(), cards];
}

openConsole(
  {
    roles: ["station", "proctor", "director"],
    whenOffline: "Carry on, and do not reload: photos are kept.",
  },
  station,
);
