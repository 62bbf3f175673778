// The marking desk: stacks go in, and judges share the queue of what the scanner left open.

/** @import {Console} from "../parts/console.js" */
/** @import {Command, View} from "../wire/views.js" */
/** @import {Choice} from "./bench.js" */
/** @import {Answer, Paper, Place, Round} from "./views.js" */

import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { notice, nothingYet } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";
import { answerInHand, choices, unknownPage } from "./bench.js";
import { currentDesk, entrantOf, roundChooser, STANDINGS, watched } from "./desk.js";
import { Watch } from "../wire/watch.js";
import { counts, stackTray, table } from "./overview.js";

/** A key pressed sooner than this after an answer appears was meant for the one before. */
const GLANCE_MS = 300;

/** @type {Watch<Answer | Paper>} */
const detail = new Watch();
const look = { shown: 0, reading: true, whole: false };
/** An answer, or the number of an unknown page. @type {Place | number | null} */
let inHand = null;
/** This judge's decisions, oldest first. @type {Place[]} */
let mine = [];
/** @type {Choice[]} */
let offered = [];
let appearedAt = 0;
let busy = false;
/** @type {Console<View> | null} */
let staff = null;

/** @param {Place | number | null} next */
function open(next) {
  [inHand, offered, look.shown] = [next, [], 0];
}

/** @param {Place} place */
const isInHand = ({ entrant, item }) =>
  typeof inHand === "object" && inHand?.entrant === entrant && inHand.item === item;

/** @param {Command} command */
async function send(command) {
  const done = (await staff?.outbox.send(command)) ?? false;
  await Promise.all([watched.refresh(), detail.refresh()]);
  if (done && command.kind === "identify_paper") open(null);
  return done;
}

/** Judges start at different places in the queue, and each goes on from the last. */
function onward(by = 1) {
  const queue = watched.value?.round?.queue ?? [];
  const from = typeof inHand === "object" && inHand;
  const order = (/** @type {Place} */ it) =>
    from ? it.entrant - from.entrant || it.item - from.item : 0;
  const next = from
    ? by > 0
      ? (queue.find((it) => order(it) > 0) ?? queue[0])
      : (queue.filter((it) => order(it) < 0).at(-1) ?? queue.at(-1))
    : queue[Math.floor((((staff?.me.id ?? 0) * 0.618) % 1) * queue.length)];
  open(next ? { entrant: next.entrant, item: next.item } : null);
}

/** @param {Choice} choice */
async function choose({ command }) {
  const place = inHand;
  if (busy || !place || typeof place !== "object") return;
  busy = true;
  if (await send(command)) {
    mine.push(place);
    if (isInHand(place)) onward();
  }
  busy = false;
}

async function undo() {
  const [round, place] = [watched.value?.round, mine.pop()];
  if (round && place && (await send({ kind: "undo_mark", round: round.id, ...place }))) open(place);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  U: undo,
  R: () => (look.reading = !look.reading),
  W: () => (look.whole = !look.whole),
  P: () => look.shown++,
  ESCAPE: () => open(null),
  ARROWDOWN: () => onward(),
  ARROWUP: () => onward(-1),
};

addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = /** @type {Element} */ (event.target).closest("select, input:not([type=file])");
  if (typing || document.querySelector("dialog")) return;
  const key = event.key.toUpperCase();
  const choice = performance.now() - appearedAt > GLANCE_MS && offered.find((it) => it.key === key);
  if (!choice && !KEYS[key]) return;
  event.preventDefault();
  if (choice) choose(choice);
  else KEYS[key]();
  staff?.redraw();
});

/** @param {Round} round */
function sideList(round) {
  const name = (/** @type {Place} */ it) => `${entrantOf(round, it.entrant)?.name}, ${it.item}`;
  /** @param {Place | number} what @param {boolean} current @param {string} words */
  const line = (what, current, words) =>
    h(
      "li",
      { key: words },
      h("button", { "aria-current": current && "true", onclick: () => open(what) }, words),
    );
  return [
    h(
      "ol",
      { "aria-label": "Queue" },
      round.unknown.map((it) => line(it, it === inHand, `Unknown page ${it}`)),
      round.queue.map(({ standing, ...it }) =>
        line(it, isInHand(it), `${name(it)}: ${STANDINGS[standing].words}`),
      ),
    ),
    round.aside.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "Set aside"),
        h(
          "ol",
          {},
          round.aside.map((it) => line(it, it === inHand, `Page ${it}`)),
        ),
      ),
    h(
      "ul.keys.soft",
      {},
      round.recent.map((it) => h("li", {}, `${it.by}: ${name(it)}: ${STANDINGS[it.mark].words}`)),
      h("li", {}, "↓ next in the queue · U undo · R the reading · W whole page · Esc booklets"),
    ),
  ];
}

/** @param {Round} round @param {boolean} director */
function middle(round, director) {
  if (inHand === null) {
    detail.follow("");
    if (round.open) return table(round, open, send);
    return nothingYet("Sealed", "Its answers are shown once the round has ended.");
  }
  const waiting = () => h("p.blank", {}, detail.trouble ? sentence(detail.trouble) : "Loading…");
  if (typeof inHand === "number") {
    const paper = /** @type {Paper | null} */ (detail.follow(`/api/papers/${inHand}`));
    return paper ? unknownPage(round, paper, send) : waiting();
  }
  const query = `round=${encodeURIComponent(round.id)}&entrant=${inHand.entrant}&item=${inHand.item}`;
  const answer = /** @type {Answer | null} */ (detail.follow(`/api/marking/answer?${query}`));
  if (!answer) return waiting();
  if (!offered.length) appearedAt = performance.now();
  offered = choices(round, inHand, answer, director);
  return answerInHand(round, inHand, answer, look, { offered, choose, send });
}

/** @param {Round} round */
function finaliser({ id, finalised, obstacles }) {
  const onclick = () => send({ kind: finalised ? "reopen_marking" : "finalise_round", round: id });
  const props = { class: finalised || obstacles.length ? "" : "main", onclick };
  return h("button", props, finalised ? "Reopen" : "Finalise");
}

openConsole(
  { roles: ["judge", "director"], whenOffline: "Decisions are sent when it is back." },
  (latest) => {
    staff = latest;
    const desk = currentDesk();
    if (!desk) return h("p.blank", {}, watched.trouble ? sentence(watched.trouble) : "Loading…");
    const { round } = desk;
    if (!round) return h("main", {}, nothingYet("No rounds", "This event has only play-offs."));
    const director = latest.me.role === "director";
    const forget = () => {
      open(null);
      mine = [];
    };
    return [
      watched.trouble && notice("judging", "alert", `Not up to date: ${watched.trouble}.`),
      h(
        "div.row.summary",
        {},
        roundChooser(desk, forget),
        h("b", {}, round.finalised ? "Finalised" : "Provisional"),
        round.open && counts(round),
        inHand !== null && h("button", { onclick: KEYS.ESCAPE }, "All booklets"),
        director && finaliser(round),
      ),
      h(
        "main.judge",
        {},
        h("div.queue", {}, stackTray(desk.stacks), sideList(round)),
        middle(round, director),
      ),
    ];
  },
);
