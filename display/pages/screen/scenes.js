// Every public scene, for stage screens and audience screens alike.

/** @import {Child} from "../parts/dom.js" */
/** @import {Cue, View} from "../wire/views.js" */
/** @import {Feed} from "../wire/feed.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { Subscription } from "./bulletin.js";
import { banner, tableFor } from "./cues.js";
import { card } from "./frame.js";
import { instant } from "./instant.js";
import { ladderScene } from "./ladder.js";
import { raceScene } from "./lanes.js";
import { matchesScene } from "./matches.js";
import { moments } from "./moments.js";
import { ceremony, heatPodium, settled } from "./podium.js";
import { betweenRounds, clockScene, roundToShow, scheduleScene } from "./round.js";
import { standingsScene } from "./standings.js";

export { cueFor } from "./cues.js";

const subscription = new Subscription(500);

// The scenes bring their own styles to whichever page shows them, ahead of that page's own.
for (const name of ["signs", "race", "matches", "scenes", "podium"]) {
  const link = document.createElement("link");
  Object.assign(link, { rel: "stylesheet", href: `/pages/style/${name}.css` });
  document.querySelector('link[href$="/screen.css"]')?.before(link);
}

/** Whatever is being played. @param {Instant} at */
function playing(at) {
  const { round, heat, show, event } = at.view;
  if (round) return betweenRounds(at) ? scheduleScene(at) : clockScene(at, round);
  const waiting = heat?.phase === "ready" && show.schedule.length > 0;
  if (!heat || (waiting && show.schedule.every((it) => it.phase === "ready"))) {
    return show.schedule.length ? scheduleScene(at) : card(event.name);
  }
  if (at.view.side_by_side) return matchesScene(at, heat, at.view.side_by_side);
  // The last finish has its moment first.
  const lingering = at.ticking && moments(at, heat).length > 0;
  return settled(heat) && !lingering ? heatPodium(at, heat) : raceScene(at, heat);
}

/** @param {Instant} at @param {Cue} cue @returns {{content: Child | Child[], stale?: boolean}} */
function cued(at, cue) {
  const { heat, event, show } = at.view;
  const [round, table] = [roundToShow(at), tableFor(at.view, cue)];
  switch (cue.scene) {
    case "race":
      if (heat && at.view.side_by_side) {
        return { content: matchesScene(at, heat, at.view.side_by_side) };
      }
      return {
        content: heat ? raceScene(at, heat) : card(event.name, "The race is still to come"),
      };
    case "clock":
      return { content: round ? clockScene(at, round) : playing(at) };
    case "schedule":
      return { content: scheduleScene(at) };
    case "podium":
      if (!cue.table && heat && settled(heat)) return { content: heatPodium(at, heat) };
      return { content: table ? ceremony(at, table) : card(event.name) };
    case "standings":
    case "teams":
    case "ladder": {
      const { bulletin, stale } = subscription.read(show.edition);
      if (!bulletin || !table) return { content: card(event.name), stale };
      if (cue.scene === "ladder") return { content: ladderScene(at, bulletin), stale };
      return { content: standingsScene(at, bulletin, table), stale };
    }
    default:
      return { content: playing(at) };
  }
}

/** @param {Feed<View>} feed @param {Cue} cue */
export function scene(feed, cue) {
  const at = instant(feed);
  if (!at) return h("main.stage", {}, card("Connecting…", "Is this screen on the hall's network?"));
  const { content, stale } = cued(at, cue);
  const notice = banner(at);
  return h(
    "main.stage",
    { "data-stale": stale || !at.live, "data-announcing": Boolean(notice) },
    stale && at.live && h("p.offline", { role: "alert" }, "This is not up to date. Trying again…"),
    content,
    notice,
  );
}
