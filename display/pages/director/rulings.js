// The director's rulings on a lane or a puzzle. Those that can move places are previewed first.

/** @import {Child} from "../parts/dom.js" */
/** @import {CommandOf, Heat, Lane, Rulings} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { press } from "../parts/buttons.js";
import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { previewed } from "../parts/preview.js";
import { placeInWords, raceOrder } from "../parts/race.js";

/** @param {string} value @param {Child[]} words */
function choice(value, ...words) {
  const radio = h("input", { type: "radio", name: "ruling", value, required: true });
  return h("label.choice", {}, radio, h("span", {}, words));
}

/** @param {string} label @param {number} value */
function seconds(label, value) {
  const numeric = { type: "number", name: "seconds", min: 0, step: 0.001, required: true };
  return h("input", { ...numeric, value, "aria-label": label });
}

/** @param {FormData} form */
function milliseconds(form) {
  return Math.round(Number(form.get("seconds")) * 1000);
}

/** @param {Desk} desk @param {Heat} heat @param {number} attempt @param {string} sheet */
async function remedy(desk, heat, attempt, sheet) {
  // The preview says whether that reopens the heat.
  const again = heat.phase === "ended" ? "It no longer counts as solved" : "Solve it again";
  const content = [
    choice("solve_again", again),
    choice("penalty", "A time penalty of ", seconds("Seconds of penalty", 60), " s"),
    choice("let_stand", "Let it stand"),
  ];
  await askUntilTaken(
    desk.outbox,
    { title: `${sheet} was wrong`, yes: "Preview" },
    content,
    (form) => {
      const chosen = /** @type {CommandOf<"remedy">["remedy"]} */ (form.get("ruling"));
      const ms = chosen === "penalty" ? milliseconds(form) : 0;
      return previewed(desk.outbox, { kind: "remedy", attempt, remedy: chosen, penalty_ms: ms });
    },
  );
}

/** @param {Desk} desk @param {Heat} heat @param {Rulings} rulings @param {Lane} lane */
async function rule(desk, heat, rulings, lane) {
  const card = rulings.cards.find((it) => it.competitor === lane.competitor);
  const [lost, credit] = [card?.lost_ms ?? 0, card?.credit_ms ?? 0];
  const sheets = rulings.sheets.filter((sheet) => sheet.competitor === lane.competitor).reverse();
  const content = [
    lane.status === "withdrawn"
      ? choice("reinstate", "Reinstate")
      : choice("withdraw", "Withdraw from the heat"),
    heat.phase !== "ready" &&
      choice(
        "credit",
        "Set the time credit to ",
        seconds("Seconds of credit", (credit || lost) / 1000),
        ` s. Late verdicts have cost ${lost / 1000} s.`,
      ),
    ...sheets.map(({ submission, title, handed_in: at, verdict }) =>
      choice(
        String(submission),
        `Overrule: ${title} at ${at} was ${verdict === "correct" ? "wrong" : "right"}…`,
      ),
    ),
  ];
  await askUntilTaken(
    desk.outbox,
    { title: `A ruling on ${lane.name}`, yes: "Apply" },
    content,
    (form) => {
      const ruling = form.get("ruling");
      const on = { heat: heat.id, competitor: lane.competitor };
      const sheet = sheets.find((each) => String(each.submission) === ruling);
      const withdrawal = rulings.withdrawals[lane.competitor];
      if (ruling === "withdraw") {
        return desk.outbox.send({ kind: "withdraw", ...on });
      } else if (ruling === "reinstate" && withdrawal) {
        return previewed(desk.outbox, { kind: "undo", step: withdrawal });
      } else if (ruling === "credit") {
        return desk.outbox.send({ kind: "credit_time", ...on, credit_ms: milliseconds(form) });
      } else if (sheet?.verdict === "correct") {
        return remedy(desk, heat, sheet.submission, `${lane.name}'s ${sheet.title}`);
      } else if (sheet) {
        return previewed(desk.outbox, {
          kind: "overrule",
          attempt: sheet.submission,
          correct: true,
        });
      }
    },
  );
}

/** @param {Desk} desk @param {Heat} heat @param {Rulings | null} rulings @param {Lane} lane */
export function rulingButton(desk, heat, rulings, lane) {
  const options = { "aria-label": `Ruling on ${lane.name}`, disabled: !desk.live };
  return rulings && press("Ruling…", () => rule(desk, heat, rulings, lane), options);
}

/** Heats that have left the stage, whose results may still be put right. @param {Desk} desk */
export function earlierHeats(desk) {
  return desk.view.earlier.map(({ heat, rulings }) => {
    const row = (/** @type {Lane} */ lane) =>
      h(
        "li",
        { key: lane.competitor },
        h("div", {}, h("b", {}, h("bdi", {}, lane.name)), ` ${placeInWords(lane)}`),
        rulingButton(desk, heat, rulings, lane),
      );
    return h(
      "section.card",
      { key: `earlier ${heat.id}`, "aria-label": `Result of ${heat.name}` },
      h("h2", {}, `${heat.name} has ended`),
      h("ul.list", {}, raceOrder(heat).map(row)),
    );
  });
}

/** @param {Desk} desk @param {Heat} heat */
export function reserve(desk, heat) {
  const { rulings } = desk.view;
  if (!rulings?.reserves.length) return null;
  const onclick = async () => {
    const content = [
      ...heat.puzzles.map(({ title }, at) => choice(String(rulings.puzzles[at]), title)),
      h(
        "label.choice",
        {},
        h("input", { type: "checkbox", name: "keep" }),
        h("span", {}, "Its sheets that are already in still count"),
      ),
    ];
    await askUntilTaken(
      desk.outbox,
      { title: `Which puzzle does ${rulings.reserves[0]} replace?`, yes: "Preview" },
      content,
      (form) => {
        const fields = { puzzle: Number(form.get("ruling")), keep_solved: form.has("keep") };
        return previewed(desk.outbox, { kind: "use_reserve", heat: heat.id, ...fields });
      },
    );
  };
  return h("button", { key: "reserve", disabled: !desk.live, onclick }, "Broken puzzle…");
}
