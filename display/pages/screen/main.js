// The stage screen. It has no token, so it can know nothing that the solvers may not.

/** @import {Heat, View} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { offline, show } from "../parts/page.js";
import { heatClock, heatTime } from "../parts/race.js";
import { switchTheme } from "../parts/theme.js";
import { counted } from "../parts/words.js";
import { Feed } from "../wire/feed.js";
import { race } from "./lanes.js";
import { podium, settled } from "./podium.js";
import { roundClock } from "./round.js";

/** @type {Feed<View>} */
const feed = new Feed(null);
let raceAfterEnd = false;

/** @param {Heat} heat */
function goal(heat) {
  if (heat.phase === "ended") return settled(heat) ? "Final result" : "Places to be confirmed";
  const home = heat.lanes.filter((lane) => lane.status === "finished").length;
  if (home) return `${home} of ${heat.finishers} finished`;
  return `${counted(heat.puzzles.length, "puzzle")} · first ${heat.finishers > 1 ? heat.finishers : ""} to finish`;
}

function stage() {
  const { view } = feed;
  if (view?.round) return roundClock(view, view.round, feed.clock.now());
  if (!view?.heat) {
    return h("main.interval", {}, h("h1", {}, view?.event.name ?? "Connecting…"));
  }
  const { heat } = view;
  const time = heatTime(heat, feed.clock.now());
  const { label, face } = heatClock(heat, time);
  return h(
    "main.stage",
    { "data-phase": heat.phase, class: !feed.live && "stale" },
    h(
      "header",
      {},
      h("div", {}, h("h1", {}, view.event.name), h("p.soft", {}, `${heat.name} · ${goal(heat)}`)),
      heat.phase !== "ended" &&
        h(
          "p.clock",
          {},
          h("span.label", {}, heat.phase === "paused" && icon("pause"), label),
          h("b", {}, face),
        ),
    ),
    settled(heat) && !raceAfterEnd ? podium(heat) : race(heat, time),
  );
}

show(feed, () => [offline(feed, "This is not live. Reconnecting…"), stage()]);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key === "t") switchTheme();
  if (key === "r") raceAfterEnd = !raceAfterEnd;
  if (key === "f") document.documentElement.requestFullscreen();
});
