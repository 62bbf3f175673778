// The query desk: returning booklets, answering captains, and correcting marks.

/** @import {Desk} from "../parts/console.js" */
/** @import {Command, QueriedRound, Queries} from "../wire/views.js" */

import { choice, order, undoButton } from "../parts/buttons.js";
import { openConsole } from "../parts/console.js";
import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { makeLink } from "../parts/link.js";
import { loading } from "../parts/widgets.js";
import { causeOf, requestJson } from "../wire/access.js";
import { chosen, open, overview } from "./bench.js";
import { bookletCard, stale, timeForQueries } from "./booklet.js";
import { correctionList, remedies } from "./corrections.js";
import { queryList } from "./threads.js";

/** @param {Queries} all @param {QueriedRound} round */
async function trace(all, round) {
  const entrants = all.entrants.filter(
    (each) => each.is_team === round.teams && !round.cut.includes(each.number),
  );
  const options = entrants.map(({ number, name }) => [number, `${name} (${number})`]);
  const form = await ask(
    { title: round.name, yes: "Open" },
    choice("Whose booklet", "who", options),
  );
  if (form) open(round.id, Number(form.get("who")));
}

/** @param {Desk} desk @param {Queries} all */
function rounds(desk, all) {
  const entry = (/** @type {QueriedRound} */ round) => {
    /** @type {Command} */
    const giveBack = { kind: "return_booklets", round: round.id };
    const title = `Return ${round.name}?`;
    const detail =
      "Captains and competitors will see their marks, and the time for queries starts.";
    return h(
      "li",
      { key: round.id, "aria-label": round.name },
      h("b", {}, round.name),
      h("p.soft", {}, timeForQueries(round, desk.now())),
      h(
        "div.row",
        {},
        h("button", { onclick: () => trace(all, round) }, "Trace a score"),
        round.finalised &&
          !round.returned &&
          order(desk, "Return booklets", giveBack, { look: "main", title, detail }),
        desk.me.role === "director" &&
          undoButton(desk, round.undo_return, { label: "Undo return", look: "quiet" }),
      ),
    );
  };
  return h(
    "section.card",
    { "aria-label": "Rounds" },
    h("h2", {}, "Rounds that have ended"),
    h("ol.steps", {}, all.rounds.map(entry)),
    !all.rounds.length && h("p.soft", {}, "None yet."),
  );
}

/** @param {Desk} desk @param {Queries["captains"]} captains */
async function captainsLink(desk, captains) {
  const options = captains.map(({ team, name, grant }) => [
    team,
    grant ? `${name} (replaces its link)` : name,
  ]);
  const field = choice("Team", "team", options);
  const words = { title: "A link for a captain", yes: "Make the link" };
  await askUntilTaken(desk.outbox, words, [field], (form) => {
    const [{ team, name, grant }] = captains.filter((it) => it.team === Number(form.get("team")));
    const label = `Captain of ${name}`.slice(0, 200);
    return makeLink(desk.outbox, { role: "captain", label, team, replaces: grant });
  });
}

/** @param {Desk} desk @param {Queries} all */
async function competitorsLink(desk, all) {
  const people = all.entrants.filter((it) => !it.is_team);
  const options = people.map(({ number, name }) => [number, `${name} (${number})`]);
  const content = [
    choice("Competitor", "who", options),
    h(
      "p",
      {},
      "The link on their slips stops working. Slips printed from now on have the new one.",
    ),
  ];
  const words = { title: "A new link for a competitor", yes: "Make the link" };
  await askUntilTaken(desk.outbox, words, content, (form) => {
    const [{ number, name }] = people.filter((it) => it.number === Number(form.get("who")));
    return makeLink(desk.outbox, { role: "competitor", label: name, competitor: number });
  });
}

let exporting = false;

/** @param {Desk} desk */
async function exportPages(desk) {
  exporting = true;
  desk.redraw();
  const done = await requestJson("/api/returned", { method: "POST", patience: 900_000 }).catch(
    (error) => void (desk.outbox.refusal = causeOf(error)),
  );
  exporting = false;
  desk.redraw();
  if (!done) return;
  await ask(
    { title: "Each competitor has a PDF", yes: "Done", no: null },
    h("p", {}, `There are ${done.files} on the server's computer. Send each only to its owner.`),
    h("p.link", {}, done.folder),
  );
}

/** @param {Desk} desk @param {Queries} all */
function forCompetitors(desk, all) {
  const label = exporting ? "Writing the PDFs…" : "Export a PDF for each competitor";
  return [
    all.rounds.length > 0 &&
      h("button", { onclick: () => competitorsLink(desk, all) }, "Replace a competitor's link"),
    all.rounds.some((it) => it.finalised && !it.teams) &&
      h("button", { disabled: exporting, onclick: () => exportPages(desk) }, label),
  ];
}

openConsole(
  {
    roles: ["judge", "director"],
    whenOffline: "Answers are sent when it is back.",
    lasting: true,
    still: true,
  },
  (/** @type {Desk} */ desk) => {
    overview.follow("/api/queries");
    const all = overview.value;
    if (!all) return loading(overview.trouble);
    const director = desk.me.role === "director";
    return [
      stale(desk),
      h(
        "main.queries",
        { class: chosen.entrant > 0 && "at-work" },
        h("button.back", { onclick: () => open("", 0) }, "Back to the queries"),
        h(
          "div.stack",
          {},
          queryList(all.queries),
          rounds(desk, all),
          correctionList(desk, all.corrections),
          all.captains.length > 0 &&
            h("button", { onclick: () => captainsLink(desk, all.captains) }, "Link for a captain"),
          director && forCompetitors(desk, all),
        ),
        bookletCard(desk, all, (round, item) => director && remedies(desk, round, item)),
      ),
    ];
  },
);
