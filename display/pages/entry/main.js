// Marking by eye. A booklet is its number, Enter, one key for each puzzle, and Enter.

/** @import {Console} from "../parts/console.js" */
/** @import {Typed, Warning} from "./receipts.js" */
/** @import {Detail, MarkedEntrant, MarkedRound, Outcome, View} from "../wire/views.js" */

import {
  currentDesk,
  entrantOf,
  itemName,
  roundChooser,
  STANDINGS,
  watched,
} from "../marking/desk.js";
import { counts } from "../marking/overview.js";
import { askAbout, askForTheRound, bookletOf, earnedBy } from "../marking/scoring.js";
import { beep } from "../parts/alerts.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { loading, notice, nothingYet } from "../parts/widgets.js";
import { collect, receipts } from "./receipts.js";

const MOST_LISTED = 60;
/** @type {Record<string, Outcome | null>} */
const KEYS = {
  1: "right",
  c: "right",
  0: "wrong",
  x: "wrong",
  m: "minor_proposed",
  ".": null,
  " ": null,
};

/** For a phone, and to teach the keys. @type {[string, string, string?][]} */
const PAD = [
  ["1", "Right", "right"],
  ["0", "Wrong", "wrong"],
  ["B", "Blank"],
  ["M", "Minor"],
  ["S", "Score"],
  ["Space", "Skip"],
  ["Backspace", "Back"],
  ["Enter", "Save", "main"],
];

const HINTS = [
  ["A", "the rest right"],
  ["Z", "the rest wrong"],
  ["T", "time left"],
  ["Esc", "start again"],
];

/** @type {Console<View> | null} */
let staff = null;
/** @type {MarkedEntrant | null} */
let whose = null;
/** @type {(Outcome | null)[]} */
let typed = [];
/** By item, what was said besides its outcome. @type {Record<string, Detail>} */
let details = {};
let second = false;
let complaint = "";

const field = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} id */
function moveTo(id) {
  staff?.redraw();
  field(id).focus({ preventScroll: id === "grid" });
  if (id === "grid")
    field(id).querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {string} words */
function complain(words) {
  complaint = words;
  if (words) beep();
}

/** Nothing that was typed for one booklet may pass to the next. */
function close() {
  [whose, typed, details] = [null, [], {}];
  if (field("time")) field("time").value = "";
}

function clear() {
  close();
  [complaint, field("number").value] = ["", ""];
  moveTo("number");
}

/** @param {MarkedRound} round */
function takeNumber(round) {
  const text = field("number").value.trim();
  const found = entrantOf(round, Number(text)) ?? null;
  close();
  whose = found?.excused === "absent" ? null : found;
  complain(
    whose
      ? ""
      : found
        ? `${found.name} is recorded as absent.`
        : text
          ? `Nobody has the number ${text}.`
          : "Type the number on the booklet's cover.",
  );
  if (whose) moveTo("grid");
  else field("number").select();
}

/** Puts a refused booklet back on the page, as it was typed. @param {MarkedRound} round @param {Typed} command */
function retype(round, command) {
  clear();
  whose = entrantOf(round, command.entrant) ?? null;
  field("number").value = String(command.entrant);
  const marks = command.kind === "enter_marks" ? command.marks : {};
  typed = round.items.map((_, n) => marks[n + 1] ?? null);
  if (command.kind === "enter_marks") details = { ...command.details };
  if (command.kind === "enter_finish_time") field("time").value = command.time;
  moveTo(command.kind === "enter_finish_time" ? "time" : "grid");
}

/** A key too many or too few shifts every later mark, so the count must be exact. @param {MarkedRound} round */
function save(round) {
  if (!whose) return;
  if (typed.length !== round.items.length) {
    return complain(`${typed.length} keys for ${round.items.length} puzzles. Check the row.`);
  }
  const on = { round: round.id, entrant: whose.number };
  const marks = Object.fromEntries(typed.flatMap((mark, n) => (mark ? [[n + 1, mark]] : [])));
  const time = field("time").value.trim();
  if (typed.some(Boolean))
    staff?.outbox.send({ kind: "enter_marks", ...on, marks, details, second });
  // Printed covers give the time left, as the hall clock does.
  if (time) staff?.outbox.send({ kind: "enter_finish_time", ...on, time, left: true });
  receipts.saved = time || typed.some(Boolean) ? [] : [`Nothing was typed for ${whose.name}.`];
  clear();
}

/** Before any cost, which the receipt takes off. @param {MarkedRound["items"][0]} item @param {number} n */
function earned({ points: worth, parts }, n) {
  const { points: given, solved } = details[n + 1] ?? {};
  if (given != null) return Number(given);
  return typed[n] === "right" ? worth : parts ? earnedBy(parts, solved) : 0;
}

/** @param {MarkedRound} round */
function points({ items }) {
  return Number(items.reduce((sum, item, n) => sum + earned(item, n), 0).toFixed(3));
}

/** @param {Outcome} mark @param {Detail} detail */
function push(mark, detail) {
  details[typed.push(mark)] = detail;
  return true;
}

/** The parts or the score of the next puzzle. @param {MarkedRound} round */
async function score(round) {
  const item = round.items[typed.length];
  if (!item || !staff) return complain("Every puzzle has its mark. Go back to change one.");
  const title = itemName(round, typed.length + 1);
  const about = { title, worth: item.points, parts: item.parts };
  await askAbout(staff.outbox, { ...about, minor: round.minor && "minor_proposed" }, push);
  moveTo("grid");
}

/** One score in place of all the marks. @param {MarkedRound} round */
async function total(round) {
  if (!whose || !staff) return;
  const { outbox } = staff;
  const taken = await askForTheRound(outbox, bookletOf(round, whose), (command) => {
    const [{ entrant }, time] = [command, field("time").value.trim()];
    outbox.send(command);
    if (time)
      outbox.send({ kind: "enter_finish_time", round: round.id, entrant, time, left: true });
    return true;
  });
  if (taken) clear();
  else moveTo("grid");
}

/** @param {MarkedRound} round */
const mindsBlanks = ({ blanks, items }) => blanks || items.some((it) => it.parts);

/** @param {MarkedRound} round @param {string} key @returns {boolean} Whether the key has a meaning. */
function press(round, key) {
  const rest = Math.max(0, round.items.length - typed.length);
  const next = round.items[typed.length];
  complaint = "";
  if (key === "enter") save(round);
  else if (key === "escape") clear();
  else if (key === "backspace") {
    delete details[typed.length];
    typed.pop();
  } else if (key === "w") total(round);
  else if (key === "b" && mindsBlanks(round)) push("wrong", { blank: true });
  else if (key === "s" || (next?.parts && ["0", "x", "m"].includes(key))) score(round);
  else if ("z-".includes(key) && round.items.slice(typed.length).some((it) => it.parts))
    complain("One of the rest scores in parts, so mark them one by one.");
  else if (key === "t") moveTo("time");
  else if (key === "a" || key === "+") typed.push(...Array(rest).fill("right"));
  else if (key === "z" || key === "-") typed.push(...Array(rest).fill("wrong"));
  else if (key === "m" && !round.minor) complain("This round allows no minor mistakes.");
  else if (Object.hasOwn(KEYS, key)) typed.push(KEYS[key]);
  else return false;
  return true;
}

/** @param {MarkedRound} round */
function pad(round) {
  const button = (/** @type {PAD[0]} */ [key, words, look]) => {
    const onclick = () => {
      press(round, key === "Space" ? " " : key.toLowerCase());
      if (whose && !document.querySelector("dialog")) moveTo("grid");
    };
    return h(
      "button",
      {
        class: look,
        disabled: !whose,
        onclick,
        "data-repeats": !["Enter", "S"].includes(key),
      },
      words,
      h("kbd", {}, key),
    );
  };
  const unused = [!round.minor && "M", !mindsBlanks(round) && "B"];
  return h("div.row.pad", {}, PAD.filter(([key]) => !unused.includes(key)).map(button));
}

/** @param {MarkedRound} round */
function booklet(round) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!whose || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (press(round, event.key.toLowerCase())) event.preventDefault();
  };
  const box = (/** @type {MarkedRound["items"][0]} */ item, /** @type {number} */ n) => {
    const shown = typed[n] && STANDINGS[typed[n]];
    const { blank, points: given, solved } = details[n + 1] ?? {};
    const sign = blank ? "blank" : (given ?? solved) != null ? earned(item, n) : shown?.sign;
    return h(
      "li",
      { class: shown?.tone ?? "plain", "aria-current": !!whose && n === typed.length && "true" },
      h("span", {}, `${n + 1}. ${item.title}`),
      h("b", {}, sign ?? (n < typed.length ? "–" : "")),
      h("span", {}, item.part && `Part ${item.part}: `, item.points),
    );
  };
  const known = whose?.cells.some((it) => it && it !== "missing");
  const extra = typed.length - round.items.length;
  return h(
    "section.card.booklet",
    { "aria-label": "Booklet" },
    h(
      "div.row",
      {},
      h(
        "label",
        {},
        "Booklet number",
        h("input", {
          id: "number",
          inputmode: "numeric",
          autocomplete: "off",
          autofocus: true,
          oninput: close,
          onkeydown: (/** @type {KeyboardEvent} */ event) => {
            if (event.key === "Enter") takeNumber(round);
          },
        }),
      ),
      h("button", { onclick: () => takeNumber(round) }, "Open", h("kbd", {}, "Enter")),
      h(
        "label",
        {},
        "Time left, if finished",
        h("input", {
          id: "time",
          placeholder: "mm:ss",
          disabled: !whose,
          autocomplete: "off",
          onkeydown: (/** @type {KeyboardEvent} */ event) => {
            if (event.key === "Enter") save(round); // A handler that returns false eats the key.
          },
        }),
      ),
    ),
    h(
      "div.row",
      {},
      whose
        ? h("h2", {}, h("bdi", {}, whose.name), ` · ${points(round)} points typed`)
        : h("h2.soft", {}, "Type a booklet's number"),
      known && h("span.soft", {}, "This booklet has marks already."),
      whose &&
        h("button.quiet", { onclick: () => total(round) }, "Type a total", h("kbd", {}, "W")),
    ),
    h(
      "ol.boxes",
      { id: "grid", tabindex: 0, "aria-label": "Marks", onkeydown },
      round.items.map(box),
    ),
    h(
      "div",
      { role: "alert" },
      (complaint || extra > 0) &&
        notice("wrong", "alert", complaint || `${extra} more than there are puzzles.`),
    ),
    pad(round),
    h(
      "ul.hints.soft",
      {},
      HINTS.map(([key, use]) => h("li", {}, h("kbd", {}, key), ` ${use}`)),
    ),
  );
}

/** @param {string} title @param {MarkedEntrant[]} entrants */
function listed(title, entrants) {
  const left = entrants.map(({ number }) => number);
  const more = left.length > MOST_LISTED ? ` and ${left.length - MOST_LISTED} more` : "";
  return h("p.soft", {}, `${title}: ${left.slice(0, MOST_LISTED).join(", ") || "none"}${more}.`);
}

/** @param {MarkedRound} round */
function remaining({ entrants, open, second_entry: required }) {
  const missing = entrants.filter(({ cells }) => cells.includes("missing"));
  const once = entrants.filter(({ cells, typists, excused }) =>
    required ? cells.includes("entered_once") : second && typists === 1 && !excused,
  );
  if (!open) return null;
  return [
    (missing.length > 0 || !once.length) && listed("Still to enter", missing),
    once.length > 0 && listed("Still to enter a second time", once),
  ];
}

/** @param {MarkedRound} round @param {Warning} warning */
function warned(round, warning) {
  const { words, refused } = warning;
  const dismiss = () => (receipts.warnings = receipts.warnings.filter((it) => it !== warning));
  const again = () => refused && dismiss() && retype(round, refused);
  return notice(
    refused ? "wrong" : "judging",
    "alert",
    words,
    refused?.round === round.id &&
      !round.finalised &&
      h("button", { disabled: Boolean(whose), onclick: again }, "Open it as typed"),
    h("button", { onclick: dismiss }, "OK"),
  );
}

openConsole(
  {
    roles: ["judge", "director"],
    whenOffline: "Marks are sent when it is back.",
    lasting: true,
    still: true,
  },
  (latest) => {
    staff = latest;
    const desk = currentDesk();
    if (!desk) return loading(watched.trouble);
    const { round } = desk;
    if (!round) return h("main", {}, nothingYet("No rounds", "This event has only play-offs."));
    const onchange = (/** @type {Event} */ event) => {
      second = /** @type {HTMLInputElement} */ (event.target).checked;
      if (!round.finalised) moveTo(whose ? "grid" : "number");
    };
    collect(latest.outbox, round);
    const unsent = latest.outbox.waiting.length;
    const saved = receipts.unread ? "Checking…" : receipts.saved.join(" ");
    return [
      h(
        "div.row.summary",
        {},
        roundChooser(desk, close),
        h(
          "label.tick",
          {},
          h("input", { type: "checkbox", checked: second, onchange }),
          "Second entry",
        ),
        round.open && counts(round),
      ),
      h(
        "main.typing",
        {},
        h("p.receipt", { role: "status" }, unsent ? `${unsent} not sent yet…` : saved),
        h(
          "div.warnings",
          { role: "alert" },
          receipts.warnings.map((it) => warned(round, it)),
        ),
        round.finalised ? nothingYet("Finalised", "The director can reopen it.") : booklet(round),
        !round.finalised && remaining(round),
      ),
    ];
  },
);
