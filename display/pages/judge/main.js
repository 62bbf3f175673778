// The judge's console: the most urgent sheet first, decided with one key.

/** @import {Console} from "../parts/console.js" */
/** @import {Icon} from "../parts/icons.js" */
/** @import {Heat, JudgeView, Scan, Sheet} from "../wire/views.js" */

import { beep, canSound } from "../parts/alerts.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { minuteLeft } from "../parts/race.js";
import { badge, notice, nothingYet } from "../parts/widgets.js";
import { counted, countdown, elapsed, sentence } from "../parts/words.js";
import { commands } from "../wire/commands.js";
import { keepOnly, picture } from "../wire/pictures.js";
import { Bench } from "./bench.js";
import { evidence, picturesOf } from "./evidence.js";

const ALARM_EVERY_MS = 2000;

const bench = new Bench();
/** This judge's decisions, oldest first. @type {{submission: number, name: string, correct: boolean}[]} */
let mine = [];
let withReading = true;
let beepedAt = 0;
/** @type {Console<JudgeView> | null} */
let desk = null;

/** @param {Sheet} sheet */
const sent = (sheet) => mine.some((made) => made.submission === sheet.submission);

/** @param {Sheet} sheet @param {number} time */
const overdue = (sheet, time) => sheet.needs_judge && time >= sheet.release_at;

/** @param {boolean} correct */
async function decide(correct) {
  const { sheet } = bench;
  if (!desk || !sheet || sheet.decision || sent(sheet) || !bench.settled) return;
  const made = { submission: sheet.submission, name: sheet.name, correct };
  mine.push(made);
  bench.news = "";
  if (!(await desk.outbox.send(commands.decide(sheet.submission, correct)))) {
    mine = mine.filter((each) => each !== made);
  }
}

async function undo() {
  const made = mine.at(-1);
  if (!desk || !made || !(await desk.outbox.send(commands.undoDecision(made.submission)))) return;
  mine = mine.filter((each) => each !== made);
  bench.pick(desk.view.sheets.find((sheet) => sheet.submission === made.submission));
}

/** @param {number} by */
function step(by) {
  const sheets = desk?.view.sheets ?? [];
  const here = sheets.findIndex((sheet) => sheet.submission === bench.sheet?.submission);
  bench.pick(sheets.at((here + by) % sheets.length));
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  c: () => decide(true),
  x: () => decide(false),
  u: undo,
  r: () => (withReading = !withReading),
  p: () => bench.nextScan(),
  arrowdown: () => step(1),
  arrowup: () => step(-1),
};

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  // A held key must not decide the next sheet too, nor Ctrl+C this one.
  if (!action || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
  desk?.redraw();
});

/** @param {Scan | undefined} scan @returns {{tone: string, sign: Icon, words: string}} */
function scannerSays(scan) {
  switch (scan?.verdict) {
    case undefined:
      return { tone: "plain", sign: "camera", words: "No photo yet" };
    case "reading":
      return { tone: "plain", sign: "clock", words: "Being read" };
    case "correct":
      return { tone: "right", sign: "tick", words: "Scanner: correct" };
    case "incorrect":
      return { tone: "wrong", sign: "cross", words: "Scanner: incorrect" };
    case "review":
      return { tone: "judging", sign: "alert", words: "Scanner: not sure" };
    case "unreadable":
      return { tone: "judging", sign: "camera", words: "Photo unreadable" };
  }
}

/** @param {Sheet} sheet @param {Scan | undefined} scan @returns {ReturnType<typeof scannerSays>} */
function standing({ decision }, scan) {
  if (!decision) return scannerSays(scan);
  const right = decision.verdict === "correct";
  return {
    tone: right ? "right" : "wrong",
    sign: "lock",
    words: `${decision.by}: ${decision.verdict}`,
  };
}

/** @param {Heat} heat @param {Sheet} sheet @param {number} time */
function minute(heat, sheet, time) {
  if (overdue(sheet, time)) return h("b.minute.wrong", {}, `+${elapsed(time - sheet.release_at)}`);
  const { ms, share } = minuteLeft(heat, sheet.release_at, time);
  return h("b.minute.judging.draining", { vars: { left: share } }, countdown(ms));
}

/** @param {Heat} heat @param {Sheet[]} sheets @param {number} time */
function queue(heat, sheets, time) {
  const entry = (/** @type {Sheet} */ sheet) =>
    h(
      "li",
      { key: sheet.submission },
      h(
        "button",
        { "aria-current": sheet === bench.sheet && "true", onclick: () => bench.pick(sheet) },
        h("bdi", {}, sheet.name),
        minute(heat, sheet, time),
        badge(standing(sheet, sheet.scans.at(-1))),
      ),
    );
  const last = mine.at(-1);
  const hint = (/** @type {string} */ key, /** @type {string} */ words) =>
    h("li", {}, h("kbd", {}, key), ` ${words}`);
  return h(
    "nav.queue",
    { "aria-label": "Sheets" },
    h("p.soft", {}, `${counted(sheets.length, "sheet")} in hand`),
    h("ol", {}, sheets.map(entry)),
    last &&
      h(
        "button",
        { onclick: undo },
        icon("back"),
        `Undo ${last.name}: ${last.correct ? "correct" : "incorrect"}`,
      ),
    h("div", { role: "status" }, bench.news && notice("plain", "alert", bench.news)),
    h(
      "ul.keys.soft",
      {},
      hint("↑ ↓", "another sheet"),
      hint("R", "hide or show the reading"),
      hint("U", "undo"),
      !canSound() && h("li", {}, "Press any key once, so that the alarm can sound."),
    ),
  );
}

/** @param {Heat} heat @param {Sheet} sheet @param {number} time */
function sheetInHand(heat, sheet, time) {
  const { scan } = bench;
  const { tone, sign, words } = standing(sheet, scan);
  const need = sheet.needs_judge ? "It waits for you." : "It stands unless you decide otherwise.";
  const detail = sheet.decision
    ? ""
    : [scan?.reason && sentence(scan.reason), need].filter(Boolean).join(" ");
  const other =
    scan &&
    sheet.scans.length > 1 &&
    h(
      "button",
      { onclick: KEYS.p },
      h("kbd", {}, "P"),
      `Photo ${sheet.scans.indexOf(scan) + 1} of ${sheet.scans.length}`,
    );
  const disabled = Boolean(sheet.decision) || sent(sheet) || !bench.settled;
  return h(
    "section.card.bench",
    { key: sheet.submission, "aria-label": `${sheet.name}'s sheet` },
    h(
      "header",
      {},
      h(
        "div",
        {},
        h(
          "h2",
          {},
          h("bdi", {}, sheet.name),
          ` · ${sheet.title}`,
          sheet.attempt > 1 && ` · attempt ${sheet.attempt}`,
        ),
        h("p", {}, badge({ tone, sign, words }), " ", h("span.soft", {}, detail)),
      ),
      other,
      minute(heat, sheet, time),
    ),
    evidence(sheet, scan, withReading),
    h(
      "footer.row",
      {},
      h(
        "button.big.right",
        { disabled, onclick: KEYS.c },
        icon("tick"),
        "Correct",
        h("kbd", {}, "C"),
      ),
      h(
        "button.big.wrong",
        { disabled, onclick: KEYS.x },
        icon("cross"),
        "Incorrect",
        h("kbd", {}, "X"),
      ),
    ),
  );
}

/** @param {Sheet[]} late */
function alarm(late) {
  if (!late.length) return null;
  if (performance.now() - beepedAt > ALARM_EVERY_MS) {
    beepedAt = performance.now();
    beep();
  }
  return h(
    "p.alarm",
    { role: "alert" },
    icon("alert"),
    ` Overdue: ${late.map((sheet) => sheet.name).join(", ")}`,
  );
}

/** @param {Console<JudgeView>} latest */
function judge(latest) {
  desk = latest;
  const {
    view: { heat, sheets },
    time,
  } = latest;
  if (!heat) return h("main", {}, nothingYet("No heat yet", "Sheets will appear here."));

  // Forget decisions that are out, or that the director has taken back.
  mine = mine.filter(({ submission, correct }) => {
    const sheet = sheets.find((each) => each.submission === submission);
    return (
      sheet && (sheet.decision || latest.outbox.justSent(commands.decide(submission, correct)))
    );
  });
  bench.follow(sheets, sent);
  const wanted = sheets.flatMap(picturesOf);
  keepOnly(wanted);
  wanted.forEach(picture);

  return [
    !latest.view.opened &&
      notice(
        "judging",
        "lock",
        "The puzzles are sealed. You can see and decide sheets once the director opens them.",
      ),
    h(
      "main.judge",
      {},
      queue(heat, sheets, time),
      bench.sheet
        ? sheetInHand(heat, bench.sheet, time)
        : nothingYet("Nothing to decide", "The next raised hand will appear here."),
    ),
    alarm(sheets.filter((sheet) => overdue(sheet, time))),
  ];
}

openConsole(
  { roles: ["judge", "director"], whenOffline: "Decisions are sent when it is back." },
  judge,
);
