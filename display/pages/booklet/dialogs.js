// The changes to a puzzle that need a question.

/** @import {Desk} from "../parts/console.js" */
/** @import {Question, Values} from "../parts/forms.js" */
/** @import {BookletToCheck, Draft} from "../wire/views.js" */
/** @import {Box} from "./paper.js" */

import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { answers, choice, drawn, number, text } from "../parts/forms.js";
import { change, go, open, saved, send, watched } from "./changes.js";
import { KINDS } from "./marks.js";
import { cutOut, grown } from "./paper.js";

const TITLE = text("title", "Title", { required: true });
const POINTS = number("points", "Points", { min: 0, max: 999999 });
const HOW = choice("how", "It is marked", [
  ["grid", "by the scanner, as a square grid"],
  ["eye", "by eye, from a cut of every scan"],
]);
const SIZE = ["Rows", "Columns"].map((it) =>
  number(it.toLowerCase(), it, { placeholder: "as found" }),
);
const SIDES = ["Left", "Top", "Right", "Bottom"].map((it) =>
  number(it, `${it}, mm`, { min: 0, step: "any", required: true }),
);

/**
 * @param {Desk} desk @param {string} title @param {Question[]} questions @param {Values} now
 * @param {(given: Values) => unknown} act @param {string} [advice]
 */
function form(desk, title, questions, now, act, advice) {
  const content = [advice && h("p.soft", {}, advice), drawn(questions, now)];
  return askUntilTaken(desk.outbox, { title, yes: "Save" }, content, (it) =>
    act(answers(questions, it)),
  );
}

/** Opens it, once it is there. @param {Desk} desk @param {object} fields */
async function add(desk, fields) {
  const known = watched.value?.drafts.map((it) => it.puzzle);
  if (!(await saved(desk)) || !(await change(desk, null, fields))) return false;
  await go(desk, {
    puzzle: watched.value?.drafts.find((it) => !known?.includes(it.puzzle))?.puzzle,
  });
  return true;
}

/** @param {Desk} desk @param {Draft} draft */
export function describe(desk, draft) {
  const questions = draft.joined ? [TITLE] : [TITLE, POINTS];
  return form(desk, "Title and points", questions, draft, (it) => change(desk, draft, it));
}

/** @param {Desk} desk */
export function addUnplaced(desk) {
  const advice = "It is on no page, so a judge enters its marks by eye.";
  return form(desk, "Just a title and points", [TITLE, POINTS], {}, (it) => add(desk, it), advice);
}

/**
 * A new puzzle's box, or an old one's rows and columns. The sides can be typed, for a keyboard.
 * @param {Desk} desk @param {BookletToCheck} booklet @param {Draft | null} draft @param {number} page @param {Box} box
 */
export function place(desk, booklet, draft, page, box) {
  const questions = [...(draft ? [] : [TITLE, POINTS]), HOW, ...SIZE];
  const title = `Puzzle ${booklet.drafts.length + 1}`;
  const now = { title, ...draft?.grid, how: draft && !draft.grid ? "eye" : "grid" };
  const sides = Object.fromEntries(SIDES.map(({ key }, n) => [key, box[n].toFixed(1)]));
  const keyed = draft?.layers.some((it) => it.marks.length);
  const content = [
    cutOut(booklet.pages[page], grown(box, 2), { "aria-label": "The box", class: "sample" }),
    drawn(questions, now),
    keyed && h("p.soft", {}, "Other rows or columns clear its key."),
    h("details", {}, h("summary", {}, "Its place on the page"), drawn(SIDES, sides)),
  ];
  const words = { title: draft ? "Rows and columns" : "A new puzzle", yes: "Save" };
  return askUntilTaken(desk.outbox, words, content, (given) => {
    const { how, ...fields } = answers(questions, given);
    const region = { page, box: SIDES.map(({ read }) => read(given)) };
    const eye = how === "eye";
    const all = { ...fields, by_eye: eye, confirmed: eye || null, place: region };
    return draft ? change(desk, draft, all) : add(desk, all);
  });
}

/** @param {Desk} desk @param {BookletToCheck} booklet @param {Draft} draft */
export function join(desk, { drafts }, draft) {
  const others = drafts.filter((it) => it !== draft && !it.joined && it.checked !== "example");
  const before = others.filter((it) => drafts.indexOf(it) < drafts.indexOf(draft)).at(-1);
  const which = choice(
    "joined",
    "It is one more grid of",
    others.map((it) => [it.puzzle, it.title]),
  );
  const advice = "That puzzle keeps its points, and earns them only when all its grids are right.";
  const act = (/** @type {Values} */ it) => change(desk, draft, { joined: Number(it.joined) });
  return form(desk, "Join grids", [which], { joined: before?.puzzle }, act, advice);
}

/** @param {Desk} desk @param {Draft} draft @param {(kind: any) => void} added */
export function addLayer(desk, draft, added) {
  const free = Object.entries(KINDS).filter(
    ([kind]) => !draft.layers.some((it) => it.kind === kind),
  );
  const kinds = choice(
    "kind",
    "Solvers also mark",
    free.map(([kind, { name }]) => [kind, name]),
  );
  const from = choice("from", "It starts", [
    ["", "empty"],
    ...draft.layers.map(
      ({ kind }) =>
        /** @type {[string, string]} */ ([
          kind,
          `in place of the ${KINDS[kind].name.toLowerCase()}, with the marks that fit`,
        ]),
    ),
  ]);
  return form(desk, "Another layer", [kinds, from], {}, async (given) => {
    const layer = given.from ? { kind: given.from, becomes: given.kind } : { kind: given.kind };
    const done = await change(desk, draft, { layer });
    if (done) added(given.kind);
    return done;
  });
}

/** @param {Desk} desk @param {Draft} draft */
export async function attach(desk, draft) {
  const content = [
    h("p.soft", {}, "Sheets are then marked by its rules. It must match the grid."),
    h("label", {}, "A puzz.link or Penpa+ link", h("input", { type: "text", name: "link" })),
    h("label", {}, "Or a puzzle file", h("input", { type: "file", name: "file" })),
    h("label", {}, "Genre, if it names none", h("input", { type: "text", name: "genre" })),
  ];
  await askUntilTaken(
    desk.outbox,
    { title: "Attach its rules", yes: "Attach" },
    content,
    (given) => {
      const file = /** @type {File} */ (given.get("file"));
      const body = file.name ? file : new Blob([String(given.get("link"))]);
      const query = { file: file.name, genre: String(given.get("genre")).trim() };
      return send(desk, draft, "attach", { body, query, doing: "Comparing and proving…" });
    },
  );
}

/** @param {Desk} desk @param {Draft} draft */
export async function readAgain(desk, draft) {
  const words = { title: "Read the key again?", yes: "Read it" };
  const keyed = draft.layers.some((it) => it.marks.length);
  if (keyed && !(await ask(words, h("p", {}, "What you have mended in it is lost.")))) return;
  if (await send(desk, draft, "key", { doing: "Reading the solutions…" })) open.key = null;
}

/** @param {Desk} desk @param {Draft} draft */
export async function remove(desk, draft) {
  const effect = h("p", {}, "It stays on the printed page, but is not marked.");
  if (await ask({ title: `Remove ${draft.title}?`, yes: "Remove" }, draft.area && effect)) {
    await change(desk, draft, { remove: true });
  }
}
