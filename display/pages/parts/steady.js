// A press counts once, and only for the control that the finger was aimed at.
//
// Nothing is redrawn while a finger is down. A control then takes no press for a moment if it is
// where the last press fell, or if it has just taken another's place. A key of a keypad, which is
// meant to be pressed again at once, has the attribute `data-repeats`.

/** Longer than the gap in a double click, and than it takes to notice a change and stop. */
const SETTLE_MS = 500;
/** The end of a press may go unheard, as when it opens a list. */
const LONGEST_PRESS_MS = 1000;
/** A phone sends the click a little after the finger has left. */
const LIFTING_MS = 300;
/** The second of two taps is never quite on the first. */
const SLOP_PX = 6;
const CONTROLS = "button:not([data-repeats]), a[href], label.choice, label.ticked";

/** @typedef {{control: Element, box: DOMRect, meaning: string}} Place */

let last = { x: 0, y: 0, at: -Infinity };
let heldUntil = 0;
let pointer = "";
/** @type {Map<Element, {timer: number, since: number, moved: boolean}>} */
const settling = new Map();
const changes = new MutationObserver(() => {});
changes.observe(document.body, {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
});

/** Those that can be reached now. A clock in a label is no part of its meaning. @returns {Place[]} */
function places() {
  const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  return [...layer.querySelectorAll(CONTROLS)].flatMap((control) => {
    const box = control.getBoundingClientRect();
    if (!box.width || box.bottom < 0 || box.top > innerHeight) return [];
    const words = control.getAttribute("aria-label") ?? control.textContent ?? "";
    return [{ control, box, meaning: words.replace(/\d+(:\d\d)+/g, "") }];
  });
}

/** @param {DOMRect} box @param {{x: number, y: number}} point */
function covers({ left, right, top, bottom }, { x, y }, slop = 0) {
  return x >= left - slop && x <= right + slop && y >= top - slop && y <= bottom + slop;
}

/** @param {DOMRect} box */
const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Element} control @param {number} since @param {boolean} moved */
function settle(control, since, moved) {
  const earlier = settling.get(control);
  if (earlier && earlier.since >= since) return;
  clearTimeout(earlier?.timer);
  control.setAttribute("data-settling", "");
  const free = () => {
    control.removeAttribute("data-settling");
    settling.delete(control);
  };
  const timer = window.setTimeout(free, since + SETTLE_MS - performance.now());
  settling.set(control, { timer, since, moved });
}

const justPressed = () => performance.now() - last.at < SETTLE_MS;

/** Call it when other controls have come within reach, as when a dialog opens or closes. */
export function shield() {
  for (const { control, box } of justPressed() ? places() : []) {
    if (covers(box, last, SLOP_PX)) settle(control, last.at, false);
  }
}

/** Makes a change to the page, unless a finger is down, and says whether it did. @param {() => void} change */
export function steadily(change) {
  if (performance.now() < heldUntil) return false;
  const before = places();
  changes.takeRecords();
  change();
  if (!changes.takeRecords().length) return true;
  for (const now of places()) {
    const same = (/** @type {Place} */ was) =>
      was.control === now.control && was.meaning === now.meaning;
    const own = before.find((was) => was.control === now.control);
    // A second Enter would fall on the new meaning.
    if (own && !same(own)) /** @type {HTMLElement} */ (now.control).blur();
    if (own && same(own) && covers(now.box, middle(own.box))) continue;
    const ousted = (/** @type {Place} */ was) =>
      !same(was) && (covers(now.box, middle(was.box)) || covers(was.box, middle(now.box)));
    if (before.some(ousted)) settle(now.control, performance.now(), true);
  }
  shield();
  return true;
}

/** For what opens by itself, wherever the finger may be. */
export function arrived() {
  for (const { control } of places()) settle(control, performance.now(), true);
}

/** A press that did not count must not pass for one that did. */
function sayMissed() {
  const note = Object.assign(document.createElement("p"), { className: "missed" });
  note.setAttribute("role", "alert");
  note.textContent = "That press did not count: the page had just changed. Look, and press again.";
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  setTimeout(() => note.remove(), 4000);
}

/** @param {MouseEvent} event */
function onclick(event) {
  heldUntil = 0;
  if (!event.detail) return; // By a key, or by the page itself.
  const point = { x: event.clientX, y: event.clientY };
  const again = justPressed() && Math.hypot(point.x - last.x, point.y - last.y) < 4 * SLOP_PX;
  if (!(/** @type {Element} */ (event.target).closest(CONTROLS))) {
    const missed = [...settling].some(
      ([control, { moved }]) => moved && covers(control.getBoundingClientRect(), point),
    );
    if (missed && !again && event.detail === 1) sayMissed();
  } else if (event.detail > 1 && pointer === "mouse") {
    event.preventDefault(); // A slow double click, by the computer's own setting.
    event.stopPropagation();
  } else {
    last = { ...point, at: performance.now() };
    shield();
  }
}

addEventListener("click", onclick, true);
addEventListener(
  "pointerdown",
  (event) => ([heldUntil, pointer] = [performance.now() + LONGEST_PRESS_MS, event.pointerType]),
  true,
);
addEventListener("pointerup", () => (heldUntil &&= performance.now() + LIFTING_MS), true);
addEventListener("pointercancel", () => (heldUntil = 0), true);
addEventListener(
  "keydown",
  (event) => {
    heldUntil = 0;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  },
  true,
);
