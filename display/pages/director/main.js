// The director's desk: what waits for a decision, the heat, what has happened, and the devices.

/** @import {Desk} from "./heat.js" */

import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { heatsOf } from "../parts/race.js";
import { outOfDate } from "../parts/widgets.js";
import { countdown } from "../parts/words.js";
import { token } from "../wire/access.js";
import { devices } from "./devices.js";
import { controls, lanes } from "./heat.js";
import { history } from "./history.js";
import { allControls, eachMatch, together } from "./matches.js";
import { readiness, startButton, survey } from "./readiness.js";
import { earlierHeats } from "./rulings.js";
import { screens } from "./screens.js";
import { spares } from "./spares.js";
import { waiting } from "./waiting.js";

/** @param {Desk} desk */
function roundInPlay({ view: { round }, now }) {
  if (!round?.ends_at || round.phase === "ended") return null;
  const left = countdown(round.ends_at - (round.paused_at ?? now()));
  return h(
    "section.card",
    { key: "round", "aria-label": "The round" },
    h(
      "div.row.spread",
      {},
      h("h2", {}, h("bdi", {}, round.name), ` is ${round.phase}, with ${left} left`),
      h("a.button", { href: `/rounds#${token}` }, "Clock and desks"),
    ),
  );
}

function unprepared() {
  return h(
    "section.empty",
    {},
    h("h2", {}, "Nothing to run yet"),
    h("p.soft", {}, "Add people, rounds, heats and puzzles, and print them."),
    h("a.button", { href: `/setup#${token}` }, "Set up the event"),
  );
}

/** @param {Desk} desk */
function director(desk) {
  const { heat, round, side_by_side: several } = desk.view;
  const each = survey.follow("/api/director")?.starts ?? [];
  const starts = several ? together(each, several.name) : each;
  const playing = heat && (several ? eachMatch(desk, several) : lanes(desk, heat));
  // In a race what waits stands beside the lanes, so that no notice moves a Hand button under a finger.
  const racing = heatsOf(desk.view).some((it) => it.phase !== "ready");
  const busy = [heat?.phase, round?.phase].some((it) => it === "running" || it === "paused");
  const links = h(
    "nav.row",
    {},
    h("a.button", { href: "/screen", target: "_blank" }, "Stage screen"),
    spares(desk),
  );
  return h(
    "main.director",
    {},
    h(
      "div",
      {},
      outOfDate(desk.live, survey.trouble),
      roundInPlay(desk),
      several
        ? allControls(desk, several)
        : heat
          ? controls(desk, heat)
          : !("round" in desk.view) && unprepared(),
      !racing && waiting(desk, busy),
      racing && playing,
      starts.map((start) =>
        start.kind === "heat"
          ? readiness(start, null)
          : !busy && readiness(start, startButton(desk, start, "Start the round", "main")),
      ),
      !racing && playing,
      earlierHeats(desk),
      screens(desk),
    ),
    h("div", {}, racing && waiting(desk, busy), links, devices(desk), history(desk)),
  );
}

openConsole({ roles: ["director"], whenOffline: "This is not live. Reconnecting…" }, director);
