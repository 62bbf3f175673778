// The rounds console: the schedule, the hall clock, the desks and the team final.

/** @import {Desk as Director} from "../director/heat.js" */
/** @import {Console} from "../parts/console.js" */
/** @import {Round, Rounds, View} from "../wire/views.js" */

import { history } from "../director/history.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { loading, nothingYet, outOfDate } from "../parts/widgets.js";
import { Watch } from "../wire/watch.js";
import { clock } from "./clock.js";
import { desks } from "./desks.js";
import { floorFinal } from "./floor.js";

/** @typedef {Console<View> & {round: Round, directs: boolean}} Desk */

/** @type {Watch<Rounds>} */
const watched = new Watch();
/** Empty follows the round in play. */
let chosen = new URLSearchParams(location.search).get("round") ?? "";
let inPlay = "";

/** @param {Rounds} all */
function timetable({ schedule, round }) {
  const entry = (/** @type {Rounds["schedule"][0]} */ it) => {
    const onclick = () => (chosen = it.id);
    const facts = [
      it.starts,
      `${it.length_ms / 60_000} min`,
      it.teams && "teams",
      it.phase !== "ready" && it.phase,
    ];
    return h(
      "li",
      { key: it.id },
      h(
        "button",
        { onclick, "aria-current": it.id === round?.id && "true" },
        it.name,
        h("small.soft", {}, facts.filter(Boolean).join(" · ")),
      ),
    );
  };
  return h(
    "section.card.schedule",
    { "aria-label": "Schedule" },
    h("h2", {}, "Schedule"),
    h("ol", {}, schedule.map(entry)),
  );
}

/** @param {Console<View>} frame */
function page(frame) {
  const playing = frame.view.round;
  if (playing?.phase === "running" && playing.id !== inPlay) {
    // No tap may land on an earlier round that was left on show.
    [inPlay, chosen] = [playing.id, ""];
  }
  const rounds = watched.follow(`/api/rounds?round=${encodeURIComponent(chosen)}`, watched.value);
  if (!rounds) return loading(watched.trouble);
  const { round } = rounds;
  if (!round) {
    const advice = "The director adds them on the Setup page.";
    return h("main", {}, nothingYet("No rounds", advice));
  }
  /** @type {Desk} */
  const desk = {
    ...frame,
    round: playing?.id === round.id ? { ...round, ...playing } : round,
    directs: frame.me.role === "director",
  };
  const floor = round.phase === "ended" && round.floor && floorFinal(desk, round.floor);
  return h(
    "main.rounds",
    {},
    h("div", {}, outOfDate(frame.live, watched.trouble), clock(desk), floor, desks(desk)),
    h("div", {}, timetable(rounds), desk.directs && history(/** @type {Director} */ (frame))),
  );
}

openConsole(
  {
    roles: ["director", "judge", "proctor"],
    whenOffline: "Taps are kept, with their time.",
    lasting: true,
  },
  page,
);
