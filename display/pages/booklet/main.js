// Checking what was found in the organiser's own booklet: what is unsure first.

/** @import {Desk} from "../parts/console.js" */
/** @import {BookletToCheck, Draft, Leaf} from "../wire/views.js" */
/** @import {Framed} from "./boxes.js" */
/** @import {Box} from "./paper.js" */

import { undoButton } from "../parts/buttons.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { badge, loading, nothingYet, notice, outOfDate } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { outcome, pickPdfs, takeDrops } from "../setup/booklets.js";
import { progress, work } from "../setup/edits.js";
import { token } from "../wire/access.js";
import { keepOnly, picture } from "../wire/pictures.js";
import { bench, picturesOf } from "./bench.js";
import { wholePage } from "./boxes.js";
import { action, at, change, CHECKED, go, open, waits, watched } from "./changes.js";
import { addUnplaced, place } from "./dialogs.js";

const LOOK_MS = 250;
const ORDER = Object.keys(CHECKED);

/** The puzzles' numbers. No row moves while the page is open. @type {number[]} */
const order = [];
let byTouch = false;
let looking = 0;

/** @param {BookletToCheck} booklet */
function inOrder({ drafts }) {
  const rank = (/** @type {Draft} */ it) =>
    waits(it) || it.checked === "example" ? ORDER.indexOf(it.checked) : ORDER.indexOf("confirmed");
  const fresh = drafts.filter((it) => !order.includes(it.puzzle));
  order.push(...fresh.sort((a, b) => rank(a) - rank(b)).map((it) => it.puzzle));
  return order.flatMap((number) => drafts.find((it) => it.puzzle === number) ?? []);
}

/** The next that waits for a person, or else simply the next. @param {Draft[]} drafts @param {Draft} draft */
function after(drafts, draft) {
  const index = drafts.indexOf(draft);
  const others = [...drafts.slice(index + 1), ...drafts.slice(0, index)];
  return others.find(waits) ?? (waits(draft) ? undefined : others[0]) ?? draft;
}

/** @param {Desk} desk @param {BookletToCheck} booklet @param {Draft[]} drafts @param {Draft} [current] */
function list(desk, booklet, drafts, current) {
  const row = (/** @type {Draft} */ draft) => {
    const { puzzle, title, points, checked, joined } = draft;
    const scored = booklet.scored && checked !== "example";
    const onclick = () => void (work.doing || go(desk, { puzzle }));
    return h(
      "li",
      { key: puzzle },
      h(
        "button",
        { onclick, "aria-current": draft === current && "true" },
        h("b", {}, h("bdi", {}, title)),
        badge(CHECKED[checked]),
        scored &&
          h(
            "span.soft",
            {},
            joined ? "joined" : points === null ? "no points" : counted(points, "point"),
          ),
      ),
    );
  };
  return h(
    "section.card.drafts",
    { key: "list", "aria-label": "Puzzles" },
    h("ol", {}, drafts.map(row)),
    !booklet.started &&
      booklet.scored &&
      action(desk, "Add one with no grid…", () => addUnplaced(desk)),
  );
}

/** @param {Desk} desk @param {Leaf[]} leaves @param {number} page @param {string} advice */
function turning(desk, leaves, page, advice) {
  const turn = (/** @type {number} */ to) => go(desk, { ...open.place, page: to });
  const onchange = (/** @type {Event} */ { target }) =>
    turn(/** @type {HTMLSelectElement} */ (target).selectedIndex);
  const step = (/** @type {string} */ label, /** @type {number} */ to) =>
    action(desk, label, () => turn(to), { disabled: !leaves[to], "data-repeats": true });
  const drawing = { "aria-pressed": String(byTouch), onclick: () => (byTouch = !byTouch) };
  return h(
    "div.row",
    {},
    h("p", {}, advice),
    h("button.by-touch", drawing, "Draw with a finger"),
    step("Earlier", page - 1),
    h(
      "select",
      { key: page, "aria-label": "Page", onchange },
      leaves.map((_, n) =>
        h("option", { selected: n === page }, `Page ${n + 1} of ${leaves.length}`),
      ),
    ),
    step("Later", page + 1),
  );
}

/** @param {Desk} desk @param {BookletToCheck} booklet @param {number} page */
function bookletPage(desk, booklet, page) {
  const [leaf, free] = [booklet.pages[page], !booklet.started && !work.doing];
  /** @type {Framed[]} */
  const frames = booklet.drafts.flatMap((draft) => {
    if (draft.area?.page !== page) return [];
    const confirmed = draft.checked === "by_eye" || null;
    const moved = (/** @type {Box} */ box) =>
      change(desk, draft, { place: { page, box }, confirmed });
    return {
      label: draft.title,
      tone: CHECKED[draft.checked].tone,
      box: (draft.grid ?? draft.area).box,
      open: () => go(desk, { puzzle: draft.puzzle }),
      moved: free ? moved : undefined,
    };
  });
  const drawn = (/** @type {Box} */ box) => place(desk, booklet, null, page, box);
  const advice = booklet.started
    ? "It has started, so its boxes are fixed."
    : "Draw a box round what was missed, without its outside clues. Drag a box or its corners to move it.";
  const middle = () =>
    drawn([0.25 * leaf.width, 0.25 * leaf.height, 0.75 * leaf.width, 0.5 * leaf.height]);
  return h(
    "section.card",
    { key: "page", "aria-label": "Page" },
    turning(desk, booklet.pages, page, advice),
    wholePage(leaf, `Page ${page + 1} of the booklet`, frames, free ? drawn : null, byTouch),
    !booklet.started && h("div", {}, action(desk, "Type a box…", middle)),
  );
}

/** @param {Desk} desk @param {BookletToCheck} booklet @param {Draft} draft @param {number} page */
function solutionsPage(desk, { solutions }, draft, page) {
  const back = () => go(desk, { puzzle: draft.puzzle });
  const moved = async (/** @type {Box} */ box) =>
    (await change(desk, draft, { solution: { page, box } })) && back();
  const own = draft.solution?.page === page ? [draft.solution] : [];
  const frames = own.map(({ box }) => ({
    label: draft.title,
    tone: "solving",
    box,
    open: back,
    moved,
  }));
  return h(
    "section.card",
    { key: "solutions", "aria-label": "Solutions" },
    turning(desk, solutions, page, `Draw a box round the solution of ${draft.title}.`),
    wholePage(solutions[page], `Page ${page + 1} of the solutions`, frames, moved, byTouch),
  );
}

/** @param {Desk} desk @param {BookletToCheck} booklet @param {Draft} [draft] */
function top(desk, booklet, draft) {
  const played = booklet.drafts.filter((it) => it.checked !== "example");
  const points = played.reduce((sum, it) => sum + (it.joined ? 0 : (it.points ?? 0)), 0);
  const left = played.filter(waits).length;
  const facts = [
    counted(played.filter((it) => !it.joined).length, "puzzle"),
    booklet.scored && counted(points, "point"),
    left > 0 && `${left} to check`,
  ];
  const done = !left && played.length > 0;
  return h(
    "div.row.top",
    { key: "top" },
    h(
      "div",
      {},
      h("h2", {}, h("bdi", {}, booklet.name)),
      h(
        "p.soft",
        { role: "status" },
        `${facts.filter(Boolean).join(" · ")} `,
        done && badge({ tone: "right", sign: "tick", words: "all checked" }),
      ),
    ),
    undoButton(desk, booklet.step),
    action(desk, "Whole pages", () => go(desk, { page: draft?.area?.page ?? 0 })),
    action(desk, "Replace the PDF…", () => pickPdfs(desk, at)),
    h(
      "a.button",
      { href: `/setup#${token}`, class: done && "main" },
      done ? "On to printing" : "Back to Setup",
    ),
  );
}

/** Fetches these and frees the rest. @param {Desk} desk @param {string[]} paths */
function hold(desk, paths) {
  keepOnly(paths);
  clearTimeout(looking);
  if (paths.map(picture).some((it) => !it.url)) looking = window.setTimeout(desk.redraw, LOOK_MS);
}

/** @param {Desk} desk */
function checking(desk) {
  const booklet = watched.follow(`/api/setup/booklet?${new URLSearchParams({ at })}`);
  if (!booklet && !watched.refused) return loading(watched.trouble);
  if (!booklet) return h("main", {}, nothingYet("Nothing to check", sentence(watched.trouble)));
  takeDrops(desk, at);
  const drafts = inOrder(booklet);
  let draft = drafts.find((it) => it.puzzle === open.place.puzzle);
  const leaves = draft ? booklet.solutions : booklet.pages;
  let page = leaves[open.place.page ?? -1] && open.place.page;
  if (!draft && page === undefined) {
    draft = drafts.find(waits) ?? drafts[0];
    open.place = draft ? { puzzle: draft.puzzle } : { page: (page = 0) };
  }
  let content;
  if (page !== undefined) {
    open.key = null;
    hold(
      desk,
      leaves.slice(page, page + 2).map((it) => it.picture),
    );
    content = draft ? solutionsPage(desk, booklet, draft, page) : bookletPage(desk, booklet, page);
  } else if (draft) {
    const [own, next] = [draft, after(drafts, draft)];
    hold(
      desk,
      [own, next].flatMap((it) => picturesOf(booklet, it)),
    );
    content = bench(desk, booklet, draft, (confirmed) =>
      go(desk, { puzzle: (confirmed && !waits(next) ? own : next).puzzle }),
    );
  }
  const none = !drafts.length && notice("judging", "alert", "No puzzle was found in this booklet.");
  return h(
    "main.booklet",
    {},
    top(desk, booklet, draft),
    h("div.top.told", { key: "told" }, outOfDate(desk.live, watched.trouble), outcome(false), none),
    list(desk, booklet, drafts, draft),
    content,
    progress(),
  );
}

// Enter confirms from anywhere but a control with a meaning of its own.
addEventListener("keydown", (event) => {
  const { key, repeat, target } = event;
  const busy = /** @type {Element} */ (target).closest(
    "dialog, a, select, button:not([aria-current], .keypad *)",
  );
  const confirm = /** @type {HTMLElement | null} */ (document.querySelector(".confirm"));
  if (key !== "Enter" || repeat || busy || !confirm) return;
  event.preventDefault();
  confirm.click();
});

openConsole(
  { roles: ["director"], whenOffline: "Nothing can be changed. Reconnecting…", still: true },
  checking,
);
