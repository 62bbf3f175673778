// The marking desk: stacks go in, and judges share the queue of what the scanner left open.

/** @import {Console} from "../parts/console.js" */
/** @import {Answer, Command, MarkedRound, BookletScan, Place, Tile, View} from "../wire/views.js" */
/** @import {Choice} from "./bench.js" */
/** @import {Work} from "./screenful.js" */

import { withBack } from "../parts/back.js";
import { order } from "../parts/buttons.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { loading, nothingYet, notice, outOfDate } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";
import { freshKey } from "../wire/access.js";
import { keepOnly, picture } from "../wire/pictures.js";
import { Watch } from "../wire/watch.js";
import { answerInHand, choices, picturesOf, unknownPage } from "./bench.js";
import { currentDesk, roundChooser, watched } from "./desk.js";
import { keyQuestions, picturesOf as keyPictures } from "./keys.js";
import { queueList } from "./queue.js";
import { Seat } from "./screenful.js";
import { keysOf, picturesOf as tilePictures, screenful } from "./tiles.js";
import { trustTable } from "./trust.js";
import { counts, sortAfresh, stackTray, table } from "./overview.js";

/** A key pressed sooner than this after an answer appears was meant for the one before. */
const GLANCE_MS = 300;

/** @type {Watch<Answer | BookletScan>} */
const detail = new Watch();
/** The answer that comes next, fetched before it is wanted. @type {Watch<Answer>} */
const ahead = new Watch();
const look = { shown: 0, reading: true, whole: false };
/** An answer, or the number of an unknown page. @type {Place | number | null} */
let inHand = null;
/** This judge's decisions, oldest first. @type {{place: Place | number, key: string}[]} */
let mine = [];
/** Decided, though the queue may not show it yet. @type {Set<Place>} */
const leaving = new Set();
/** @type {Choice[]} */
let offered = [];
let appearedAt = 0;
let busy = false;
/** @type {Console<View> | null} */
let staff = null;

/** The screenful that is dealt. An answer that is opened from it lies on top. @type {Seat | null} */
let seat = null;
/** Whether the answers in hand are the random sample, which is judged blind. */
let sampling = false;

/** @param {Work | null} work */
function deal(work) {
  const round = watched.value?.round;
  if (!work) seat?.putAway();
  seat = work && staff && round ? new Seat(staff, round.id, work) : null;
  open(null);
}

/** @param {Tile} tile */
function openTile(tile) {
  if (seat) seat.cursor = seat.tiles.indexOf(tile);
  open({ entrant: tile.entrant, item: tile.item });
}

function startSample() {
  sampling = true;
  open(following());
}

/** @param {Place | number | null} next */
function hold(next) {
  [inHand, offered, look.shown] = [next, [], 0];
  sampling &&= next !== null;
  if (next === null) sortAfresh();
}
const enter = withBack(hold);

/** Back leads to the booklets, however many answers were judged. @param {Place | number | null} next */
function open(next) {
  (next !== null && history.state === null ? enter : hold)(next);
}

/** @param {Place | number | null} one @param {Place} other */
const same = (one, { entrant, item }) =>
  typeof one === "object" && one?.entrant === entrant && one.item === item;

/** @param {Command} command */
async function send(command) {
  const [place, key] = [inHand, freshKey()];
  const done = (await staff?.outbox.send(command, key)) ?? false;
  if (done && place !== null && "scan" in command) mine.push({ place, key });
  await Promise.all([watched.refresh(), detail.refresh()]);
  if (done && command.kind === "identify_page") open(null);
  return done;
}

/** Judges start at different places in the queue, and each goes on from the last. */
function following(by = 1) {
  const gone = [inHand, ...leaving];
  const round = seat ? null : watched.value?.round;
  const queue = (round?.[sampling ? "sample" : "queue"] ?? []).filter(
    (it) => !gone.some((one) => same(one, it)),
  );
  const from = typeof inHand === "object" && inHand;
  const distance = (/** @type {Place} */ it) =>
    from ? it.entrant - from.entrant || it.item - from.item : 0;
  const next = from
    ? by > 0
      ? (queue.find((it) => distance(it) > 0) ?? queue[0])
      : (queue.filter((it) => distance(it) < 0).at(-1) ?? queue.at(-1))
    : queue[Math.floor((((staff?.me.id ?? 0) * 0.618) % 1) * queue.length)];
  return next ? { entrant: next.entrant, item: next.item } : null;
}

/** @param {Choice} choice */
function choose({ command, asks }) {
  return asks && staff ? asks(staff.outbox, decide) : decide(command);
}

/** @param {Command} command */
async function decide(command) {
  const place = inHand;
  if (busy || !place || typeof place !== "object") return false;
  busy = true;
  const key = freshKey();
  const done = await staff?.outbox.send(command, key);
  busy = false;
  if (done) {
    mine.push({ place, key });
    leaving.add(place);
    // The decision stands, and its crops must not seem to be confirmed as well.
    for (const tile of seat?.tiles ?? []) if (same(place, tile)) seat?.marks.set(tile, "unsure");
    if (same(inHand, place)) open(following());
    staff?.redraw();
  } else detail.refresh();
  await watched.refresh();
  leaving.delete(place);
  return Boolean(done);
}

async function undo() {
  if (busy) return; // It would take back the decision before the one meant.
  const last = mine.pop();
  if (!last || !(await staff?.outbox.undo({ key: last.key }))) return;
  await Promise.all([watched.refresh(), detail.refresh(), ahead.refresh()]);
  open(last.place);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  U: undo,
  R: () => (look.reading = !look.reading),
  W: () => (look.whole = !look.whole),
  P: () => look.shown++,
  ESCAPE: () => (inHand === null ? deal(null) : open(null)),
  ARROWDOWN: () => open(following() ?? inHand),
  ARROWUP: () => open(following(-1) ?? inHand),
};

for (const sign of ["keydown", "pointerdown", "pointermove", "wheel"]) {
  addEventListener(sign, () => seat?.touched(), { passive: true });
}

addEventListener("keydown", (event) => {
  const moving = seat && inHand === null && event.key.startsWith("Arrow");
  if ((event.repeat && !moving) || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = /** @type {Element} */ (event.target).closest("select, input:not([type=file])");
  if (typing || document.querySelector("dialog")) return;
  const key = event.key.toUpperCase();
  const choice = performance.now() - appearedAt > GLANCE_MS && offered.find((it) => it.key === key);
  const keys = seat && inHand === null ? { ...keysOf(seat, openTile), ESCAPE: KEYS.ESCAPE } : KEYS;
  const pressing = /** @type {Element} */ (event.target).matches(
    ":is(a, button:not(.tile)):focus-visible",
  );
  if ((!choice && !(key in keys)) || (pressing && [" ", "ENTER"].includes(key))) return;
  event.preventDefault();
  if (choice) choose(choice);
  else Reflect.get(keys, key)();
  staff?.redraw();
});

/** @param {MarkedRound} round @param {Place} place */
const answerPath = ({ id }, { entrant, item }) =>
  `/api/marking/answer?round=${encodeURIComponent(id)}&entrant=${entrant}&item=${item}`;

/** Holds the pictures in hand and those that come next. @param {MarkedRound} round @param {string[]} inUse */
function lookAhead(round, inUse) {
  const place = following();
  const next = ahead.follow(place ? answerPath(round, place) : "");
  const wanted = next ? picturesOf(next) : [];
  keepOnly([...inUse, ...wanted, ...(seat ? tilePictures(seat) : [])]);
  wanted.forEach(picture);
}

/** @param {MarkedRound} round @param {Console<View>} desk */
function middle(round, desk) {
  const { me, outbox } = desk;
  const sender = { outbox, send };
  if (inHand === null) {
    detail.follow("");
    lookAhead(round, keyPictures(round));
    if (seat) return screenful(seat, round, openTile);
    const around = { above: keyQuestions(desk, round), below: trustTable(desk, round) };
    if (round.open) return table(round, open, sender, around);
    return nothingYet("Sealed", "Its answers are shown once the round has ended.");
  }
  const waiting = () => nothingYet("Loading…", detail.trouble && sentence(detail.trouble));
  if (typeof inHand === "number") {
    const scan = /** @type {BookletScan | null} */ (detail.follow(`/api/scans/${inHand}`));
    lookAhead(round, scan ? [scan.photo] : []);
    return scan ? unknownPage(round, scan, sender) : waiting();
  }
  const path = answerPath(round, inHand);
  const answer = /** @type {Answer | null} */ (detail.follow(path, ahead.holding(path)));
  if (!answer) return waiting();
  lookAhead(round, [...picturesOf(answer), ...answer.scans.map((it) => it.photo)]);
  if (!offered.length) appearedAt = performance.now();
  offered = choices(round, inHand, answer, me.role === "director");
  const blind = sampling && !answer.decision;
  return answerInHand(round, inHand, answer, look, { blind, offered, choose, sender });
}

/** @param {Console<View>} desk @param {MarkedRound} round */
function finaliser(desk, { id: round, name, finalised, obstacles }) {
  if (finalised) {
    const question = {
      title: `Reopen the marking of ${name}?`,
      detail: "It is provisional again.",
    };
    return order(desk, "Reopen", { kind: "reopen_marking", round }, question);
  }
  const options = { look: obstacles.length ? "" : "main" };
  return order(desk, "Finalise", { kind: "finalise_round", round }, options);
}

openConsole(
  {
    roles: ["judge", "director"],
    whenOffline: "Decisions are sent when it is back.",
    lasting: true,
    still: true,
  },
  (latest) => {
    staff = latest;
    const desk = currentDesk();
    if (!desk) return loading(watched.trouble);
    const { round } = desk;
    if (!round) return h("main", {}, nothingYet("No rounds", "This event has only play-offs."));
    const director = latest.me.role === "director";
    const forget = () => {
      deal(null);
      mine = [];
    };
    const atWork = (inHand !== null || seat !== null) && "at-work";
    const back = seat && inHand !== null ? "Back to the screenful" : "All booklets";
    return [
      outOfDate(latest.live, watched.trouble),
      busy && !latest.live && notice("judging", "clock", "Your decision is waiting to be sent."),
      h(
        "div.row.summary",
        { class: atWork },
        roundChooser(desk, forget),
        h("b", {}, round.finalised ? "Finalised" : "Provisional"),
        round.open && counts(round),
        atWork && h("button", { onclick: KEYS.ESCAPE }, back),
        director && finaliser(latest, round),
      ),
      h(
        "main.marking",
        { class: seat ? "dealt" : atWork },
        !seat &&
          h(
            "div.side",
            {},
            queueList(round, {
              inHand,
              last: mine.at(-1)?.place,
              open,
              start: KEYS.ARROWDOWN,
              undo,
              deal,
              startSample,
            }),
            stackTray(desk),
          ),
        middle(round, latest),
      ),
    ];
  },
);
