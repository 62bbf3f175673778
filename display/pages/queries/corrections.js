// The director's corrections. Each is previewed, and only what was previewed is applied.

/** @import {Desk, Item, Overview, Preview, Round} from "./shapes.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { notice } from "../parts/widgets.js";
import { counted } from "../parts/words.js";
import { causeOf, requestJson } from "../wire/access.js";
import { chosen, refresh, textField, when } from "./bench.js";

const PATIENCE_MS = 300_000;
let working = false;

/** @param {(string | number | null)[]} pair */
const change = ([before, after]) =>
  before === after ? String(before ?? "–") : h("b", {}, `${before ?? "–"} → ${after ?? "–"}`);

/** @param {Preview} preview */
function consequences({ marks, moves, unsure, warnings }) {
  const cells = (/** @type {Preview["moves"][0]} */ move) =>
    [move.total, move.rank, move.official].map((pair) => h("td", {}, change(pair)));
  return [
    ...warnings.map((warning) => notice("judging", "alert", warning)),
    marks.length > 0 &&
      h(
        "details",
        { open: marks.length < 4 },
        h("summary", {}, `${counted(marks.length, "mark")} to change`),
        marks.map((mark) => h("p", {}, `${mark.name}: `, change([mark.before, mark.after]))),
      ),
    unsure.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `${counted(unsure.length, "sheet")} left as marked, to check by eye`),
        h("p", {}, unsure.join(", ")),
      ),
    moves.length
      ? h(
          "div.moves",
          { tabindex: 0, role: "group", "aria-label": "Who would move" },
          h(
            "table",
            {},
            h(
              "tr",
              {},
              ["Who", "Points", "Rank", "Official"].map((name) => h("th", {}, name)),
            ),
            moves.map((move) => h("tr", {}, h("td", {}, move.name), cells(move))),
          ),
        )
      : h("p", {}, "Nobody's points or rank would change."),
  ];
}

/** @param {Desk} desk @param {string} title @param {object} wish @param {boolean} needsReason */
async function correct(desk, title, wish, needsReason = true) {
  const post = (/** @type {string} */ path, /** @type {object} */ json) =>
    requestJson(path, { json, patience: PATIENCE_MS });
  working = true;
  desk.outbox.refusal = "";
  try {
    /** @type {Preview} */
    const preview = await post("/api/corrections/preview", wish);
    const form = await ask(
      { title, yes: "Apply" },
      ...consequences(preview),
      needsReason && textField("The reason, which captains will read"),
    );
    const reason = form?.get("text") ?? undefined;
    if (form) await post("/api/corrections", { ...wish, seal: preview.seal, reason });
  } catch (error) {
    desk.outbox.refusal = causeOf(error);
  }
  await refresh();
  working = false;
}

/** @param {Desk} desk @param {Round} round @param {Item} item */
export function remedies(desk, round, item) {
  /** @param {string} name @param {string} remedy @param {object} fields */
  const tool = (name, remedy, fields = {}) => {
    const wish = { round: round.id, item: item.item, remedy, ...fields };
    const onclick = () => correct(desk, `${name}: ${item.title}`, wish);
    return h("button", { key: name, disabled: working, onclick }, name);
  };
  const { entrant } = chosen;
  const marks = ["right", "wrong", ...(round.minor ? ["minor"] : [])];
  return h(
    "section.stack",
    { "aria-label": "Correct" },
    h("h3", {}, "Correct, after a preview"),
    round.finalised &&
      h(
        "div.row",
        {},
        h("span.soft", {}, "This sheet"),
        marks
          .filter((mark) => mark !== item.mark)
          .map((mark) => tool(`Rejudge as ${mark}`, "rejudge", { entrant, mark })),
      ),
    h(
      "div.row",
      {},
      h("span.soft", {}, "Everyone"),
      round.finalised && item.reading && tool("Accept this answer", "answer", { entrant }),
      round.finalised && tool("Rejudge the readings", "readings"),
      item.ruling !== "void" && tool("Void", "void"),
      item.ruling !== "credited" && tool("Credit", "credit"),
    ),
  );
}

/** @param {Desk} desk @param {Overview["corrections"]} made */
export function correctionList(desk, made) {
  if (!made.length) return null;
  const entry = (/** @type {Overview["corrections"][0]} */ each) => {
    const name = `Undo correction ${each.number}`;
    const onclick = () => correct(desk, name, { undo: each.number }, false);
    return h(
      "li",
      { key: each.number },
      h("b", {}, `${each.number}. ${each.about}`),
      h("p", {}, each.text, h("span.soft", {}, ` · ${each.by}, ${when(each.at)}`)),
      !each.undone &&
        desk.me.role === "director" &&
        h("button", { "aria-label": name, disabled: working, onclick }, "Undo"),
    );
  };
  return h(
    "section.card",
    { "aria-label": "Corrections" },
    h("h2", {}, "Corrections"),
    h("ol.steps", {}, made.map(entry)),
  );
}
