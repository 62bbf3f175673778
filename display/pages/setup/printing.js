// Making the event's PDFs, and downloading them.

/** @import {Desk} from "../parts/console.js" */
/** @import {List, Outline, SetupAnswer} from "../wire/views.js" */

import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { saveAs } from "../parts/download.js";
import { icon } from "../parts/icons.js";
import { badge, notice } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";
import { recall, remember } from "../wire/storage.js";
import { acting, post, work } from "./edits.js";

const OTHERS = {
  instructions: "Instruction booklet",
  solutions: "Solutions",
  labels: "Desk labels",
  seating: "Seating lists",
  cards: "Proctors' cards",
};

/** @type {Record<List["printed"], Parameters<typeof badge>[0]>} */
const PRINTED = {
  no: { tone: "plain", sign: "dash", words: "not printed" },
  stale: { tone: "judging", sign: "alert", words: "print again" },
  yes: { tone: "right", sign: "tick", words: "printed" },
};

export const LAYOUTS = {
  "one-side": "One side",
  "both-sides": "Both sides",
  folded: "Folded A3 or tabloid",
};

const STALE = "stale";
/** The check before a start links here to print what it found. */
let asked = new URLSearchParams(location.search).has(STALE);
let paper = recall("localStorage", "paper") === "letter" ? "letter" : "a4";
/** Of booklets. With none, each round is printed as it was last time. */
let layout = "";
/** The last run, shown under the row that asked for it. @type {(SetupAnswer & {row: string, turn: number}) | null} */
let made = null;

/** @param {Desk} desk @param {string} name */
function download({ outbox }, name) {
  return saveAs(outbox, `/api/setup/pdf?${new URLSearchParams({ name })}`, name);
}

/** @param {Desk} desk @param {string} row @param {object} wanted */
export async function print(desk, row, wanted) {
  const json = { what: "sheets", paper, ...wanted };
  made = { row, ...(await post(desk, "Making the PDF…", "print", { json })), turn: work.turn };
  const files = made.files ?? [];
  for (const { name } of row === STALE ? files : files.slice(0, 1)) await download(desk, name);
}

/** @param {Desk} desk @param {Outline} event */
function stale(desk, event) {
  const reprint = () => print(desk, STALE, { what: STALE });
  if (asked && desk.live) {
    asked = false;
    history.replaceState(null, "", location.pathname + location.hash);
    setTimeout(() => {
      document.querySelector(".printing")?.scrollIntoView();
      reprint();
    });
  }
  const words = `Out of date: ${event.stale.join("; ")}.`;
  const button = h("button.main", acting(desk, reprint), "Print just those");
  return h(
    "div",
    {},
    event.stale.length > 0 && notice("judging", "alert", words, button),
    result(desk, STALE),
  );
}

/** @param {List} list */
function scope({ kind, id, label }) {
  return kind === "rounds" ? { round: label } : { heat: id };
}

/** @param {List} list */
function booklets(list) {
  return { ...scope(list), ...(list.kind === "rounds" && layout && { layout }) };
}

/** @param {Desk} desk @param {List} list */
async function more(desk, list) {
  const option = (/** @type {string} */ value, /** @type {string} */ words) =>
    h(
      "label.ticked",
      {},
      h("input", { type: "radio", name: "what", value, required: true }),
      words,
    );
  const round = list.kind === "rounds";
  const words = { title: `Print for ${list.settings.name}`, yes: "Make the PDF" };
  const content = [
    h(
      "div",
      {},
      option("solutions", OTHERS.solutions),
      option("cards", OTHERS.cards),
      round && list.started && option("slips", "Score slips"),
      round && list.started && option("returned", "Each one's scanned pages, with the marks"),
      !list.own_booklet && option("competitor", "Only the competitor or team with this number"),
      round && !list.own_booklet && option("spares", "This number of spare booklets"),
    ),
    h("label", {}, "Number", h("input", { type: "number", name: "number", min: 1, value: 1 })),
  ];
  await askUntilTaken(desk.outbox, words, content, async (form) => {
    const what = String(form.get("what"));
    const numbered = ["competitor", "spares"].includes(what);
    const wanted = numbered ? { ...booklets(list), [what]: Number(form.get("number")) } : { what };
    await print(desk, list.at, { ...scope(list), ...wanted });
    if (made?.files?.length) return true;
    desk.outbox.refusal = made?.problems.join("; ") ?? "";
    return false;
  });
}

/** @param {Desk} desk @param {string} row */
export function result(desk, row) {
  const mine = made?.row === row && made.turn === work.turn ? made : null;
  return h(
    "div.told",
    { role: "status" },
    (mine?.problems ?? []).map((it) =>
      notice("wrong", "cross", [h("b", {}, "Not printed. "), sentence(it)]),
    ),
    (mine?.files ?? []).map(({ name, advice }) =>
      notice(
        "right",
        "tick",
        [h("b", {}, name), ` ${advice}`],
        h(
          "button",
          { onclick: () => download(desk, name), "aria-label": `Download ${name}` },
          "Download",
        ),
      ),
    ),
  );
}

/** @param {Desk} desk @param {List} list */
function entry(desk, list) {
  const { name } = list.settings;
  const what = list.kind === "rounds" ? "Booklets" : "Sheets";
  const unready = list.puzzles.some((it) => !it.reserve)
    ? list.kind === "playoff.heats"
      ? "needs the draw"
      : "needs people"
    : "needs puzzles";
  return h(
    "li",
    { key: list.at },
    h(
      "div.row",
      {},
      h(
        "p",
        {},
        h("b", {}, h("bdi", {}, name)),
        " ",
        badge(list.set_up ? PRINTED[list.printed] : { ...PRINTED.no, words: unready }),
      ),
      list.own_booklet && h("p.soft", {}, "In your own booklet: use hall booklet print."),
      list.set_up && [
        !list.own_booklet &&
          h(
            "button",
            {
              ...acting(desk, () => print(desk, list.at, booklets(list))),
              class: list.printed !== "yes" && !list.started && "main",
              "aria-label": `${what} for ${name}`,
            },
            icon("print"),
            what,
          ),
        h(
          "button",
          { ...acting(desk, () => more(desk, list)), "aria-label": `More for ${name}` },
          "More…",
        ),
      ],
    ),
    result(desk, list.at),
  );
}

/** The trial has one too. @param {string} label */
export function paperChoice(label) {
  const onchange = (/** @type {Event} */ { target }) => {
    paper = /** @type {HTMLSelectElement} */ (target).value;
    remember("localStorage", "paper", paper);
    for (const twin of document.querySelectorAll("select.size")) Reflect.set(twin, "value", paper);
  };
  return h(
    "select.size",
    { "aria-label": label, onchange },
    h("option", { value: "a4", selected: paper === "a4" }, "A4"),
    h("option", { value: "letter", selected: paper === "letter" }, "Letter"),
  );
}

/** Only what a trial has allowed is offered. @param {Outline} event */
function layoutChoice({ layouts }) {
  const onchange = (/** @type {Event} */ { target }) => {
    layout = /** @type {HTMLSelectElement} */ (target).value;
  };
  if (layouts.length < 2 || !layouts.some((it) => it === layout)) layout = "";
  const options = [["", "As last time, or one side"], ...layouts.map((it) => [it, LAYOUTS[it]])];
  return (
    layouts.length > 1 &&
    h(
      "select",
      { key: layouts.join(), "aria-label": "Layout of booklets", onchange },
      options.map(([value, words]) => h("option", { value, selected: value === layout }, words)),
    )
  );
}

/** @param {Desk} desk @param {Outline} event */
export function printing(desk, event) {
  const own = event.lists.filter(
    (it) => it.kind !== "playoff.heats" || !(event.drawn.length || it.settings.picked_by),
  );
  const pool = event.lists.some((it) => it.settings.picked_by) && { pool: "The pool's sheets" };
  const ready = event.lists.some((list) => list.puzzles.length);
  return h(
    "section.card.printing",
    { key: "print", "aria-label": "Print" },
    h("div.row", {}, h("h2", {}, "6. Print"), layoutChoice(event), paperChoice("Paper")),
    !ready && h("p.soft", {}, "There is nothing to print until a round or heat has puzzles."),
    ready && [
      stale(desk, event),
      h(
        "ul",
        {},
        [...own, ...event.drawn].map((list) => entry(desk, list)),
      ),
      h(
        "div.row",
        {},
        Object.entries({ ...pool, ...OTHERS }).map(([what, name]) =>
          h(
            "button",
            acting(desk, () => print(desk, "", { what })),
            name,
          ),
        ),
      ),
      result(desk, ""),
    ],
  );
}
