// The director's rulings on a lane or a puzzle. Those that can move places are previewed first.

/** @import {Child} from "../parts/dom.js" */
/** @import {CommandOf, Heat, Lane} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { previewed } from "../parts/preview.js";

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

/** @param {Desk} desk @param {number} attempt @param {string} sheet */
async function remedy(desk, attempt, sheet) {
  const content = [
    choice("solve_again", "Solve it again"),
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

/** @param {Desk} desk @param {Heat} heat @param {Lane} lane */
export async function rule(desk, heat, lane) {
  const [lost, credit] = [lane.lost_ms ?? 0, lane.credit_ms ?? 0];
  const sheets = (desk.view.rulings?.sheets ?? [])
    .filter((sheet) => sheet.competitor === lane.competitor)
    .reverse();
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
      const withdrawal = desk.view.rulings?.withdrawals[lane.competitor];
      if (ruling === "withdraw") {
        return desk.outbox.send({ kind: "withdraw", ...on });
      } else if (ruling === "reinstate" && withdrawal) {
        return previewed(desk.outbox, { kind: "undo", step: withdrawal });
      } else if (ruling === "credit") {
        return desk.outbox.send({ kind: "credit_time", ...on, credit_ms: milliseconds(form) });
      } else if (sheet?.verdict === "correct") {
        return remedy(desk, sheet.submission, `${lane.name}'s ${sheet.title}`);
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
