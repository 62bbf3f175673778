// A round or a heat, with its puzzles.

/** @import {Desk, List, Outline, Puzzle} from "./shapes.js" */

import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { badge } from "../parts/widgets.js";
import { counted } from "../parts/words.js";
import { request } from "../wire/access.js";
import { adding } from "./adding.js";
import { acting, edit, work } from "./edits.js";
import { changeList, field } from "./settings.js";

const RETRY_MS = 3000;

/** @type {Map<string, string>} */
const previews = new Map();

/** An image cannot carry the token, so it is fetched. @param {Puzzle} puzzle */
function preview({ number, revision, title }) {
  const path = `/api/setup/puzzles/${number}.svg?revision=${revision}`;
  if (number && !previews.has(path)) {
    previews.set(path, "");
    request(path, { patience: 30_000 }).then(
      (picture) => previews.set(path, URL.createObjectURL(picture)),
      () => setTimeout(() => previews.delete(path), RETRY_MS),
    );
  }
  const src = previews.get(path);
  return src ? h("img.preview", { src, alt: `The grid of ${title}` }) : h("div.preview");
}

/** @param {Puzzle[]} puzzles */
function worth(puzzles) {
  return puzzles.flatMap((it) => it.points).reduce((/** @type {number} */ a, b) => a + (b ?? 0), 0);
}

/** @param {Desk} desk @param {List} list @param {Puzzle} puzzle */
async function describe(desk, list, puzzle) {
  const needed = list.kind === "rounds";
  const form = await ask(
    { title: puzzle.title, yes: "Save" },
    preview(puzzle),
    field("Title", "title", puzzle.given_title, { placeholder: puzzle.title }),
    field("Author", "author", puzzle.author),
    ...puzzle.points.map((value, part, { length }) =>
      h(
        "label",
        {},
        length > 1 ? `Points for part ${part + 1}` : "Points",
        h("input", { type: "number", name: "points", min: 0, value, required: needed }),
      ),
    ),
    puzzle.is_link && field("A corrected link (optional)", "link", "", { maxlength: null }),
  );
  if (!form) return;
  await edit(desk, {
    do: "describe",
    at: list.at,
    puzzle: puzzle.name,
    title: String(form.get("title")).trim() || null,
    author: String(form.get("author")).trim() || null,
    points: form.getAll("points").filter(Boolean).map(Number),
    link: String(form.get("link") ?? "").trim() || null,
  });
}

/**
 * The buttons that move and remove something.
 * @param {Desk} desk @param {string} label @param {{at: string, puzzle?: string}} which
 * @param {number} place @param {number} count @param {string} warning
 */
function arranging(desk, label, which, place, count, warning) {
  const move = (/** @type {number} */ step, /** @type {string} */ word) => {
    const props = acting(desk, () => edit(desk, { do: "move", ...which, step }));
    const disabled = props.disabled || place + step < 0 || place + step >= count;
    const arrow = step < 0 ? "M12 19V5M6 11l6-6 6 6" : "M12 5v14M6 13l6 6 6-6";
    return h(
      "button.quiet",
      { ...props, disabled, "aria-label": `Move ${label} ${word}`, title: `Move ${word}` },
      h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: arrow })),
    );
  };
  const remove = async () => {
    if (await ask({ title: `Remove ${label}?`, yes: "Remove" }, h("p", {}, warning))) {
      await edit(desk, { do: "move", ...which });
    }
  };
  return [
    move(-1, "earlier"),
    move(1, "later"),
    h(
      "button.quiet",
      { ...acting(desk, remove), "aria-label": `Remove ${label}`, title: "Remove" },
      icon("cross"),
    ),
  ];
}

/** @param {Desk} desk @param {List} list @param {Puzzle} puzzle @param {number} place */
function tile(desk, list, puzzle, place) {
  const label = `${place + 1}. ${puzzle.title}`;
  const scored = puzzle.points.some((it) => it !== null);
  const which = { at: list.at, puzzle: puzzle.name };
  const warning =
    list.kind === "playoff.heats" && list.puzzles.length === 1
      ? "A heat with no puzzles undoes any draw. To keep the draw, add the new puzzle first."
      : "The sheets that are printed for the others may need printing again.";
  return h(
    "li",
    { key: puzzle.name },
    preview(puzzle),
    h("b", {}, h("bdi", {}, label)),
    h(
      "p.soft",
      {},
      !puzzle.number
        ? badge({ tone: "judging", sign: "alert", words: "not read yet" })
        : puzzle.waived
          ? badge({ tone: "judging", sign: "alert", words: "unproved" })
          : puzzle.genre === "answer-key"
            ? badge({ tone: "plain", sign: "dash", words: "answer key" })
            : badge({ tone: "right", sign: "tick", words: "proved" }),
      scored && ` ${counted(worth([puzzle]), "point")}`,
    ),
    !list.started &&
      h(
        "div.tools",
        {},
        h(
          "button.quiet",
          {
            ...acting(desk, () => describe(desk, list, puzzle)),
            "aria-label": `Edit ${label}`,
            title: "Title, author and points",
          },
          icon("pencil"),
        ),
        arranging(desk, label, which, place, list.puzzles.length, warning),
      ),
  );
}

/** Who plays in a heat of the play-off. @param {Outline} event @param {List} list */
function seeds({ playoff, lists }, list) {
  if (!playoff) return "";
  const stages = lists.filter((it) => it.kind === "playoff.heats");
  const { format, qualifiers } = playoff.settings;
  const place = stages.indexOf(list);
  const before = stages[place - 1]?.settings;
  if (format === "bracket") {
    const seats = 2 ** (stages.length - place);
    const matches = Math.min(qualifiers, seats) - seats / 2;
    return `${matches} ${matches > 1 ? "matches" : "match"}`;
  }
  const [best, worst] = [list.settings.best_seed, (before?.best_seed ?? qualifiers + 1) - 1];
  const joining = best === worst ? `Seed ${best}` : `Seeds ${best} to ${worst}`;
  return before ? `${joining}, and the winner of ${before.name}` : joining;
}

/** @param {Outline} event @param {List} list */
function facts(event, list) {
  const { kind, settings, puzzles, started } = list;
  const playing = settings.competitors?.length ?? event.people.length;
  const own = {
    rounds: [
      settings.teams ? "Team round" : "Round",
      counted(settings.minutes ?? 0, "minute"),
      counted(worth(puzzles), "point"),
    ],
    heats: [`Heat for ${playing}`, settings.stagger && "staggered"],
    "playoff.heats": [kind === "playoff.heats" && seeds(event, list)],
  }[kind];
  return [...own, counted(puzzles.length, "puzzle"), started && "started, so fixed"]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Desk} desk @param {Outline} event @param {List} list */
export function listCard(desk, event, list) {
  const { name } = list.settings;
  const open = work.open === list.at;
  const peers = event.lists.filter((it) => it.kind === list.kind);
  const warning = "Its puzzles leave the event with it. Uploaded files stay in the folder.";
  return h(
    "section.played",
    { key: list.at, "aria-label": name },
    h(
      "div.row",
      {},
      h(
        "button.unfold",
        { "aria-expanded": String(open), onclick: () => (work.open = open ? null : list.at) },
        h("span", {}, h("b", {}, h("bdi", {}, name)), h("span.soft", {}, facts(event, list))),
      ),
      !list.started &&
        h(
          "div.tools",
          {},
          h(
            "button",
            { ...acting(desk, () => changeList(event, list)), "aria-label": `Settings of ${name}` },
            "Settings",
          ),
          list.kind !== "playoff.heats" &&
            arranging(desk, name, { at: list.at }, peers.indexOf(list), peers.length, warning),
        ),
    ),
    open &&
      list.puzzles.length > 0 &&
      h(
        "ol.tiles",
        {},
        list.puzzles.map((puzzle, place) => tile(desk, list, puzzle, place)),
      ),
    open && !list.started && adding(desk, list),
  );
}
