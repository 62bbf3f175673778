// The director's corrections. Each is previewed, and only what was previewed is applied.

/** @import {Desk} from "../parts/console.js" */
/** @import {Detail, Item, Outcome, QueriedRound, Queries, Remedy, Wish} from "../wire/views.js" */

import { askAbout, askForTheRound } from "../marking/scoring.js";
import { field, press, undoButton } from "../parts/buttons.js";
import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { previewed } from "../parts/preview.js";
import { typeTime } from "../rounds/times.js";
import { booklet, chosen, when } from "./bench.js";

const WORDING = {
  path: "/api/corrections",
  yes: "Apply",
  reason: "The reason, which captains will read",
};
let working = false;

/** @param {Desk} desk @param {string} title @param {Wish} wish */
async function correct(desk, title, wish) {
  working = true;
  await previewed(desk.outbox, wish, { ...WORDING, title });
  working = false;
}

/** @param {Desk} desk @param {QueriedRound} round @param {Item} [item] */
export function remedies(desk, round, item) {
  if (!item) {
    const whose = { entrant: chosen.entrant, name: booklet.value?.name ?? "" };
    const worth = booklet.value?.items.reduce((sum, it) => sum + it.worth, 0) ?? 0;
    const whole = { ...whose, round: round.id, worth, typed: booklet.value?.typed ?? null };
    return h(
      "div.row",
      {},
      press("Correct the time", () => typeTime(desk.outbox, round.id, whose)),
      press("Type a total", () => askForTheRound(desk.outbox, whole, (it) => desk.outbox.send(it))),
    );
  }
  /** @param {string} name @param {Remedy} remedy @param {Partial<Wish>} fields */
  const tool = (name, remedy, fields = {}) => {
    const wish = { round: round.id, item: item.item, remedy, ...fields };
    return press(name, () => correct(desk, `${name}: ${item.title}`, wish), { disabled: working });
  };
  const { entrant } = chosen;
  /** @param {Outcome} mark @param {Detail} detail @param {string} reason */
  const rejudge = (mark, detail, reason) => {
    const on = { round: round.id, item: item.item, marks: { [entrant]: mark } };
    return desk.outbox.send({ kind: "correct_puzzle", ...on, remedy: "rejudge", detail, reason });
  };
  const more = field(WORDING.reason, "reason", { required: true, maxlength: 1000 });
  const score = () =>
    askAbout(desk.outbox, { ...item, more, minor: round.minor && "minor" }, (mark, detail, form) =>
      rejudge(mark, detail, String(form.get("reason"))),
    );
  const toggleBlank = () =>
    askUntilTaken(desk.outbox, { title: item.title, yes: "Rejudge" }, [more], (form) =>
      rejudge("wrong", { blank: !item.blank }, String(form.get("reason"))),
    );
  /** @type {Outcome[]} */
  const marks = round.minor ? ["right", "wrong", "minor"] : ["right", "wrong"];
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
        booklet.value?.blanks &&
          press(`Rejudge as ${item.blank ? "answered" : "blank"}`, toggleBlank),
        press(item.parts ? `Count the ${item.parts.of}` : "Type a score", score),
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

/** @param {Desk} desk @param {Queries["corrections"]} made */
export function correctionList(desk, made) {
  if (!made.length) return null;
  const entry = (/** @type {Queries["corrections"][0]} */ each) => {
    const name = `Undo correction ${each.number}`;
    return h(
      "li",
      { key: each.number },
      h("b", {}, `${each.number}. ${each.about}`),
      h("p", {}, each.text, h("span.soft", {}, ` · ${each.by}, ${when(each.at)}`)),
      desk.me.role === "director" &&
        undoButton(desk, each.undo, { title: name, "aria-label": name }),
    );
  };
  return h(
    "section.card",
    { "aria-label": "Corrections" },
    h("h2", {}, "Corrections"),
    h("ol.steps", {}, made.map(entry)),
  );
}
