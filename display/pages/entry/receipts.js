// What the server kept of each booklet that was typed, as it says itself.

/** @import {Outbox} from "../wire/outbox.js" */
/** @import {CommandOf, Kept, MarkedRound} from "../wire/views.js" */

import { entrantOf, STANDINGS } from "../marking/desk.js";
import { beep } from "../parts/alerts.js";
import { elapsed, sentence } from "../parts/words.js";
import { insist, requestJson } from "../wire/access.js";

/** @typedef {CommandOf<"enter_marks" | "enter_finish_time" | "type_score">} Typed */
/** @typedef {{words: string, refused?: Typed}} Warning */

export const receipts = {
  /** About the last booklet. @type {string[]} */
  saved: [],
  /** Each stays until it is dismissed, since the typist has gone on. @type {Warning[]} */
  warnings: [],
  unread: 0,
};
const WHAT = { enter_marks: "marks", enter_finish_time: "time", type_score: "score" };
let [line, about] = [Promise.resolve(), ""];

/** @param {number[]} items */
const puzzles = (items) => `puzzle${items.length > 1 ? "s" : ""} ${items.join(", ")}`;

/** @param {CommandOf<"enter_marks">} command @param {Kept} kept @returns {[string, string[]]} */
function ofMarks({ marks }, { name, excused, disputed, cells, points }) {
  const saved = `Saved the marks of ${name}`;
  if (excused) return [`${saved}, who is ${excused}.`, []];
  const doubts = disputed.length ? [`The entries differ on ${puzzles(disputed)}.`] : [];
  if (!cells) return [`${saved}.`, doubts];
  /** @param {string} standing */
  const those = (standing) => cells.flatMap((it, n) => (it === standing ? [n + 1] : []));
  for (const [item, mark] of Object.entries(marks)) {
    const stands = cells[Number(item) - 1];
    if (stands && ![mark, "entered_once"].includes(stands) && !disputed.includes(Number(item))) {
      const why = stands === "doubtful" ? "differs from its scan" : `is ${STANDINGS[stands].words}`;
      doubts.push(`Puzzle ${item} ${why}.`);
    }
  }
  const [once, missing] = [those("entered_once"), those("missing")];
  const open = cells.some((it) => it && !["right", "wrong", "minor"].includes(it));
  const words = [
    `${saved}: ${points} points${open ? " so far" : ""}.`,
    once.length > 0 && `A second entry is needed for ${puzzles(once)}.`,
    missing.length > 0 && `There is no mark yet for ${puzzles(missing)}.`,
  ];
  return [words.filter(Boolean).join(" "), doubts];
}

/** @param {Typed} command @param {string} refusal @param {MarkedRound} shown */
async function read(command, refusal, shown) {
  const { round, entrant } = command;
  const path = `/api/marking/booklet?${new URLSearchParams({ round, entrant: String(entrant) })}`;
  /** @type {Kept | null} */
  const kept = refusal ? null : await insist(() => requestJson(path)).catch(() => null);
  const name = kept?.name ?? entrantOf(shown, entrant)?.name ?? `booklet ${entrant}`;
  const what = `the ${WHAT[command.kind]} of ${name}`;
  if (about !== path || command.kind !== "enter_finish_time") [about, receipts.saved] = [path, []];
  if (refusal) warn({ words: `Not saved: ${what}. ${sentence(refusal)}`, refused: command });
  else if (!kept) receipts.saved.push(`Saved ${what}.`);
  else if (command.kind === "enter_marks") {
    const [saved, doubts] = ofMarks(command, kept);
    if (doubts.length)
      warn({ words: [saved, ...doubts, "A judge must look, on Marking."].join(" ") });
    else receipts.saved.push(saved);
  } else if (command.kind === "type_score") {
    receipts.saved.push(`Saved ${what}: ${command.points ?? "the marks count again"}.`);
  } else if (kept.doubt) {
    const held = `${what}, ${command.time} left, does not count yet, since ${kept.doubt}`;
    warn({ words: `${sentence(held)} A judge confirms or discards it on Rounds.` });
  } else receipts.saved.push(`Saved ${what}: ${elapsed(kept.left_ms ?? 0)} left.`);
}

/** @param {Warning} warning */
function warn(warning) {
  receipts.warnings.push(warning);
  beep();
}

/** Takes up the answers that have come, also to what was typed before a reload. @param {Outbox} outbox @param {MarkedRound} shown */
export function collect(outbox, shown) {
  for (const { command, refusal } of outbox.answers.splice(0)) {
    if (!Object.hasOwn(WHAT, command.kind ?? "")) continue;
    if (outbox.refusal === refusal) outbox.refusal = "";
    receipts.unread++;
    line = line.then(async () => {
      await read(/** @type {Typed} */ (command), refusal, shown);
      receipts.unread--;
      outbox.onchange();
    });
  }
}
