// One finalist's sheet beside the solution.

/** @import {Seat} from "../audience/desk.js" */
/** @import {Commentary} from "../wire/views.js" */

import { desk } from "../audience/desk.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { sentence } from "../parts/words.js";
import { picture } from "../wire/pictures.js";

/**
 * @param {Seat} seat @param {Commentary | null} known
 * @param {number} place The puzzle whose solution is wanted.
 * @param {(place: number) => void} choose
 */
export function closeUp(seat, known, place, choose) {
  const { puzzles } = seat.heat;
  const puzzle = known?.puzzles[place];
  const { url, trouble } = puzzle?.solution ? picture(puzzle.solution) : {};
  const { title } = puzzles[place];
  const missing = () => {
    if (known && !puzzle) return [icon("lock"), " Sealed until a finalist reaches it"];
    return trouble ? sentence(trouble) : "Loading…";
  };
  return h(
    "section.card.close-up",
    { "aria-label": "Sheet and solution" },
    desk(seat),
    h(
      "div.solution",
      {},
      h("h2", {}, `Solution: ${title}`),
      url
        ? h("img", { src: url, alt: `The solution of ${title}` })
        : h("p.withheld", {}, missing()),
      h(
        "div.puzzle-keys",
        { role: "group", "aria-label": "Puzzle" },
        puzzles.map((it, index) =>
          h(
            "button",
            {
              onclick: () => choose(index),
              "aria-pressed": String(index === place),
              "aria-label": `${index + 1}. ${it.title}`,
              title: it.title,
            },
            index + 1,
          ),
        ),
      ),
    ),
    puzzle && h("p.soft.rules", {}, puzzle.rules),
  );
}
