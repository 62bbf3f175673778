// Draws a screenful of crops or thumbnails, and takes its keys.

/** @import {Seat} from "./screenful.js" */
/** @import {MarkedRound, Reply, Tile, TileGroup} from "../wire/views.js" */

import { press } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { nothingYet, notice } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { picture } from "../wire/pictures.js";
import { itemName } from "./desk.js";

/** @type {Record<Reply, {words: string, tone: string}>} */
const REPLIES = {
  right: { words: "right", tone: "right" },
  wrong: { words: "wrong", tone: "wrong" },
  minor: { words: "minor", tone: "judging" },
  unsure: { words: "see the sheet", tone: "judging" },
};

/** Which keys mark a tile here. @param {Seat} seat @returns {[string, Reply, string][]} */
function offered({ usual, tiles }) {
  /** @type {[string, Reply, string][]} */
  const all = [
    ["C", "right", "Right"],
    ["X", "wrong", usual ? "It is not so" : "Wrong"],
    ["M", "minor", "Minor mistake"],
    ["S", "unsure", usual === "wrong" ? "May be right" : "Cannot tell"],
  ];
  if (usual === "wrong") return all.slice(3);
  return all.filter(([, it]) => it !== usual && (it !== "minor" || tiles.some((t) => t.minor)));
}

/** @param {Seat} seat */
export function picturesOf({ dealt, tiles }) {
  return [dealt?.solution ?? null, ...tiles.flatMap((it) => (it.crop ? [] : [it.picture]))];
}

/** The site, by marks that do not cover it. @param {Tile} tile */
function site({ spot }) {
  const [x, y] = [0, 1].map((axis) => spot.reduce((sum, it) => sum + it[axis], 0) / spot.length);
  const around = spot.map(([a, b]) => [x + 1.14 * (a - x), y + 1.14 * (b - y)]);
  return h(
    "svg",
    { viewBox: "0 0 1 1", "aria-hidden": "true" },
    spot.length === 2
      ? spot.map(([cx, cy]) => h("circle", { cx, cy, r: 0.05 }))
      : h("polygon", { points: around.join(" ") }),
  );
}

/** @param {Seat} seat @param {Tile} tile */
function tileOf(seat, tile) {
  const place = seat.tiles.indexOf(tile);
  const reply = seat.marks.get(tile);
  const marked = reply && REPLIES[reply];
  const src = tile.crop ? tile.picture : picture(tile.picture).url;
  const props = {
    key: `${tile.scan}/${tile.part}/${tile.crop}`,
    class: marked?.tone,
    "data-repeats": true,
    "aria-current": place === seat.cursor && "true",
    "aria-label": `${tile.crop ? "Crop" : "Answer"} ${place + 1}${marked ? `: ${marked.words}` : ""}`,
    tabindex: -1,
    onclick: () => seat.toggle(tile),
  };
  return h(
    "button.tile",
    props,
    src ? h("img", { src, alt: "" }) : h("span.soft", {}, "Loading…"),
    tile.spot.length > 0 && site(tile),
    marked && h("b", {}, marked.words),
  );
}

/** @param {Seat} seat @param {TileGroup} group */
function groupOf(seat, { heading, notation, tiles }) {
  const all = (/** @type {Reply} */ reply) => () =>
    tiles.forEach((it) => picture(it.picture).url && seat.marks.set(it, reply));
  return h(
    "div.group",
    { role: "group", "aria-label": heading },
    h(
      "div.row",
      {},
      h("h3", {}, heading, notation && h("small", {}, ` (here, ${notation})`)),
      !seat.usual && [press("All right", all("right")), press("All wrong", all("wrong"))],
    ),
    h(
      "div.tiles",
      {},
      tiles.map((it) => tileOf(seat, it)),
    ),
  );
}

/** Nothing that has not been on the screen is confirmed: the first presses scroll. @param {Seat} seat */
function confirm(seat) {
  const list = /** @type {HTMLElement} */ (document.querySelector(".groups"));
  if (list.scrollTop + list.clientHeight >= list.scrollHeight - 12) seat.confirm();
  else list.scrollBy(0, 0.8 * list.clientHeight);
}

/** @param {Seat} seat @param {number} down 1 or -1 */
function nextRow({ cursor }, down) {
  const boxes = [...document.querySelectorAll(".tile")].map((it) => it.getBoundingClientRect());
  const away = boxes.map(({ x, y }) => {
    const rise = (y - boxes[cursor].y) * down;
    return rise > 8 ? 4 * rise + Math.abs(x - boxes[cursor].x) : Infinity;
  });
  return Math.min(...away) < Infinity ? away.indexOf(Math.min(...away)) : cursor;
}

/** @param {Seat} seat @param {(tile: Tile) => void} open @returns {Record<string, () => unknown>} */
export function keysOf(seat, open) {
  const tile = seat.tiles[seat.cursor];
  const undo = () => seat.undo();
  if (!tile || !seat.ready) return { U: undo };
  const move = (/** @type {number} */ to) => {
    seat.cursor = Math.max(0, Math.min(to, seat.tiles.length - 1));
    document.querySelectorAll(".tile")[seat.cursor].scrollIntoView({ block: "nearest" });
  };
  return {
    ...Object.fromEntries(offered(seat).map(([key, it]) => [key, () => seat.mark(tile, it)])),
    U: undo,
    O: () => open(tile),
    " ": () => seat.toggle(tile),
    ENTER: () => confirm(seat),
    ARROWRIGHT: () => move(seat.cursor + 1),
    ARROWLEFT: () => move(seat.cursor - 1),
    ARROWDOWN: () => move(nextRow(seat, 1)),
    ARROWUP: () => move(nextRow(seat, -1)),
  };
}

/** @param {Seat} seat */
function task({ usual }) {
  if (usual === "right") return "Tap each crop that is not as its heading says.";
  if (usual === "wrong") return "These seem wrong. Tap any that may be right.";
  return "Tap once for right, and twice for wrong.";
}

/** @param {Seat} seat @param {MarkedRound} round */
function idle(seat, round) {
  if (!seat.ready && !seat.lapsed) return nothingYet("Loading…", "");
  const more = press("Go on", () => seat.deal(), { look: "main big" });
  if (seat.lapsed) return [nothingYet("Put away", "It went back, so that nobody waits."), more];
  const others = round.tiles[seat.work] > 0;
  return [
    nothingYet("None for you", others ? "Other judges have the rest." : "All of these are done."),
    others && more,
  ];
}

/** @param {Seat} seat @param {MarkedRound} round @param {(tile: Tile) => void} open */
export function screenful(seat, round, open) {
  const { ready, dealt, tiles, replies } = seat;
  const tile = tiles[seat.cursor];
  const solution = dealt?.solution && picture(dealt.solution).url;
  /** @param {string} words @param {string} letter @param {() => unknown} onclick */
  const key = (words, letter, onclick, more = {}) =>
    h("button", { key: letter, onclick, ...more }, words, h("kbd", {}, letter));
  const undo = seat.confirmed.length > 0 && key("Undo the last screenful", "U", () => seat.undo());
  const warning = seat.warning && notice("wrong", "alert", sentence(seat.warning));
  const props = { "aria-label": "Screenful", class: seat.work === "crops" ? "crops" : "wall" };
  if (!ready || !dealt || !tile) {
    return h("section.card.screenful.idle", props, warning, [idle(seat, round)].flat(), undo);
  }
  return h(
    "section.card.screenful",
    props,
    h("div", { role: "status" }, warning),
    h("h2", {}, dealt.item && `${itemName(round, dealt.item)} · `, task(seat)),
    h(
      "div.beside",
      {},
      solution && h("img.solution", { src: solution, alt: "The solution" }),
      h(
        "div.groups",
        { key: seat.turn, tabindex: 0, role: "group", "aria-label": "What to look at" },
        dealt.groups.map((it) => groupOf(seat, it)),
      ),
    ),
    h(
      "footer.row",
      {},
      offered(seat).map(([letter, reply, words]) =>
        key(words, letter, () => seat.mark(tile, reply), {
          disabled: reply === "minor" && !tile.minor,
        }),
      ),
      key("Open its sheet", "O", () => open(tile)),
      undo,
      key(
        `Confirm ${counted(replies.length, seat.work === "crops" ? "crop" : "answer")}`,
        "Enter",
        () => confirm(seat),
        { class: "main", disabled: seat.sending || !replies.length },
      ),
    ),
  );
}
