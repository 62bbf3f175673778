// Which pages of this booklet, and which booklets of the round, are still to be scanned.

/** @import {ScannedBooklet, Scanning} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { notice } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { source } from "../wire/photos.js";
import { Watch } from "../wire/watch.js";

/** The feed gives a station no sign of other stations' work, as it could betray the judges'. */
const FRESH_MS = 3000;

/** @type {Watch<Scanning>} */
const watched = new Watch();
let chosen = "";
setInterval(() => !document.hidden && watched.value?.round && watched.refresh(), FRESH_MS);
// The round follows the booklets, unless another is being looked at.
addEventListener("settled", () => (chosen = ""));

export function scanning() {
  const path = `/api/scanning?${new URLSearchParams({ source, round: chosen })}`;
  return watched.follow(path, watched.value);
}

/** Such as 1–4, 7. @param {number[]} numbers */
function runs(numbers) {
  const firsts = numbers.filter((it, place) => numbers[place - 1] !== it - 1);
  const lasts = numbers.filter((it, place) => numbers[place + 1] !== it + 1);
  return firsts.map((it, place) => (it === lasts[place] ? it : `${it}–${lasts[place]}`)).join(", ");
}

/** @param {ScannedBooklet} booklet */
function lacks({ again, missing }) {
  const words = [
    again.length && `try ${runs(again)} again`,
    missing.length && `missing ${runs(missing)}`,
  ];
  return words.filter(Boolean).join("; ");
}

/** Never red, green or a tick, which would look like verdicts. @param {Scanning | null} progress */
export function currentBooklet(progress) {
  const booklet = progress?.round?.booklets.find((it) => it.number === progress.current);
  if (!progress?.round || !booklet) return null;
  const chip = (/** @type {number} */ puzzle) => {
    const lacking = booklet.missing.includes(puzzle) ? "missing" : "scanned";
    const state = booklet.again.includes(puzzle) ? "again" : lacking;
    return h("li", { key: puzzle, class: state, title: `Puzzle ${puzzle}: ${state}` }, puzzle);
  };
  const whole = progress.back_due ? "now show the back of the last page" : "every puzzle is in";
  return h(
    "div.booklet",
    { role: "group", "aria-label": "This booklet" },
    h("h3", {}, `No. ${booklet.number} · ${booklet.name}`),
    h("ol.chips", {}, progress.round.puzzles.map(chip)),
    h("p", {}, sentence(lacks(booklet) || whole)),
  );
}

/** @param {Scanning | null} progress */
export function bookletsLeft(progress) {
  if (!progress?.round) return null;
  const { round, rounds, reading, troubles, advice } = progress;
  const lacking = round.booklets.filter(lacks);
  const begun = lacking.filter((it) => it.missing.length < round.puzzles.length);
  const untouched = lacking.filter((it) => !begun.includes(it)).map((it) => it.number);
  const [whole, all] = [round.booklets.length - lacking.length, round.booklets.length];
  const choose = (/** @type {Event} */ event) =>
    (chosen = /** @type {HTMLSelectElement} */ (event.target).value);
  return h(
    "section.card.booklets",
    { key: "booklets", "aria-label": "The round's booklets" },
    rounds.length > 1
      ? h(
          "select",
          { key: round.id, "aria-label": "Round", onchange: choose },
          rounds.map(({ id, name }) => h("option", { value: id, selected: id === round.id }, name)),
        )
      : h("h2", {}, round.name),
    h("p", {}, h("b", {}, `${whole} of ${counted(all, "booklet")} whole`)),
    h("progress", { max: all || 1, value: whole, "aria-label": "Whole booklets" }),
    reading > 0 && h("p.soft", {}, `Reading ${counted(reading, "page")}…`),
    advice.map((it) => notice("plain", "alert", sentence(it))),
    begun.length > 0 &&
      h(
        "ul",
        { "aria-label": "Not whole" },
        begun.map((it) =>
          h("li", { key: it.number }, h("b", {}, `No. ${it.number} ${it.name}: `), lacks(it)),
        ),
      ),
    untouched.length > 0 && h("p", {}, h("b", {}, "Not scanned: "), `no. ${runs(untouched)}`),
    round.unknown > 0 &&
      h("p.soft", {}, `${counted(round.unknown, "page")} for a judge to identify.`),
    troubles.length > 0 &&
      h(
        "ul.soft",
        { "aria-label": "To check" },
        troubles.map((it) => h("li", {}, it)),
      ),
  );
}
