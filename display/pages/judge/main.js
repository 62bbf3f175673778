// The judge's console: the most urgent sheet first, decided with one key.

/** @import {Console} from "../parts/console.js" */
/** @import {Icon} from "../parts/icons.js" */
/** @import {Heat, JudgeView, Scan, Sheet} from "../wire/views.js" */

import { beep, canSound } from "../parts/alerts.js";
import { keepAwake } from "../parts/awake.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { heatOf, minuteLeft, within } from "../parts/race.js";
import { badge, notice, nothingYet } from "../parts/widgets.js";
import { counted, countdown, elapsed, sentence } from "../parts/words.js";
import { keepOnly, picture } from "../wire/pictures.js";
import { Bench } from "./bench.js";
import { Decisions, onItsWay } from "./decisions.js";
import { evidence, loaded, picturesOf } from "./evidence.js";
import { byUrgency, pressing } from "./urgency.js";

const ALARM_EVERY_MS = 2000;

const bench = new Bench();
const mine = new Decisions();
let withReading = true;
let beepedAt = 0;
/** @type {Console<JudgeView> | null} */
let desk = null;

/** @param {Sheet} sheet */
const sent = (sheet) => Boolean(mine.on(sheet)) || (desk !== null && onItsWay(desk.outbox, sheet));

/** @param {Sheet} sheet */
const undecided = (sheet) => !sheet.decision && !sent(sheet);

const inOrder = () => (desk ? byUrgency(desk.view.sheets, desk.time) : []);

/** By the clock of its own heat. @param {Sheet} sheet */
const timeFor = (sheet) => (desk ? within(desk, heatOf(desk.view, sheet)).time : 0);

/** @param {Sheet} sheet */
const overdue = (sheet) => sheet.needs_judge && timeFor(sheet) >= sheet.release_at;

/** @param {boolean} correct @param {Event} press */
function decide(correct, press) {
  const { sheet } = bench;
  if (!desk || !sheet || !undecided(sheet)) return;
  if (!bench.seenBy(press.timeStamp)) {
    bench.news = `Not counted: ${sheet.name}'s sheet had only just come up.`;
    return;
  }
  bench.news = "";
  mine.make(desk.outbox, sheet, correct);
}

/** The decision to undo: that on the sheet in view if it is this judge's, or else their last. */
function undoable() {
  const { sheet } = bench;
  if (!sheet?.decision || sheet.decision.device !== desk?.me.id) return mine.last;
  const correct = sheet.decision.verdict === "correct";
  return mine.on(sheet) ?? { ...sheet, correct, gone: false, step: sheet.decision.undo };
}

function undo() {
  const made = undoable();
  if (!desk || !made) return;
  if (desk.outbox.unseen.at(-1)?.undoes && bench.sheet?.decision) return;
  mine.forget(made.submission);
  if (made.gone) {
    bench.news = `${made.name}'s verdict is out. Only the director can change it now.`;
    return;
  }
  // At once, since the next key is meant for this sheet.
  bench.pick(desk.view.sheets.find((sheet) => sheet.submission === made.submission));
  const which = "key" in made ? { key: made.key } : { step: made.step ?? "" };
  desk.outbox.undo(which, { attempt: made.submission });
}

/** @param {number} by */
function step(by) {
  const sheets = inOrder();
  const here = sheets.findIndex((sheet) => sheet.submission === bench.sheet?.submission);
  bench.pick(sheets.at((Math.max(here, by < 0 ? 0 : -1) + by) % sheets.length));
}

/** @type {Record<string, (press: Event) => unknown>} */
const KEYS = {
  c: (press) => decide(true, press),
  x: (press) => decide(false, press),
  u: undo,
  n: () => bench.pick(inOrder().find(undecided)),
  r: () => (withReading = !withReading),
  p: () => bench.nextScan(),
  arrowdown: () => step(1),
  arrowup: () => step(-1),
};

addEventListener("keydown", (event) => {
  // On a keyboard of another script, a key goes by its place.
  const name = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const action = KEYS[name.toLowerCase()];
  // A held key must not decide the next sheet too, nor Ctrl+C this one.
  if (!action || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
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
function standing(sheet, scan) {
  const { decision } = sheet;
  if (!decision && sent(sheet)) return { tone: "plain", sign: "clock", words: "Decided. Sending…" };
  if (!decision && Object.keys(sheet.taken).length)
    return { tone: "judging", sign: "alert", words: "Pictures differ" };
  if (!decision) return scannerSays(scan);
  const right = decision.verdict === "correct";
  return {
    tone: right ? "right" : "wrong",
    sign: "lock",
    words: `${decision.by}: ${decision.verdict}`,
  };
}

/** @param {Heat} heat @param {Sheet} sheet */
function minute(heat, sheet) {
  const time = timeFor(sheet);
  if (overdue(sheet)) return h("b.minute.wrong", {}, `+${elapsed(time - sheet.release_at)}`);
  const { ms, share } = minuteLeft(heat, sheet.release_at, time);
  return h("b.minute.judging.draining", { vars: { left: share } }, countdown(ms));
}

/** @param {Sheet[]} sheets @param {number} time */
function moreUrgent(sheets, time) {
  const first = sheets.find(undecided);
  if (!first || first === bench.sheet || !pressing(first, time)) return null;
  const words = [h("bdi", {}, first.name), " is more urgent. ", h("kbd", {}, "N")];
  return notice("judging", "clock", words);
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
        minute(heat, sheet),
        badge(standing(sheet, sheet.scans.at(-1))),
      ),
    );
  const last = undoable();
  const hint = (/** @type {string} */ key, /** @type {string} */ words) =>
    h("li", {}, h("kbd", {}, key), ` ${words}`);
  return h(
    "nav.queue",
    { "aria-label": "Sheets" },
    h("p.soft", {}, `${counted(sheets.length, "sheet")} in hand`),
    h("ol", {}, sheets.map(entry)),
    last &&
      !last.gone &&
      h(
        "button",
        { onclick: undo },
        icon("back"),
        `Undo ${last.name}: ${last.correct ? "correct" : "incorrect"}`,
      ),
    h(
      "div.news",
      { role: "status" },
      bench.news && notice("plain", "alert", bench.news),
      moreUrgent(sheets, time),
    ),
    h(
      "ul.keys.soft",
      {},
      hint("↑ ↓", "another sheet"),
      hint("N", "the most urgent"),
      hint("R", "hide or show the reading"),
      hint("U", "undo"),
      !canSound() && h("li", {}, "Press any key once, so that the alarm can sound."),
    ),
  );
}

/** @param {Heat} heat @param {Sheet} sheet */
function sheetInHand(heat, sheet) {
  const { scan } = bench;
  const match = desk?.view.side_by_side && heatOf(desk.view, sheet);
  const { tone, sign, words } = standing(sheet, scan);
  const need = sheet.needs_judge ? "It waits for you." : "It stands unless you decide otherwise.";
  const detail = !undecided(sheet)
    ? ""
    : [scan?.reason && sentence(scan.reason), need].filter(Boolean).join(" ");
  const other =
    scan &&
    sheet.scans.length > 1 &&
    h(
      "button",
      { onclick: KEYS.p, "data-repeats": true },
      h("kbd", {}, "P"),
      `Photo ${sheet.scans.indexOf(scan) + 1} of ${sheet.scans.length}`,
    );
  const disabled = !undecided(sheet) || !bench.seenBy(performance.now());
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
          match && ` · ${match.name}`,
          ` · ${sheet.title}`,
          sheet.attempt > 1 && ` · attempt ${sheet.attempt}`,
        ),
        h("p", {}, badge({ tone, sign, words }), " ", h("span.soft", {}, detail)),
      ),
      other,
      minute(heat, sheet),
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
  const { view, time, outbox } = latest;
  const [{ heat }, sheets] = [view, inOrder()];
  if (!heat) return h("main", {}, nothingYet("No heat yet", "Sheets will appear here."));

  mine.follow(outbox, sheets);
  bench.follow(sheets, sent);
  const wanted = sheets.flatMap(picturesOf);
  keepOnly(wanted);
  wanted.forEach(picture);
  bench.drawn(!document.hidden && loaded(bench.scan));

  return [
    !view.opened &&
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
        ? sheetInHand(heat, bench.sheet)
        : nothingYet("Nothing to decide", "The next raised hand will appear here."),
    ),
    alarm(sheets.filter(overdue)),
  ];
}

keepAwake();
// A hidden page is drawn seldom, so it might not notice that it was hidden.
document.addEventListener("visibilitychange", () => bench.drawn(false));
openConsole(
  {
    roles: ["judge", "director"],
    whenOffline: "Decisions are sent when it is back.",
    lasting: true,
  },
  judge,
);
