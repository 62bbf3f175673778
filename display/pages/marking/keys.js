// What the scans say of the keys: answers that many sheets share, and a judge's second answer.

/** @import {Console} from "../parts/console.js" */
/** @import {Sender} from "./desk.js" */
/** @import {Answer, KeyQuestion, KeyRuling, MarkedRound, Place, View} from "../wire/views.js" */

import { choice, order, press } from "../parts/buttons.js";
import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { sentence } from "../parts/words.js";
import { request } from "../wire/access.js";
import { picture } from "../wire/pictures.js";
import { itemName } from "./desk.js";

const KINDS = [
  ["number", "Numbers"],
  ["letter", "Letters"],
  ["shade", "Shading"],
  ["line", "Lines between cells' centres"],
  ["border", "Lines along cells' edges"],
  ["symbol star", "One symbol, such as a star"],
  ["symbol white black", "White and black circles"],
  ["shade, line", "Shading and lines"],
  ["shade, number", "Shading and numbers"],
];
const ADVICE = {
  against: "None of them gets a zero, and the round cannot be finalised, until you decide.",
  offered: "Check it against the puzzle. Every sheet is then marked by it.",
  confirms: "Once it is confirmed, unfinished sheets get zero with no judge.",
  trap: "Their marks stand. If it is a misprint, correct the puzzle at Queries.",
  unread: "Say what solvers write, or leave it to be marked by eye.",
};

/** @param {MarkedRound} round */
export function picturesOf({ keys }) {
  return keys.flatMap((it) => [it.answer, it.key, ...it.scans]).filter((it) => it !== null);
}

/** @param {string} caption @param {string | null} path */
function plate(caption, path) {
  if (!path) return null;
  const { url, trouble } = picture(path);
  return h(
    "figure",
    { key: path },
    h("figcaption", {}, caption),
    url ? h("img", { src: url, alt: caption }) : h("p.soft", {}, sentence(trouble ?? "loading")),
  );
}

/** @param {Console<View>} desk @param {MarkedRound} round @param {KeyQuestion} question */
function answers(desk, round, { case: kind, puzzle, digest, agreement }) {
  const on = { round: round.id, puzzle, digest };
  /** @type {(label: string, ruling: KeyRuling, look?: string) => ReturnType<typeof order>} */
  const rule = (label, ruling, look) =>
    order(desk, label, { kind: "rule_on_agreement", ...on, agreement, ruling }, { look });
  const words = { title: "What do solvers write?", yes: "Read the sheets again" };
  const name = press("Say what solvers write", () =>
    askUntilTaken(desk.outbox, words, [choice("An answer is made of", "marks", KINDS)], (form) =>
      desk.outbox.send({ kind: "name_marks", ...on, marks: String(form.get("marks")) }),
    ),
  );
  return {
    against: [
      rule("Replace the key", "replace"),
      rule("Add as a second answer", "add"),
      rule("The key is right", "uphold"),
    ],
    offered: [rule("Accept as the key", "replace", "main"), rule("It is wrong", "uphold"), name],
    confirms: order(desk, "Confirm the key", { kind: "confirm_key", puzzle, digest }),
    trap: rule("Noted", "uphold"),
    unread: name,
  }[kind];
}

/** @param {Console<View>} desk @param {MarkedRound} round */
export function keyQuestions(desk, round) {
  return round.keys.map((it) =>
    h(
      "section.agreement",
      { key: `${it.puzzle}/${it.agreement}`, "aria-label": `The key of puzzle ${it.item}` },
      h("h2", {}, itemName(round, it.item)),
      h("p", {}, h("b", {}, sentence(it.text.replace(/^.*?: /, ""))), " ", ADVICE[it.case]),
      h(
        "div.exhibits",
        {},
        plate(it.key ? "Their answer, with differences framed" : "Their answer", it.answer),
        plate(it.case === "trap" ? "The solution" : "The key", it.key),
        it.scans.map((path, index) => plate(`Sheet ${index + 1}`, path)),
      ),
      h("div.row", {}, answers(desk, round, it)),
    ),
  );
}

/** @param {MarkedRound} round @param {Place} place @param {Answer} answer @param {Sender} sender */
export function secondAnswer(round, { item }, { second }, { send }) {
  if (!second) return null;
  const { answer, digest, reading, scan } = second;
  const add = async () => {
    const blobs = await Promise.all([reading, scan].map((it) => request(it).catch(() => null)));
    const urls = blobs.map((it) => (it ? URL.createObjectURL(it) : ""));
    const figure = (/** @type {string} */ alt, /** @type {number} */ index) =>
      h("figure", {}, h("figcaption", {}, alt), h("img", { src: urls[index], alt }));
    const agreed = await ask(
      { title: "Add this answer to the key?", yes: "Add it" },
      h("p", {}, "Check every mark against the rules. Each sheet with this answer will be right."),
      h("div.exhibits", {}, ["What will be added", "The sheet"].map(figure)),
    );
    urls.forEach((it) => URL.revokeObjectURL(it));
    const { puzzle } = round.items[item - 1];
    if (agreed) await send({ kind: "add_answer", round: round.id, puzzle, digest, answer });
  };
  return press("It is a second answer", add);
}
