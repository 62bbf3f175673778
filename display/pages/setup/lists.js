// A round or a heat, with its puzzles.

/** @import {Desk} from "../parts/console.js" */
/** @import {CommandOf, List, Outline, Puzzle} from "../wire/views.js" */

import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { answers, drawn, number, text } from "../parts/forms.js";
import { icon } from "../parts/icons.js";
import { badge, notice } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { causeOf, request } from "../wire/access.js";
import { adding } from "./adding.js";
import { checkingPage, ownBooklet } from "./booklets.js";
import { acting, causes, give, post, work } from "./edits.js";
import { changeParts, changeScoring } from "./scoring.js";
import { changeList } from "./settings.js";

const RETRY_MS = 3000;
/** @type {import("../parts/forms.js").Question} */
const RULES = {
  key: "rules",
  draw: (rules) =>
    h("label.wide", {}, "Rules", h("textarea", { name: "rules", rows: 4, maxlength: 2000 }, rules)),
  read: (form) => String(form.get("rules")),
};

/** @type {Map<string, string>} */
const previews = new Map();

/** An image cannot carry the token, so it is fetched. @param {Puzzle} puzzle */
function preview({ number: puzzle, revision, title }) {
  const path = `/api/setup/puzzles/${puzzle}.svg?revision=${revision}`;
  if (!previews.has(path)) {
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
  const texts = [
    text("title", "Title", { placeholder: puzzle.title }),
    text("author", "Author"),
    text("link", "A corrected link (optional)", { maxlength: null }),
  ];
  const rules = puzzle.rules === null ? [] : [RULES];
  const parts = puzzle.points.map((_, part, { length }) => {
    const label = length > 1 ? `Points for part ${part + 1}` : "Points";
    return number(String(part), label, { min: 0, required: list.kind === "rounds" });
  });
  const now = {
    ...puzzle.points,
    title: puzzle.given_title,
    author: puzzle.author,
    rules: puzzle.rules,
  };
  const fields = drawn([...texts, ...parts, ...rules], now);
  const content = [preview(puzzle), fields];
  await askUntilTaken(desk.outbox, { title: puzzle.title, yes: "Save" }, content, async (form) => {
    const points = parts.map(({ read }) => read(form)).filter((it) => it !== null);
    const json = { ...answers([...texts, ...rules], form), points };
    const { problems } = await post(desk, "Saving…", `puzzles/${puzzle.number}`, { json });
    desk.outbox.refusal = causes(problems);
    return !problems.length;
  });
}

/** @param {Desk} desk @param {Puzzle} puzzle */
async function confirmKey(desk, { number: puzzle, title, digest, unconfirmed }) {
  const fetched = Array.from({ length: unconfirmed }, (_, at) =>
    request(`/api/setup/puzzles/${puzzle}.svg?key=${at + 1}`, { patience: 30_000 }),
  );
  try {
    const keys = (await Promise.all(fetched)).map((it) =>
      h("img.preview", { src: URL.createObjectURL(it), alt: `A solution of ${title}` }),
    );
    const effect =
      "Once it is confirmed, a sheet that is far from it gets no points with no judge.";
    const words = { title: `Is this the whole solution of ${title}?`, yes: "Confirm the key" };
    if (await ask(words, ...keys, h("p", {}, effect))) {
      await give(desk, { kind: "confirm_key", puzzle, digest });
    }
  } catch (error) {
    desk.outbox.refusal = causeOf(error);
  }
}

/**
 * The buttons that move and remove something.
 * @param {Desk} desk @param {string} label @param {CommandOf<"move_list" | "move_puzzle">} command With no place, it removes.
 * @param {{place: number, first?: number, count: number}} among @param {string} warning
 */
function arranging(desk, label, command, { place, first = 0, count }, warning) {
  const move = (/** @type {number} */ step, /** @type {string} */ word) => {
    const props = acting(desk, () => give(desk, { ...command, place: first + place + step }));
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
      await give(desk, command);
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

/** @param {Desk} desk @param {List} list @param {Puzzle} puzzle */
function tile(desk, list, puzzle) {
  const peers = list.puzzles.filter((it) => it.reserve === puzzle.reserve);
  const [place, first] = [peers.indexOf(puzzle), list.puzzles.indexOf(peers[0])];
  const numbered = puzzle.found && /^\w*\d\w*\. /.test(puzzle.title);
  const label = `${puzzle.reserve ? "Reserve " : ""}${numbered ? "" : `${place + 1}. `}${puzzle.title}`;
  const scored = puzzle.points.some((it) => it !== null);
  /** @type {CommandOf<"move_puzzle">} */
  const command = { kind: "move_puzzle", at: list.at, puzzle: puzzle.number };
  const warning =
    list.kind === "playoff.heats" && peers.length === 1 && !puzzle.reserve
      ? "A heat with no puzzles undoes any draw. To keep the draw, add the new puzzle first."
      : "The sheets that are printed for the others may need printing again.";
  return h(
    "li",
    { key: puzzle.number },
    !puzzle.found && preview(puzzle),
    h("b", {}, h("bdi", {}, label)),
    h(
      "p.soft",
      {},
      puzzle.waived
        ? badge({ tone: "judging", sign: "alert", words: "unproved" })
        : puzzle.genre === "answer-key"
          ? badge({ tone: "plain", sign: "dash", words: "answer key" })
          : badge({ tone: "right", sign: "tick", words: "proved" }),
      scored && ` ${counted(worth([puzzle]), "point")}`,
    ),
    list.kind === "rounds" &&
      h(
        "button.quiet",
        { ...acting(desk, () => changeParts(desk, list, puzzle)), "aria-label": `Parts: ${label}` },
        puzzle.parts ? `Scores by ${puzzle.parts.of}` : "Parts",
      ),
    puzzle.rules === "" && h("p.soft", {}, "It has no rules to print."),
    puzzle.unconfirmed > 0 &&
      !puzzle.found &&
      h(
        "button",
        {
          ...acting(desk, () => confirmKey(desk, puzzle)),
          "aria-label": `Check the key of ${label}`,
        },
        "Check the key",
      ),
    (!list.started || puzzle.reserve) &&
      h(
        "div.tools",
        {},
        puzzle.found
          ? h(
              "a.button.quiet",
              { href: checkingPage(list.at, puzzle.number), "aria-label": `Open ${label}` },
              icon("pencil"),
            )
          : h(
              "button.quiet",
              {
                ...acting(desk, () => describe(desk, list, puzzle)),
                "aria-label": `Edit ${label}`,
                title: "Title, author and points",
              },
              icon("pencil"),
            ),
        arranging(desk, label, command, { place, first, count: peers.length }, warning)
          // One that was found is removed where its box is.
          .slice(0, puzzle.found ? 2 : 3),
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
  if (format === "list" || format === "double-elimination") {
    const matches = playoff.matches[list.id];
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
  const needs = event.playoff?.short[list.id] ?? 0;
  const own = {
    rounds: [
      settings.teams ? "Team round" : "Round",
      counted(settings.minutes ?? 0, "minute"),
      counted(worth(puzzles), "point"),
    ],
    heats: [`Heat for ${playing}`, settings.stagger && "staggered"],
    "playoff.heats": [
      kind === "playoff.heats" && seeds(event, list),
      settings.side_by_side && "side by side",
      (settings.best_of ?? 1) > 1 && `best of ${settings.best_of}`,
      needs > 1 && `needs ${needs} puzzles`,
    ],
  }[kind];
  const reserves = puzzles.filter((it) => it.reserve).length;
  const inherits = settings.picked_by && !puzzles.length && !needs;
  const counts = [
    inherits
      ? "picks from the same pool"
      : (settings.picked_by ? "a pool of " : "") + counted(puzzles.length - reserves, "puzzle"),
    kind !== "rounds" && !inherits && (reserves ? counted(reserves, "reserve") : "no reserve"),
  ];
  return [...own, ...counts, started && "started, so fixed"].filter(Boolean).join(" · ");
}

/** @param {Desk} desk @param {Outline} event @param {List} list */
export function listCard(desk, event, list) {
  const { name } = list.settings;
  const open = work.open === list.at;
  const peers = event.lists.filter((it) => it.kind === list.kind);
  const warning = "Its puzzles leave the event with it.";
  const among = { place: peers.indexOf(list), count: peers.length };
  const round = list.kind === "rounds";
  return h(
    "section.played",
    { key: list.at, "aria-label": name },
    h(
      "div.row",
      {},
      h(
        "button.unfold",
        { "aria-expanded": String(open), onclick: () => (work.open = open ? undefined : list.at) },
        h("span", {}, h("b", {}, h("bdi", {}, name)), h("span.soft", {}, facts(event, list))),
      ),
      (!list.started || round) &&
        h(
          "div.tools",
          {},
          h(
            "button",
            {
              ...acting(desk, () => changeList(desk, event, list)),
              "aria-label": `Settings of ${name}`,
            },
            "Settings",
          ),
          round &&
            h(
              "button",
              {
                ...acting(desk, () => changeScoring(desk, list)),
                "aria-label": `Scoring of ${name}`,
              },
              "Scoring",
            ),
          list.kind !== "playoff.heats" &&
            !list.started &&
            arranging(desk, name, { kind: "move_list", at: list.at }, among, warning),
        ),
    ),
    list.obstacle && notice("judging", "alert", `It cannot start. ${sentence(list.obstacle)}`),
    ownBooklet(desk, list),
    open &&
      list.puzzles.length > 0 &&
      h(
        "ol.tiles",
        {},
        list.puzzles.map((puzzle) => tile(desk, list, puzzle)),
      ),
    open && !(list.started && round) && adding(desk, list),
  );
}
