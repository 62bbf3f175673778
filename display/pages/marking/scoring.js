// Asking a judge for more than right or wrong: an answer's parts, or a typed score.

/** @import {Outbox} from "../wire/outbox.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {CommandOf, CountedParts, Detail, Outcome} from "../wire/views.js" */

import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { box, drawn, number, tick } from "../parts/forms.js";

const SCORE = { min: 0, max: 999_999, step: "any" };

/** Whether a score is meant. One above what can be earned is questioned. @param {Outbox} outbox @param {number} points @param {number} worth */
async function meant(outbox, points, worth) {
  const words = { title: `Is ${points} really meant?`, yes: `Give ${points}`, no: "Change it" };
  if (points <= worth || (await ask(words, h("p", {}, `Everything right earns ${worth}.`))))
    return true;
  outbox.refusal = `${points} is more than ${worth}`;
  return false;
}

/** @param {CountedParts} parts */
function counting({ of, steps, which }) {
  if (!which) {
    const label = `How many of the ${steps.length} ${of} are right`;
    return drawn([number("count", label, { min: 0, max: steps.length })], {});
  }
  const boxes = steps.map((points, n) => box("part", `${n + 1} (${points} points)`, false, n + 1));
  return h("fieldset.counted", {}, h("legend", {}, `The ${of} that are right`), boxes);
}

/** @param {CountedParts} parts @param {Detail["solved"]} solved */
export function earnedBy({ steps }, solved) {
  const each =
    typeof solved === "number" ? steps.slice(0, solved) : solved?.map((n) => steps[n - 1]);
  return (each ?? []).reduce((sum, it) => sum + it, 0);
}

/**
 * @param {Outbox} outbox
 * @param {{title: string, worth: number, parts: CountedParts | null, minor?: Outcome | false, more?: Child}} item
 * @param {(mark: Outcome, detail: Detail, form: FormData) => unknown} act
 */
export function askAbout(outbox, { title, worth, parts, minor, more }, act) {
  const label = `${parts ? "Or type a score" : "Score"}, out of ${worth}`;
  const content = [
    parts && counting(parts),
    drawn(
      [
        number("points", label, { ...SCORE, required: !parts }),
        tick("right", "With that score it counts as right, for a bonus"),
        ...(minor ? [tick("minor", "Its mistake is a minor one")] : []),
      ],
      {},
    ),
    more,
  ];
  return askUntilTaken(outbox, { title, yes: "Save" }, content, async (form) => {
    const [points, count] = ["points", "count"].map((key) => String(form.get(key) ?? ""));
    const ticked = form.getAll("part").map(Number);
    const short = minor && form.has("minor") ? minor : "wrong";
    if (points && (count || ticked.length)) {
      outbox.refusal = `count the ${parts?.of} or type a score, not both`;
    } else if (points) {
      const detail = { points, sure: Number(points) > worth };
      const mark = form.has("right") ? "right" : short;
      return (await meant(outbox, Number(points), worth)) && act(mark, detail, form);
    } else if (parts && (count || parts.which)) {
      const whole = (parts.which ? ticked.length : Number(count)) === parts.steps.length;
      const solved = parts.which ? ticked : Number(count);
      return whole ? act("right", {}, form) : act(short, { solved }, form);
    } else outbox.refusal = `say how many ${parts?.of} are right, even if it is 0`;
    return false;
  });
}

/**
 * One score for all of a booklet's puzzles.
 * @param {Outbox} outbox
 * @param {{round: string, entrant: number, name: string, worth: number, typed: string | null}} booklet
 * @param {(command: CommandOf<"type_score">) => unknown} send
 */
export function askForTheRound(outbox, { round, entrant, name, worth, typed }, send) {
  const advice = typed
    ? `${typed} was typed before. Leave it empty to go back to the marks.`
    : "It stands in for the marks, with any costs taken off. Bonuses are added to it.";
  const questions = [
    number("points", `Points for the puzzles, out of ${worth}`, { ...SCORE, required: !typed }),
    tick("right", "Everything is right, for a bonus"),
  ];
  const content = [drawn(questions, {}), h("p.soft", {}, advice)];
  const words = { title: `The whole round's score of ${name}`, yes: "Save" };
  return askUntilTaken(outbox, words, content, async (form) => {
    const points = String(form.get("points")) || null;
    if (!(await meant(outbox, Number(points), worth))) return false;
    const sure = typed !== null || Number(points) > worth;
    return send({ kind: "type_score", round, entrant, points, all_right: form.has("right"), sure });
  });
}

/** @param {{id: string, items: {points: number}[]}} round @param {{number: number, name: string, typed: string | null}} entrant */
export function bookletOf({ id, items }, { number: entrant, name, typed }) {
  return { round: id, entrant, name, typed, worth: items.reduce((sum, it) => sum + it.points, 0) };
}
