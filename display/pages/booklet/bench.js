// One puzzle as it is printed, with its key over it and its solution beside it.

/** @import {Desk} from "../parts/console.js" */
/** @import {BookletToCheck, Draft, DraftLayer, Kind, Region} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { badge, notice } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { acting, give, work } from "../setup/edits.js";
import { picture } from "../wire/pictures.js";
import { action, change, CHECKED, go, open, saved, waits } from "./changes.js";
import { addLayer, attach, describe, join, place, readAgain, remove } from "./dialogs.js";
import { KINDS } from "./marks.js";
import { board, Mending } from "./mending.js";
import { cutOut, grown } from "./paper.js";

/** A key cannot be confirmed sooner, so a second press never confirms the next one unseen. */
const SEEN_MS = 600;
const NEEDS = { required: "required", optional: "optional", alternative: "an alternative" };
/** @type {Partial<Record<Draft["checked"], string>>} */
const ADVICE = {
  not_a_grid:
    "This was not understood as a square grid. Judges can mark it by eye. If it is a grid, set its rows and columns.",
  no_key: "It has no key. Enter one, or leave it to the judges.",
  example: "An example earns no points, and is not marked.",
};

let shown = { what: "", since: 0 };
/** The layer that was last chosen, which outlasts a save. @type {Kind | undefined} */
let chosen;
let bare = false;

/** @param {Region} region */
const around = ({ box }) => grown(box, 0.03 * Math.max(box[2] - box[0], box[3] - box[1]));

/** @param {Draft} draft */
const attachedPicture = ({ puzzle, digest }) =>
  `/api/setup/puzzles/${puzzle}.svg?key=1&v=${digest}`;

/** @param {BookletToCheck} booklet @param {Draft} draft */
export function picturesOf({ pages, solutions }, draft) {
  const { area, solution, attached } = draft;
  const beside = attached ? attachedPicture(draft) : solution && solutions[solution.page]?.picture;
  return [area && pages[area.page].picture, beside].flatMap((it) => it || []);
}

/** @param {Draft} draft */
function keyOf(draft) {
  const { key } = open;
  if (!draft.grid || draft.attached) return (open.key = null);
  if (key?.draft.puzzle === draft.puzzle && key.draft.digest === draft.digest) {
    key.draft = draft;
  } else {
    open.key = new Mending(draft, draft.grid);
    if (key?.draft.puzzle === draft.puzzle) open.key.cursor = key.cursor;
    else [chosen, bare] = [undefined, false];
  }
  if (open.key && draft.layers.some((it) => it.kind === chosen)) open.key.kind = chosen;
  return open.key;
}

/** @param {Desk} desk @param {BookletToCheck} booklet @param {Draft} draft */
function seen(desk, booklet, draft) {
  const there = !bare && picturesOf(booklet, draft).every((it) => picture(it).url);
  const what = there ? `${draft.puzzle} ${draft.digest}` : "";
  if (what !== shown.what) {
    shown = { what, since: performance.now() };
    setTimeout(desk.redraw, SEEN_MS + 20);
  }
  return there && performance.now() - shown.since >= SEEN_MS;
}

/** @param {Desk} desk @param {Mending} key @param {DraftLayer} layer */
function layerTools(desk, key, { kind, need, marks }) {
  const { name } = KINDS[kind];
  const onchange = async (/** @type {Event} */ { target }) => {
    const select = /** @type {HTMLSelectElement} */ (target);
    const layer = { kind, need: select.value };
    if (work.doing || !(await change(desk, key.draft, { layer }))) select.value = need;
  };
  const drop = () => change(desk, key.draft, { layer: { kind, remove: true } });
  const pressed = String(kind === key.kind);
  return h(
    "fieldset",
    { key: kind, "aria-label": name },
    h(
      "button",
      { "aria-pressed": pressed, onclick: () => (chosen = kind) },
      `${name} `,
      h("span.soft", {}, marks.length),
    ),
    key.layers.length > 1 && [
      h(
        "select",
        { key: need, "aria-label": `${name} in an answer`, onchange },
        Object.entries(NEEDS).map(([value, words]) =>
          h("option", { value, selected: value === need }, words),
        ),
      ),
      h(
        "button.quiet",
        {
          ...acting(desk, drop),
          "aria-label": `Remove the ${name.toLowerCase()}`,
          title: "Remove",
        },
        icon("cross"),
      ),
    ],
  );
}

/** For a finger, and for signs that have no key. @param {Mending} key */
function keypad(key) {
  const { kind, cursor } = key;
  if (!kind || !cursor || key.onEdges || KINDS[kind].values.length === 1) return null;
  const typed = { number: "1234567890", letter: "ABCDEFGHIJKLMNOPQRSTUVWXYZ" }[String(kind)];
  const press = (/** @type {string} */ label, /** @type {(time: number) => void} */ act) => {
    const onclick = (/** @type {Event} */ event) => void (work.doing || act(event.timeStamp));
    return h("button", { key: label, "data-repeats": true, onclick }, label);
  };
  return h(
    "div.row.keypad",
    { role: "group", "aria-label": "Keypad" },
    [...(typed ?? "")].map((sign) => press(sign, (time) => key.type(sign, time))),
    KINDS[kind].values.map((value) => press(String(value), () => key.put(cursor, value))),
    press("Clear", () => key.put(cursor, undefined)),
  );
}

/** @param {Mending} key */
function howToMend({ kind }) {
  if (kind === "number" || kind === "letter") return "To mend it, click a cell and type.";
  if (kind === "line")
    return "Click between two cells, or Shift and an arrow. Shift-click doubles.";
  if (kind === "border") return "To mend it, click an edge, or press Shift and an arrow.";
  return "To mend it, click a cell, or use the arrows and Space.";
}

/** @param {BookletToCheck} booklet @param {Draft} draft @param {Mending | null} key */
function twins({ pages, solutions }, draft, key) {
  const { area, solution, attached } = draft;
  const src = attached && picture(attachedPicture(draft)).url;
  const leaf = solution && solutions[solution.page];
  const none = solutions.length ? "No solution was found." : "There is no solutions file.";
  return h(
    "div.twins",
    {},
    h(
      "figure",
      {},
      !area
        ? h("p.soft", {}, "It is on no page. A judge enters its marks by eye.")
        : key
          ? board(key, pages[area.page], around(area), bare)
          : cutOut(pages[area.page], around(area), { "aria-label": "The puzzle" }),
      key && keypad(key),
      area && h("figcaption", {}, `Page ${area.page + 1}. `, key && howToMend(key)),
      key && h("p.unseen", { role: "status" }, key.told),
    ),
    h(
      "figure",
      {},
      src && h("img.paper", { src, alt: "The attached puzzle", vars: { aspect: 1 } }),
      !attached && leaf && cutOut(leaf, around(solution), { "aria-label": "The solution" }),
      h(
        "figcaption",
        {},
        attached ? `Attached: ${attached}.` : leaf ? `Solutions, page ${solution.page + 1}.` : none,
      ),
    ),
  );
}

/** @param {Desk} desk @param {BookletToCheck} booklet @param {Draft} draft */
function rarer(desk, booklet, draft) {
  const { area, grid, puzzle, solution, attached, joined } = draft;
  const [example, solved] = [draft.checked === "example", booklet.solutions.length > 0];
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    action(desk, label, act);
  const page = solution?.page ?? Math.min(area?.page ?? 0, booklet.solutions.length - 1);
  return h(
    "div.row.rare",
    {},
    !booklet.started && [
      area && button("Move its box", () => go(desk, { page: area.page })),
      area &&
        !attached &&
        button("Rows and columns…", () =>
          place(desk, booklet, draft, area.page, (grid ?? area).box),
        ),
      grid &&
        !attached &&
        button("Mark by eye", () => change(desk, draft, { by_eye: true, confirmed: true })),
      joined
        ? button("Unjoin", () => change(desk, draft, { joined: 0 }))
        : booklet.scored &&
          !example &&
          booklet.drafts.length > 1 &&
          button("Join…", () => join(desk, booklet, draft)),
      area &&
        button(example ? "It is a puzzle" : "It is an example", () =>
          change(desk, draft, { example: !example }),
        ),
      area && !example && button("Attach a link or file…", () => attach(desk, draft)),
    ],
    solved && !attached && button("Point to its solution", () => go(desk, { puzzle, page })),
    solved && grid && !attached && button("Read its key again", () => readAgain(desk, draft)),
    !booklet.started && button("Remove", () => remove(desk, draft)),
  );
}

/** @param {Desk} desk @param {BookletToCheck} booklet @param {Draft} draft @param {(confirmed: boolean) => unknown} onward */
export function bench(desk, booklet, draft, onward) {
  const { title, points, checked, puzzle, digest } = draft;
  const key = keyOf(draft);
  const keyless = key && !key.layers.some((it) => it.marks.length);
  const wanted = (waits(draft) || key?.changed) && !keyless && checked !== "example";
  const confirm = async () => {
    const done = draft.attached
      ? await give(desk, { kind: "confirm_key", puzzle, digest })
      : await change(desk, draft, { confirmed: true });
    if (done) await onward(true);
  };
  const ready = seen(desk, booklet, draft);
  const first = booklet.drafts.find((it) => it.puzzle === draft.joined);
  const unscored = booklet.scored && points === null && !first && checked !== "example";
  const doubts = [
    ADVICE[checked],
    checked === "no_key" && booklet.scored && "If many answers agree, that is offered as the key.",
    ...draft.doubts.map(sentence),
    draft.unsure.length > 0 && `Look at the ${counted(draft.unsure.length, "place")} in amber.`,
    unscored && "No points were found for it.",
  ].filter(Boolean);
  const worth = first ? `part of ${first.title}` : points !== null && counted(points, "point");
  return h(
    "section.card.bench",
    { key: "bench", "aria-label": "Puzzle" },
    h(
      "div.row.head",
      {},
      h("h2", {}, h("bdi", {}, title), " ", worth && h("small.soft", {}, worth)),
      badge(key?.changed ? { tone: "judging", sign: "pencil", words: "mended" } : CHECKED[checked]),
      !booklet.started && action(desk, "Title and points…", () => describe(desk, draft)),
      action(desk, "Next", () => onward(false)),
      h(
        "button.main.confirm",
        { ...acting(desk, confirm), disabled: !(desk.live && wanted && ready) },
        draft.grid ? "Confirm the key" : "Confirm by eye",
        h("kbd", { "aria-hidden": "true" }, "↵"),
      ),
    ),
    doubts.length > 0 && notice("judging", "alert", doubts.join(" ")),
    twins(booklet, draft, key),
    key &&
      h(
        "div.row.layers",
        {},
        key.layers.map((layer) => layerTools(desk, key, layer)),
        action(desk, "Add a layer…", () => addLayer(desk, draft, (kind) => (chosen = kind))),
        h(
          "button",
          { "aria-pressed": String(bare), onclick: () => (bare = !bare) },
          "Hide the key",
        ),
        key.changed && [
          action(desk, "Take back", () => key.undo(), { "data-repeats": true }),
          action(desk, "Save", () => saved(desk)),
        ],
      ),
    rarer(desk, booklet, draft),
  );
}
