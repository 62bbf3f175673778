// The proctors' cards, typed in after a heat went on by stopwatch.

/** @import {Command, Heat, Lane, LaneCard} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { confirm, previewOf } from "../parts/preview.js";
import { notice } from "../parts/widgets.js";
import { causeOf, token } from "../wire/access.js";
import { recall, remember } from "../wire/storage.js";

const LINE = /^(?:(\d\d?):(?=[0-5]\d:))?(\d{1,3}):([0-5]\d(?:[.,]\d{1,3})?)(?![\d.:])[\s,;]*(.*)$/;
/** @type {Map<string, boolean | null>} */
const VERDICTS = new Map([["?", null]]);
for (const word of ["right", "r", "correct", "✓"]) VERDICTS.set(word, true);
for (const word of ["wrong", "w", "incorrect", "✗"]) VERDICTS.set(word, false);

/** @param {LaneCard["hands"][number]} hand */
function written({ hand_ms: ms, correct }) {
  const seconds = (ms % 60_000) / 1000;
  const verdict = correct === null ? "?" : correct ? "right" : "wrong";
  return `${Math.floor(ms / 60_000)}:${seconds < 10 ? "0" : ""}${seconds} ${verdict}\n`;
}

/** @param {Lane} lane @param {string} text @returns {Pick<LaneCard, "competitor" | "hands">} */
function read(lane, text) {
  const lines = text.split("\n").map((line) => line.normalize("NFKC").trim());
  const hands = lines.filter(Boolean).map((line) => {
    const [, hours = "0", minutes, seconds, word] = LINE.exec(line) ?? [];
    const correct = VERDICTS.get(word?.toLowerCase());
    if (correct === undefined) {
      throw new SyntaxError(
        `Desk ${lane.desk}: write “${line}” like “12:05 right” or “12:05 wrong”.`,
      );
    }
    const whole = (Number(hours) * 60 + Number(minutes)) * 60_000;
    return { hand_ms: whole + Math.round(Number(seconds.replace(",", ".")) * 1000), correct };
  });
  return { competitor: lane.competitor, hands };
}

/** @param {Desk} desk @param {Heat} heat */
async function enter(desk, heat) {
  const { cards: known } = /** @type {{cards?: LaneCard[]}} */ (desk.view.rulings ?? {});
  const lanes = [...heat.lanes].sort((one, other) => one.desk - other.desk);
  // What is typed outlives a refusal, Escape and a reload.
  const shelf = `cards.${token?.slice(-8)}.${heat.id}`;
  /** @type {Record<number, string>} */
  const draft = recall("sessionStorage", shelf) ?? {};
  const textOf = (/** @type {Lane} */ { competitor }) =>
    draft[competitor] ??
    (known?.find((card) => card.competitor === competitor)?.hands ?? []).map(written).join("");
  const box = (/** @type {Lane} */ lane) => {
    const oninput = (/** @type {Event} */ event) => {
      draft[lane.competitor] = /** @type {HTMLTextAreaElement} */ (event.target).value;
      remember("sessionStorage", shelf, draft);
    };
    const rows = Math.min(heat.puzzles.length + 2, 8);
    return h(
      "label",
      {},
      h("span", {}, `Desk ${lane.desk}: `, h("bdi", {}, lane.name)),
      h("textarea", { rows, spellcheck: "false", autocapitalize: "off", oninput }, textOf(lane)),
    );
  };

  let [trouble, goesOn] = ["", false];
  for (;;) {
    const form = await ask(
      { title: `Stopwatch times for ${heat.name}`, yes: "Preview" },
      trouble && h("div", { role: "alert" }, notice("wrong", "alert", trouble)),
      h(
        "p.soft",
        {},
        "Type a line for each hand: the time under “Hand raised at”, then right or wrong, as in ",
        "“12:05 right”. The hands that the server knows are filled in. Replace a ? with its verdict.",
      ),
      h("div.cards", {}, lanes.map(box)),
      ["running", "paused"].includes(heat.phase) &&
        h(
          "label.choice",
          {},
          h("input", { type: "checkbox", name: "on", checked: goesOn }),
          h("span", {}, "The race is still going on"),
        ),
    );
    if (!form) return;
    goesOn = form.has("on");
    try {
      const cards = lanes.map((lane) => read(lane, textOf(lane)));
      /** @type {Command} */
      const command = { kind: "enter_stopwatch", heat: heat.id, cards, over: !goesOn };
      trouble = "";
      if (await confirm(desk.outbox, await previewOf(command), { no: "Back" })) {
        return remember("sessionStorage", shelf, {});
      }
    } catch (error) {
      trouble = error instanceof SyntaxError ? error.message : causeOf(error);
    }
  }
}

/** @param {Desk} desk @param {Heat} heat */
export function stopwatch(desk, heat) {
  const onclick = () => enter(desk, heat);
  return h("button", { key: "stopwatch", disabled: !desk.live, onclick }, "Stopwatch times…");
}
