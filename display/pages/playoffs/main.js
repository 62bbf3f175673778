// The play-off: who qualifies, the draw and how it would change, the heats and the final ranking.

/** @import {Desk} from "../director/heat.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {Finalist, Lineup, NoPlayoff, Playoff, Qualifier} from "../wire/views.js" */

import { field, order, undoButton } from "../parts/buttons.js";
import { openConsole } from "../parts/console.js";
import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { loading, notice, nothingYet, outOfDate } from "../parts/widgets.js";
import { token } from "../wire/access.js";
import { Watch } from "../wire/watch.js";

const PHASES = { ready: "", running: "is running", paused: "is paused", ended: "has ended" };

/** @type {Watch<Playoff | NoPlayoff>} */
const watched = new Watch();

/** @param {string[]} lines */
function points(lines) {
  const items = lines.map((line) => h("li", {}, line));
  return lines.length > 0 && h("ul.changes", {}, items);
}

/** @param {string[]} headings @param {Child[][]} rows */
function table(headings, rows) {
  const head = headings.map((words) => h("th", { scope: "col" }, words));
  const cell = (/** @type {Child} */ content) => h("td", {}, content);
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** @param {Desk} desk @param {Playoff} all */
async function draw(desk, { changes, warnings }) {
  const yes = warnings.length ? "Draw anyway" : "Draw";
  const effect = h("p", {}, "The sheets of its heats can then be printed.");
  if (await ask({ title: "Draw the play-off?", yes }, points([...changes, ...warnings]), effect)) {
    desk.outbox.send({ kind: "draw_playoff", despite_warnings: warnings.length > 0 });
  }
}

/** @param {Desk} desk @param {Finalist[]} level */
async function breakTie(desk, level) {
  const range = { type: "number", min: 1, max: level.length, required: true };
  const fields = level.map(({ competitor, name }) => field(name, String(competitor), range));
  const content = [...fields];
  await askUntilTaken(
    desk.outbox,
    { title: "Number them, 1 for the best", yes: "Record" },
    content,
    (form) => {
      const place = (/** @type {number} */ who) => Number(form.get(String(who)));
      const ranked = level.map((each) => each.competitor).sort((a, b) => place(a) - place(b));
      if (new Set(ranked.map(place)).size < ranked.length) {
        desk.outbox.refusal = "give each of them a different number";
        return false;
      }
      return desk.outbox.send({ kind: "break_seeding_tie", order: ranked });
    },
  );
}

/** @param {Desk} desk @param {Playoff} all */
function theDraw(desk, all) {
  let state = all.drawn ? "is drawn" : "is not drawn yet";
  if (all.begun) state = all.ranking.length ? "is decided" : "has started";
  const advice = all.begun
    ? "The draw stands, since a heat has started."
    : "Draw again, then print the heats that change.";
  return h(
    "section.card.whole",
    { "aria-label": "The draw" },
    h(
      "div.row.spread",
      {},
      h("h2", {}, `The play-off ${state}`),
      !all.begun &&
        (!all.drawn || all.outdated) &&
        h(
          "button.main",
          { disabled: !desk.live || !all.drawable, onclick: () => draw(desk, all) },
          all.drawn ? "Draw again" : "Draw the play-off",
        ),
    ),
    outOfDate(desk.live, watched.trouble),
    all.outdated && notice("wrong", "alert", `Qualifying has changed since the draw. ${advice}`),
    points(all.changes),
    all.ties.map((level) => {
      const names = level.slice(0, 6).map((each) => each.name);
      if (level.length > 6) names.push(`${level.length - 6} more`);
      const button = h("button", { onclick: () => breakTie(desk, level) }, "Put them in order");
      return notice("wrong", "alert", `Tied: ${names.join(", ")}.`, button);
    }),
    all.warnings.map((words) => notice("judging", "alert", words)),
  );
}

/** @param {Desk} desk @param {Playoff} all @param {Qualifier} row */
function presence(desk, all, { competitor, name, withdrawn, undo }) {
  if (competitor === null) return "Not on the roster";
  if (all.begun) return withdrawn && "Withdrawn";
  const label = withdrawn ? "Reinstate" : "Withdraw";
  const options = { look: "quiet", title: `${label} ${name}?`, "aria-label": `${label} ${name}` };
  if (withdrawn) return undoButton(desk, undo, { label, ...options });
  return order(desk, label, { kind: "withdraw_qualifier", competitor }, options);
}

/** @param {Desk} desk @param {Playoff} all */
function qualifying(desk, all) {
  const rows = all.table.map((row) => [
    row.rank,
    h(
      "div",
      {},
      h("bdi", {}, row.name),
      row.working && h("p.soft", {}, h("small", {}, row.working)),
    ),
    row.points,
    row.withdrawn ? "Out" : row.seed,
    presence(desk, all, row),
  ]);
  return h(
    "section.card.qualifying",
    { key: "qualifying", "aria-label": "Qualifying" },
    h("h2", {}, "Qualifying"),
    h("p.soft", {}, "Official competitors only."),
    table(["Rank", "Name", "Points", "Seed", "Presence"], rows),
  );
}

/** One heat, or the matches that are played side by side. @param {Desk} desk @param {Lineup[]} heats @param {boolean} drawn */
function lineup(desk, heats, drawn) {
  const several = heats.length > 1;
  const name = several ? heats[0].turn : heats[0].name;
  const { id, phase, opened, puzzles } = heats.find((it) => it.phase !== "ended") ?? heats[0];
  const open = order(
    desk,
    "Open the puzzles",
    { kind: "open_puzzles", heat: id },
    {
      title: `Open the puzzles of ${name}?`,
      detail: "The judges will see the solutions. This cannot be undone.",
    },
  );
  const known = heats.some((it) => it.complete);
  const next = phase === "ready" && known;
  const match = (/** @type {Lineup} */ heat) => [
    several && h("h3", {}, heat.name),
    heat.upset &&
      notice("wrong", "alert", "An earlier heat's result has changed since this heat started."),
    table(
      ["Desk", "Name", "Start", "Place"],
      heat.lanes.map((it) => [it.desk, h("bdi", {}, it.name), it.start, it.place]),
    ),
    h("p.soft", {}, heat.decides),
  ];
  const summary = h("summary", {}, `${heats.length} matches, side by side`);
  const state = phase ? PHASES[phase] : drawn ? "" : "(proposed)";
  return h(
    "section.card.lineup",
    { key: heats[0].id, "aria-label": name },
    h(
      "div.row.spread",
      {},
      h("h2", {}, `${name} ${state}`),
      next && !opened && open,
      next && opened && h("a.button", { href: `/director#${token}` }, "Go to the start"),
    ),
    drawn && h("p.soft", {}, puzzles.join(", ") || "Its puzzle is still to be picked."),
    several
      ? h(
          "details",
          { open: heats.some((it) => it.upset) || (known && phase !== "ended") },
          summary,
          heats.flatMap(match),
        )
      : match(heats[0]),
    phase === "ready" &&
      h("p.soft", {}, "Print its sheets from ", h("a", { href: `/setup#${token}` }, "Setup"), "."),
  );
}

/** @param {Lineup[]} heats */
function byTurn(heats) {
  /** @type {Lineup[][]} */
  const turns = [];
  for (const heat of heats) {
    const last = turns.at(-1);
    if (heat.turn && last?.[0].turn === heat.turn) last.push(heat);
    else turns.push([heat]);
  }
  return turns;
}

/** The page has only titles, so the player may be shown it. @param {Desk} desk @param {Playoff} all */
function picking(desk, { picks, picked }) {
  const due = picks.flatMap(({ turn, name, picker, left }) => [
    h("h3", {}, h("bdi", {}, picker), ` picks the puzzle for ${name}`),
    h(
      "div.row",
      { key: turn },
      left.map(({ puzzle, title }) => {
        const options = { key: puzzle, title: `${title} for ${name}?` };
        return order(desk, title, { kind: "pick_puzzle", turn, puzzle }, options);
      }),
    ),
  ]);
  const made = picked.map(({ name, title, undo }) =>
    h(
      "div.row.spread",
      { key: name },
      h("p", {}, `${name}: `, h("b", {}, title)),
      undoButton(desk, undo, { look: "quiet", "aria-label": `Undo the pick for ${name}` }),
    ),
  );
  const props = { key: "pool", "aria-label": "The pool" };
  const any = due.length + made.length > 0;
  return any && h("section.card", props, h("h2", {}, "The pool"), due, made);
}

/** @param {Playoff} all */
function ranking(all) {
  const rows = all.ranking.map(({ place, name }) => [place, h("bdi", {}, name)]);
  return h(
    "section.card",
    { key: "ranking", "aria-label": "Final ranking" },
    h("h2", {}, "Final ranking"),
    table(["Place", "Name"], rows),
  );
}

/** @param {NoPlayoff} all */
function noDraw({ listed, empty }) {
  if (empty.length) {
    const advice = `On the Setup page, give each of its heats a puzzle: ${empty.join(", ")}.`;
    return nothingYet("The play-off cannot be drawn yet", advice);
  }
  if (!listed.length) return nothingYet("No play-off to draw", "Add one on the Setup page.");
  const advice = "Who plays, and their starts, are in Setup. Start from the Director page.";
  return nothingYet(`No draw is needed for ${listed.join(", ")}`, advice);
}

/** @param {Desk} desk */
function page(desk) {
  const all = watched.follow("/api/playoffs");
  if (!all) return loading(watched.trouble);
  if (!all.format) return h("main", {}, noDraw(all));
  const heats = byTurn(all.heats).map((own) => lineup(desk, own, all.drawn));
  return h(
    "main.playoffs",
    {},
    theDraw(desk, all),
    h("div", {}, all.ranking.length > 0 && ranking(all), picking(desk, all), qualifying(desk, all)),
    h("div", {}, heats),
  );
}

openConsole(
  { roles: ["director"], whenOffline: "This is not live. Reconnecting…", still: true },
  page,
);
