// A captain's or a competitor's page: their returned booklets, and their queries.

/** @import {Desk} from "../parts/console.js" */
/** @import {QueriedRound, Queries} from "../wire/views.js" */

import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { loading, nothingYet } from "../parts/widgets.js";
import { booklet, chosen, open, overview } from "../queries/bench.js";
import { bookletCard, stale, timeForQueries } from "../queries/booklet.js";
import { queryList } from "../queries/threads.js";

const ALONE = location.pathname === "/competitor";

/** @param {Desk} desk @param {Queries} all @param {QueriedRound} round */
function returned(desk, all, round) {
  const entrants = all.entrants.filter(
    (each) => each.is_team === round.teams && !round.cut.includes(each.number),
  );
  return h(
    "section.card",
    { key: round.id, "aria-label": round.name },
    h("h2", {}, round.name),
    h("p.soft", {}, timeForQueries(round, desk.now())),
    !ALONE && h("p", {}, "Open a booklet to see its marks, or to query one."),
    h(
      "div.row",
      {},
      entrants.map(({ number, name }) =>
        h("button", { onclick: () => open(round.id, number) }, ALONE ? "See your marks" : name),
      ),
    ),
  );
}

openConsole(
  {
    roles: [ALONE ? "competitor" : "captain"],
    whenOffline: "Queries are sent when it is back.",
    lasting: true,
    still: true,
  },
  (/** @type {Desk} */ desk) => {
    overview.follow("/api/queries");
    const all = overview.value;
    if (!all) return loading(overview.trouble);
    const content = chosen.entrant
      ? [
          h(
            "button",
            { onclick: () => open("", 0) },
            ALONE ? "All your rounds" : "Back to the team",
          ),
          bookletCard(desk, all),
        ]
      : [
          all.queries.length > 0 && queryList(all.queries),
          ...[...all.rounds].reverse().map((round) => returned(desk, all, round)),
          !all.rounds.length &&
            nothingYet("No booklets yet", "A round appears here when its booklets go back."),
        ];
    // The public feed, which a competitor follows, does not tell of their booklets.
    const again = () => [overview, booklet].forEach((it) => it.refresh());
    const check = ALONE && h("button.quiet", { onclick: again }, "Check for news");
    return [stale(desk), h("main.stack.captain", {}, content, check)];
  },
);
