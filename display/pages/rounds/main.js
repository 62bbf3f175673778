// The rounds console: the schedule, the hall clock, the desks and the team final.

/** @import {Console} from "../parts/console.js" */
/** @import {View} from "../wire/views.js" */
/** @import {Desk, Rounds} from "./shapes.js" */

import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { loading, nothingYet } from "../parts/widgets.js";
import { requestJson } from "../wire/access.js";
import { clock } from "./clock.js";
import { desks } from "./desks.js";
import { floorFinal } from "./floor.js";

const REFRESH_MS = 2000;

/** @type {Rounds | null} */
let rounds = null;
/** Empty follows the round in play. */
let chosen = new URLSearchParams(location.search).get("round") ?? "";
let inPlay = "";
let asked = 0;
let shown = 0;
let askedAt = -Infinity;

async function refresh() {
  const turn = ++asked;
  askedAt = performance.now();
  // The frame tells of a lost connection, and the next turn tries again.
  const answer = await requestJson(`/api/rounds?round=${encodeURIComponent(chosen)}`).catch(
    () => null,
  );
  if (answer && turn > shown) [rounds, shown] = [answer, turn];
}

/** @param {Rounds} all */
function timetable({ schedule, round }) {
  const entry = (/** @type {Rounds["schedule"][0]} */ it) => {
    const onclick = () => {
      chosen = it.id;
      refresh();
    };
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
    [inPlay, chosen, askedAt] = [playing.id, "", -Infinity];
  }
  if (!document.hidden && performance.now() - askedAt > REFRESH_MS) refresh();
  if (!rounds) return loading("");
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
    send: (command) => frame.outbox.send({ round: round.id, ...command }).then(refresh),
  };
  const floor = round.phase === "ended" && round.floor && floorFinal(desk, round.floor);
  return h("main.rounds", {}, h("div", {}, clock(desk), floor, desks(desk)), timetable(rounds));
}

openConsole(
  {
    roles: ["director", "judge", "proctor"],
    whenOffline: "Taps are kept, with their time.",
    lasting: true,
  },
  page,
);
