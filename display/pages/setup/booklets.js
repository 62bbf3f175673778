// Handing in the organiser's own booklet and its solutions, or a newer version of them.

/** @import {Desk} from "../parts/console.js" */
/** @import {BookletAnswer, List, Outline, Reading} from "../wire/views.js" */

import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { answers, choice, drawn, number, text } from "../parts/forms.js";
import { badge, notice } from "../parts/widgets.js";
import { counted } from "../parts/words.js";
import { causeOf, requestJson, token } from "../wire/access.js";
import { acting, post, work } from "./edits.js";

const LOOK_MS = 400;
const NEW = { rounds: "A new round", heats: "A new heat" };
/** In the name of a solutions file, in the languages of most championships. */
const SOLVED =
  /(?<![a-z])(sols?|keys?|sb|ans)(?![a-z])|solu|answer|l(ö|oe|o)sung|oploss|rozwi|[řr]e[šs]en|rie[šs]en|megold|[çc][öo]z[üu]m|ratkais|l[öø]sning|решени|ответ|解答|答案|정답/i;

/** What came of the last booklet. @type {(BookletAnswer & {fresh: boolean}) | null} */
let taken = null;
let hovering = false;

/** @param {string} at @param {number} [puzzle] */
export function checkingPage(at, puzzle) {
  return `/booklet?${new URLSearchParams({ at })}${puzzle ? `&puzzle=${puzzle}` : ""}#${token}`;
}

/** Whether it was done, once any preview has been confirmed. @param {Desk} desk @param {BookletAnswer} answer */
export async function previewed({ outbox }, { problems, preview }) {
  if (!preview) return !problems.length;
  return outbox.onpreview(preview).catch((error) => {
    outbox.refusal = causeOf(error);
    return false;
  });
}

/** @param {string} name */
const fileField = (name) =>
  /** @type {HTMLInputElement} */ (document.querySelector(`dialog [name=${name}]`));

/** @param {(File | undefined)[]} files The booklet and its solutions. */
function fill(files) {
  ["booklet", "solutions"].forEach((name, index) => {
    const holder = new DataTransfer();
    if (files[index]) holder.items.add(files[index]);
    fileField(name).files = holder.files;
  });
}

/** @param {Desk} desk @param {Record<string, string>} query @param {File} booklet @param {File} solutions @param {boolean} fresh */
async function send(desk, query, booklet, solutions, fresh) {
  const asked = new URLSearchParams({
    ...query,
    booklet: booklet.name,
    size: String(booklet.size),
  });
  if (solutions.name) asked.set("solutions", solutions.name);
  let sending = true;
  const look = async () => {
    /** @type {Reading | null} */
    const now = await requestJson("/api/setup/booklet/reading").catch(() => null);
    if (!sending || !work.doing) return;
    if (now?.steps) [work.doing, work.share] = ["Reading the booklet…", now.done / now.steps];
    desk.redraw();
    setTimeout(look, LOOK_MS);
  };
  setTimeout(look, LOOK_MS);
  const body = new Blob([booklet, solutions]);
  const sent = await post(desk, "Opening the booklet…", `booklet?${asked}`, { body });
  const answer = /** @type {BookletAnswer} */ (sent);
  [sending, work.notices, desk.outbox.refusal] = [false, [], answer.problems.join("; ")];
  const done = await previewed(desk, answer);
  if (done) taken = { ...answer, fresh };
  desk.redraw();
  return done;
}

/** @param {Desk} desk @param {File[]} files @param {Outline | string} target An event, or the round or heat whose booklet is replaced. */
function offer(desk, files, target) {
  if (files.length > 2) {
    desk.outbox.refusal = "give one booklet at a time, with or without its solutions";
    return desk.redraw();
  }
  const solved = (/** @type {File} */ it) => Number(SOLVED.test(it.name.normalize()));
  files.sort((a, b) => solved(a) - solved(b) || a.name.length - b.name.length);
  const pdf = { type: "file", accept: ".pdf,application/pdf" };
  const swap = () => fill(["solutions", "booklet"].map((it) => fileField(it).files?.[0]));
  const fresh = typeof target !== "string";
  const open = fresh ? target.lists.filter((it) => !it.started) : [];
  const empty = open.find((it) => it.at === work.open && !it.puzzles.length);
  const name = files[0].name
    .replace(/\.pdf$/i, "")
    .replaceAll("_", " ")
    .replace(/^(booklet|puzzles)$/i, "");
  const places = [
    ...Object.entries(NEW),
    ...open.map((it) => [
      it.at,
      it.settings.name + (it.to_check === null ? "" : ", in place of its booklet"),
    ]),
  ];
  const questions = fresh
    ? [
        choice("at", "It is for", /** @type {[string, string][]} */ (places)),
        text("name", "Name", { placeholder: "Round 1, or Final" }),
        number("minutes", "Minutes", { min: 0.001, step: "any" }),
      ]
    : [];
  const content = [
    h("label", {}, "Booklet", h("input", { ...pdf, name: "booklet", required: fresh })),
    h("label", {}, "Solutions (optional)", h("input", { ...pdf, name: "solutions" })),
    h("div", {}, h("button", { type: "button", onclick: swap }, "Swap the two")),
    fresh
      ? drawn(questions, { at: empty?.at, name, minutes: 60 })
      : h("p.soft", {}, "Your work on the pages that did not change is kept."),
  ];
  const words = { title: fresh ? "Your own booklet" : "Replace the PDF", yes: "Read it" };
  askUntilTaken(desk.outbox, words, content, (form) => {
    const given = Object.entries(answers(questions, form)).filter(([, it]) => it !== null);
    const [booklet, solutions] = /** @type {File[]} */ ([
      form.get("booklet"),
      form.get("solutions"),
    ]);
    return send(
      desk,
      fresh ? Object.fromEntries(given) : { at: target },
      booklet,
      solutions,
      fresh,
    );
  });
  fill(!fresh && files.length === 1 && solved(files[0]) ? [undefined, files[0]] : files);
}

/** @param {Desk} desk @param {Outline | string} target */
export function pickPdfs(desk, target) {
  const props = { type: "file", multiple: true, accept: ".pdf,application/pdf" };
  const input = Object.assign(document.createElement("input"), props);
  input.onchange = () => input.files?.length && offer(desk, [...input.files], target);
  input.click();
}

/** Files may fall anywhere: a near miss would open the PDF in place of the page. @param {Desk} desk @param {Outline | string} target */
export function takeDrops(desk, target) {
  const hover = (/** @type {boolean} */ over) => {
    if (hovering !== over) setTimeout(desk.redraw);
    hovering = over;
  };
  const ours = (/** @type {DragEvent} */ { dataTransfer, target: under }) =>
    dataTransfer?.types.includes("Files") &&
    !(/** @type {Element} */ (under).matches("[type=file]"));
  window.ondragover = (event) => {
    if (!ours(event)) return;
    event.preventDefault();
    hover(true);
  };
  window.ondragleave = ({ relatedTarget }) => relatedTarget || hover(false);
  window.ondrop = (event) => {
    hover(false);
    if (!ours(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length && !work.doing && !document.querySelector("dialog"))
      offer(desk, files, target);
  };
}

/** What the last booklet gave, until it is put away. @param {boolean} [linked] */
export function outcome(linked = true) {
  if (!taken) return null;
  const { at, notices, fresh } = taken;
  return h(
    "div",
    { role: "status" },
    notice(
      fresh ? "right" : "judging",
      fresh ? "tick" : "alert",
      notices.join(" "),
      linked && h("a.button.main", { href: checkingPage(at) }, "Check it"),
      h("button", { onclick: () => (taken = null) }, "OK"),
    ),
  );
}

/** @param {Desk} desk @param {Outline} event */
export function dropZone(desk, event) {
  takeDrops(desk, event);
  return [
    h(
      "div.row.drop",
      { key: "drop", class: hovering && "hovering" },
      h(
        "p",
        {},
        h("b", {}, "Have a finished PDF? "),
        "Drop the booklet and its solutions here. The puzzles, points and keys are read from them.",
      ),
      h(
        "button",
        acting(desk, () => pickPdfs(desk, event)),
        "Pick the PDFs…",
      ),
    ),
    outcome(),
  ];
}

/** @param {Desk} desk @param {List} list */
export function ownBooklet(desk, { at, to_check: left, settings: { name } }) {
  return (
    left !== null &&
    h(
      "div.row",
      { key: "booklet" },
      h(
        "p",
        {},
        "Your own booklet: ",
        badge(
          left
            ? { tone: "judging", sign: "alert", words: `${counted(left, "puzzle")} to check` }
            : { tone: "right", sign: "tick", words: "all checked" },
        ),
      ),
      h(
        "a.button",
        { href: checkingPage(at), "aria-label": `Check the booklet of ${name}` },
        "Check the booklet",
      ),
      h(
        "button",
        { ...acting(desk, () => pickPdfs(desk, at)), "aria-label": `Replace the PDF of ${name}` },
        "Replace the PDF…",
      ),
    )
  );
}
