// One booklet's score, traced to its scans and decisions.

/** @import {Desk} from "../parts/console.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {Icon} from "../parts/icons.js" */
/** @import {Booklet, Command, Item, QueriedRound, Queries} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { badge, nothingYet, outOfDate } from "../parts/widgets.js";
import { elapsed, sentence } from "../parts/words.js";
import { keepOnly, picture } from "../wire/pictures.js";
import { booklet, chosen, open, overview, say, when } from "./bench.js";
import { isChosen, thread } from "./threads.js";

/** @param {Item} item @returns {{tone: string, sign: Icon, words: string}} */
function outcome({ mark, ruling, earned, blank }) {
  if (ruling === "void") return { tone: "plain", sign: "dash", words: "Void: 0" };
  if (ruling) return { tone: "right", sign: "tick", words: `Credited: ${earned}` };
  if (mark === "right") return { tone: "right", sign: "tick", words: `Right: ${earned}` };
  if (mark === "minor")
    return { tone: "judging", sign: "cross", words: `Minor mistake: ${earned}` };
  if (blank) return { tone: "plain", sign: "dash", words: "Blank: 0" };
  if (mark && Number(earned)) return { tone: "judging", sign: "dash", words: `In part: ${earned}` };
  if (mark) return { tone: "wrong", sign: "cross", words: `Wrong: ${earned}` };
  return { tone: "plain", sign: "dash", words: "Not marked" };
}

/** @param {QueriedRound} round @param {number} now */
export function timeForQueries({ finalised, returned, closes_at }, now) {
  if (!returned) return finalised ? "Finalised, not yet returned" : "Still being marked";
  if (closes_at === null) return "Returned; queries are open";
  return `Queries ${now > closes_at ? "closed" : "close"} ${when(closes_at)}`;
}

/** @param {Desk} desk */
export function stale({ live }) {
  return outOfDate(live, overview.trouble || (booklet.value && booklet.trouble));
}

/** @param {string} caption @param {string} path */
function plate(caption, path) {
  const { url, trouble } = picture(path);
  return h(
    "figure",
    { key: path },
    h(
      "figcaption.soft",
      {},
      caption,
      " ",
      url && h("a", { href: url, target: "_blank" }, "Enlarge"),
    ),
    url ? h("img", { src: url, alt: caption }) : h("p", {}, sentence(trouble ?? "loading")),
  );
}

/** @param {Item} item */
function evidence(item) {
  const { title, scans, reading, solution } = item;
  keepOnly([solution, reading, ...scans.flatMap((scan) => [scan.picture, scan.puzzle])]);
  const page = (/** @type {Item["scans"][0]} */ { picture: path, at, caption }) =>
    path && plate(`${caption}, ${when(at)}`, path);
  const found = scans.filter((scan) => scan.puzzle && scan.picture);
  return [
    h("h3", {}, title, " ", badge(outcome(item))),
    !scans.length && h("p.soft", {}, "There is no scan of this puzzle. Look at the paper."),
    h(
      "div.originals",
      {},
      scans.map((scan) => page({ ...scan, picture: scan.puzzle ?? scan.picture })),
      reading && plate("What the scanner read", reading),
      solution && plate("The solution", solution),
    ),
    found.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "The whole page"),
        h(
          "div.originals.whole",
          {},
          found.map((scan) => page({ ...scan, caption: "The page" })),
        ),
      ),
  ];
}

/** @param {Item["steps"]} steps */
function decisions(steps) {
  const lines = steps.map(({ text, by, at }) =>
    h("li", {}, text, h("span.soft", {}, ` · ${by}, ${when(at)}`)),
  );
  return h("ol.steps", { "aria-label": "Decisions" }, lines);
}

/** @param {Booklet} shown */
function sum({ score, finished_ms, notes }) {
  const parts = [`${score.points} for puzzles`, `${score.bonus} bonus`];
  if (score.floor_bonus !== "0") parts.push(`${score.floor_bonus} from the team final`);
  const finish = finished_ms === null ? "No finish time" : `Finished at ${elapsed(finished_ms)}`;
  const detail = [parts.join(" + "), finish, ...notes].join(". ");
  return h("p", {}, h("b", {}, `${score.total} points`), `: ${detail}.`);
}

/**
 * @param {Desk} desk @param {Queries} all
 * @param {(round: QueriedRound, item?: Item) => Child} tools What the director may correct.
 */
export function bookletCard(desk, all, tools = () => null) {
  const shown = booklet.value;
  const round = all.rounds.find((each) => each.id === shown?.round);
  if (!shown || !round) {
    if (booklet.trouble) return nothingYet("No booklet", sentence(booklet.trouble));
    if (chosen.entrant) return nothingYet("Loading…", "");
    return nothingYet("No booklet is open", "Choose a query, or trace a score.");
  }
  const item = shown.items[chosen.item - 1];
  const late = round.closes_at !== null && desk.now() > round.closes_at;
  const about = { round: round.id, entrant: shown.entrant, item: item?.item };
  /** @type {(text: string) => Command} */
  const raise = (text) => ({ kind: "raise_query", ...about, text });
  const wording = item ? "Query this puzzle" : "Query the time or total";
  /** @param {number} number @param {Child[]} content */
  const line = (number, ...content) =>
    h(
      "li",
      {},
      h(
        "button.entry",
        {
          "aria-current": chosen.item === number && "true",
          onclick: () => open(round.id, shown.entrant, number),
        },
        content,
      ),
    );
  return h(
    "section.card",
    { "aria-label": "Booklet" },
    h("h2", {}, h("bdi", {}, shown.name), ` · ${round.name}`),
    sum(shown),
    h(
      "div.trace",
      { class: item && "at-work" },
      h("button.back", { onclick: () => open(round.id, shown.entrant) }, "All its puzzles"),
      h(
        "ol.entries",
        { "aria-label": "Puzzles" },
        line(0, "The whole booklet"),
        shown.items.map((each) =>
          line(each.item, `${each.item}. ${each.title}`, badge(outcome(each))),
        ),
      ),
      h(
        "div.stack",
        {},
        item ? evidence(item) : h("p.soft", {}, "Choose a puzzle to see its scans and decisions."),
        all.queries.filter(isChosen).map((query) => thread(desk, query, all.may_query)),
        decisions((item ?? shown).steps),
        !all.may_query && h("p.soft", {}, "Queries go through your captain."),
        round.returned &&
          all.may_query &&
          h(
            "div.row",
            {},
            h(
              "button",
              {
                disabled: late && desk.me.role !== "director",
                onclick: () => say(desk, raise, wording, "Raise the query", "What is wrong?"),
              },
              wording,
            ),
            h("span.soft", {}, timeForQueries(round, desk.now())),
          ),
        tools(round, item),
      ),
    ),
  );
}
