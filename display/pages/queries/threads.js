// Queries: the list, and one query with all that was said about it.

/** @import {Desk} from "../parts/console.js" */
/** @import {Icon} from "../parts/icons.js" */
/** @import {Command, Query} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { badge } from "../parts/widgets.js";
import { chosen, open, say, when } from "./bench.js";

/** @type {Record<Query["stage"], {tone: string, sign: Icon, words: string}>} */
const STAGES = {
  raised: { tone: "judging", sign: "clock", words: "Raised" },
  supported: { tone: "judging", sign: "clock", words: "Judge agrees; for the director" },
  appealed: { tone: "judging", sign: "clock", words: "Appealed to the director" },
  rejected: { tone: "wrong", sign: "cross", words: "Rejected by a judge" },
  upheld: { tone: "right", sign: "lock", words: "Upheld, final" },
  dismissed: { tone: "wrong", sign: "lock", words: "Dismissed, final" },
  reopened: { tone: "judging", sign: "clock", words: "Open again: its correction was undone" },
  withdrawn: { tone: "plain", sign: "dash", words: "Withdrawn" },
};

/** @type {STAGES["upheld"]} */
const NO_LONGER = { tone: "plain", sign: "dash", words: "Upheld at the time" };

/** @param {Query} query */
export const isChosen = ({ round, entrant, item }) =>
  round === chosen.round && entrant === chosen.entrant && (item ?? 0) === chosen.item;

/** @param {Query[]} queries */
export function queryList(queries) {
  const entry = (/** @type {Query} */ query) =>
    h(
      "li",
      { key: query.number },
      h(
        "button.entry",
        {
          "aria-current": isChosen(query) && "true",
          onclick: () => open(query.round, query.entrant, query.item),
        },
        h("bdi", {}, `${query.number}. ${query.about}`),
        badge(STAGES[query.stage]),
      ),
    );
  return h(
    "section.card",
    { "aria-label": "Queries" },
    h("h2", {}, `Queries: ${queries.filter((query) => query.open).length} open`),
    h("ol.entries", {}, queries.map(entry)),
  );
}

/** @param {Desk} desk @param {Query} query */
function actions(desk, { number: query, stage, open: isOpen }) {
  const { role } = desk.me;
  /** @param {string} name @param {string} label @param {(text: string) => Command} command */
  const action = (name, label, command) =>
    h("button", { key: name, onclick: () => say(desk, command, name, "Send", label) }, name);
  /** @param {string} name @param {boolean} agree */
  const answer = (name, agree) =>
    action(name, "Your answer to the query", (text) => ({
      kind: "answer_query",
      query,
      agree,
      text,
    }));
  /** @param {string} name @param {boolean} uphold */
  const decide = (name, uphold) =>
    action(name, "Your decision. It is final.", (text) => ({
      kind: "decide_query",
      query,
      uphold,
      text,
    }));
  return [
    ...(role === "judge" && stage === "raised"
      ? [answer("Agree", true), answer("Reject", false)]
      : []),
    ...(role === "director" && (isOpen || stage === "rejected")
      ? [decide("Uphold", true), decide("Dismiss", false)]
      : []),
    role !== "director" &&
      stage === "rejected" &&
      action("Appeal", "Why should the director look at it?", (text) => ({
        kind: "appeal_query",
        query,
        text,
      })),
    ["captain", "competitor"].includes(role) &&
      isOpen &&
      h(
        "button",
        { onclick: () => desk.outbox.send({ kind: "withdraw_query", query }) },
        "Withdraw",
      ),
  ];
}

/** @param {Desk} desk @param {Query} query @param {boolean} mayAct */
export function thread(desk, query, mayAct) {
  return h(
    "section.thread",
    { key: query.number, "aria-label": `Query ${query.number}` },
    h("h3", {}, `Query ${query.number}`),
    h(
      "ol.steps",
      {},
      query.steps.map(({ stage, by, at, text }, n) =>
        h(
          "li",
          {},
          badge(
            stage === "upheld" && (query.open || n < query.steps.length - 1)
              ? NO_LONGER
              : STAGES[stage],
          ),
          h("span.soft", {}, ` ${by}, ${when(at)}`),
          h("p", {}, text),
        ),
      ),
    ),
    query.stage === "reopened" && h("p", {}, badge(STAGES.reopened)),
    mayAct && h("div.row", {}, actions(desk, query)),
  );
}
