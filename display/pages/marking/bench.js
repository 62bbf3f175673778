// One answer or one unknown page, with all that a judge needs to settle it.

/** @import {Sender} from "./desk.js" */
/** @import {Answer, Command, MarkedRound, Outcome, BookletScan, Place} from "../wire/views.js" */

import { evidence } from "../judge/evidence.js";
import { press } from "../parts/buttons.js";
import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { box } from "../parts/forms.js";
import { counted, sentence } from "../parts/words.js";
import { picture } from "../wire/pictures.js";
import { entrantOf, itemName, STANDINGS } from "./desk.js";
import { secondAnswer } from "./keys.js";
import { askAbout } from "./scoring.js";

/** @typedef {{key: string, words: string, tone: string, command: Command, asks?: Asking}} Choice */
/** @typedef {(outbox: Sender["outbox"], give: (command: Command) => Promise<boolean>) => unknown} Asking */

/** @type {Record<string, string>} */
const FINDINGS = {
  correct: "The scanner finds it right.",
  incorrect: "The scanner finds it wrong.",
};

/** @param {MarkedRound} round @param {Place} place @param {Answer} answer @param {boolean} director @returns {Choice[]} */
export function choices(round, place, answer, director) {
  const on = { round: round.id, ...place };
  /** @type {(key: string, words: string, tone: string, confirm: boolean) => Choice} */
  const minor = (key, words, tone, confirm) => ({
    key,
    words,
    tone,
    command: { kind: "settle_minor", ...on, confirm },
  });
  /** @type {(key: string, words: string, tone: string, mark: Outcome) => Choice} */
  const decide = (key, words, tone, mark) => ({
    key,
    words,
    tone,
    command: { kind: "decide_mark", ...on, mark },
  });
  if (round.finalised) return [];
  if (answer.standing === "minor_proposed" && director) {
    return [
      minor("Y", "Confirm as minor", "judging", true),
      minor("N", "Not minor", "wrong", false),
    ];
  }
  if (answer.decision && !["doubled", "doubtful"].includes(answer.standing)) return [];
  const { points: worth, parts } = round.items[place.item - 1];
  /** @type {Asking} */
  const asks = (outbox, give) =>
    askAbout(
      outbox,
      { title: itemName(round, place.item), worth, parts, minor: round.minor && "minor_proposed" },
      (mark, detail) => give({ kind: "decide_mark", ...on, mark, ...detail }),
    );
  const [right, wrong] = [
    decide("C", "Right", "right", "right"),
    decide("X", "Wrong", "wrong", "wrong"),
  ];
  /** @type {Choice} */
  const blank = {
    ...decide("B", "Blank", "", "wrong"),
    command: { kind: "decide_mark", ...on, mark: "wrong", blank: true },
  };
  if (parts) {
    const count = { ...wrong, words: `Count the ${parts.of}, or type a score`, asks };
    if (!answer.proposal) return [right, count, blank];
    const { solved, words } = answer.proposal;
    /** @type {Command} */
    const command = { kind: "decide_mark", ...on, mark: "wrong", solved };
    return [{ key: "A", words: `Accept ${words}`, tone: "judging", command }, right, count, blank];
  }
  return [
    right,
    wrong,
    ...(round.blanks ? [blank] : []),
    ...(round.minor ? [decide("M", "Propose minor", "judging", "minor_proposed")] : []),
    { ...decide("S", "Type a score", "", "wrong"), asks },
  ];
}

/** @param {MarkedRound} round */
function sheetsOf({ items }) {
  return items.flatMap(({ puzzle, title, part }, index) =>
    (part ?? 1) === 1 ? [{ puzzle, name: `${index + 1}. ${title}` }] : [],
  );
}

/** @param {MarkedRound} round @param {BookletScan} scan */
function alsoOnIt(round, { others }) {
  const names = sheetsOf(round).flatMap((it) => (others.includes(it.puzzle) ? [it.name] : []));
  return names.length > 0 && h("p", {}, `The rest of the page goes with it: ${names.join(", ")}.`);
}

/** @param {MarkedRound} round @param {BookletScan} scan @param {Sender} sender */
function identify(round, scan, { outbox, send }) {
  const sheets = sheetsOf(round).filter((it) => !scan.others.includes(it.puzzle));
  const people = round.entrants.map(({ number, name }) =>
    h(
      "option",
      { value: number, selected: !scan.puzzle && number === scan.owner },
      `${number} ${name}`,
    ),
  );
  const pick = h("option", { value: "" }, "Choose…");
  const content = [
    h("label", {}, "Whose", h("select", { name: "entrant", required: true }, pick, people)),
    h(
      "fieldset.sheets",
      {},
      h("legend", {}, "The puzzles on it"),
      sheets.map(({ puzzle, name }) => box("puzzle", name, puzzle === scan.puzzle, puzzle)),
    ),
    alsoOnIt(round, scan),
  ];
  askUntilTaken(outbox, { title: "Identify this page", yes: "File it" }, content, (form) => {
    const ticked = form.getAll("puzzle").map(Number);
    const puzzle = ticked.find((it) => it === scan.puzzle) ?? ticked[0];
    if (!puzzle) {
      outbox.refusal = "tick each puzzle that is on the page";
      return false;
    }
    const filing = { entrant: Number(form.get("entrant")), puzzle, others: ticked };
    return send({ kind: "identify_page", scan: scan.id, ...filing, was: scan.owner });
  });
}

/** @param {MarkedRound} round @param {BookletScan} scan @param {Sender} sender @param {string} label */
function scanButtons(round, scan, sender, label) {
  const toggle = async () => {
    const rest = !scan.aside && alsoOnIt(round, scan);
    const advice = h("p.soft", {}, "If only this answer is not to count, cancel and mark it.");
    if (rest && !(await ask({ title: "Set the page aside?", yes: "Set aside" }, rest, advice)))
      return;
    await sender.send({ kind: "set_page_aside", scan: scan.id, aside: !scan.aside });
  };
  return [
    press(label, () => identify(round, scan, sender)),
    press(scan.aside ? "Bring back" : "Set aside", toggle),
  ];
}

/** @param {MarkedRound} round @param {BookletScan} scan @param {Sender} sender */
export function unknownPage(round, scan, sender) {
  const { url, trouble } = picture(scan.photo);
  return h(
    "section.card.bench",
    { "aria-label": "Unknown page" },
    h(
      "header",
      {},
      h("div", {}, h("h2", {}, scan.source), h("p.soft", {}, sentence(scan.reason))),
      scanButtons(round, scan, sender, "Identify"),
    ),
    url
      ? h(
          "div.stray",
          {},
          h("img", { src: url, alt: "The page" }),
          h(
            "figure",
            {},
            h(
              "figcaption",
              {},
              "Its foot, where the small print says whose it is · ",
              h("a", { href: url, target: "_blank" }, "Enlarge the page"),
            ),
            h("img.foot", { src: url, alt: "The foot of the page" }),
          ),
        )
      : h("p.blank", {}, trouble ?? "Loading…"),
  );
}

/** What is shown when an answer is opened. @param {Answer} answer */
export function picturesOf({ solution, scans }) {
  const ofScans = scans.flatMap((it) => [it.straightened ?? it.photo, it.overlay, ...it.beside]);
  return [solution, ...ofScans].filter((path) => path !== null);
}

/** @param {BookletScan} scan */
function scannerSays({ verdict, reason, distance, source, aside }) {
  const far = distance ? `${counted(distance, "mark")} from right. ` : "";
  const said = `${aside ? "Set aside. " : ""}${FINDINGS[verdict] ?? "The scanner is unsure."} ${reason && sentence(reason)}`;
  return h("p", {}, h("b", {}, far), said, " ", h("span.soft", {}, source));
}

/**
 * @param {MarkedRound} round @param {Place} place @param {Answer} answer
 * @param {{shown: number, reading: boolean, whole: boolean}} look
 * @param {{offered: Choice[], choose: (choice: Choice) => unknown, sender: Sender, blind: boolean}} hands
 */
export function answerInHand(round, place, answer, look, { offered, choose, sender, blind }) {
  const { scans, decision, solution } = answer;
  const shown = scans.at(-1 - (look.shown % scans.length));
  // A spot check is worth more if the judge does not know what the scanner said.
  const scan = shown && blind ? { ...shown, overlay: null, doubts: [], faults: [] } : shown;
  const { tone, words } = blind
    ? { tone: "plain", words: "a spot check" }
    : { ...STANDINGS[answer.standing], ...(answer.detail && { words: answer.detail }) };
  const step = !round.finalised && decision?.undo;
  const typed = answer.entries.map(
    (it) => `${it.by} entered ${it.words || STANDINGS[it.mark].words}. `,
  );
  const name = entrantOf(round, place.entrant)?.name;
  return h(
    "section.card.bench",
    { key: `${place.entrant}/${place.item}`, "aria-label": "The answer" },
    h(
      "header",
      {},
      h(
        "div",
        {},
        h("h2", {}, h("bdi", {}, name), ` · ${itemName(round, place.item)}`),
        h(
          "p",
          {},
          `No. ${place.entrant} · `,
          h("span.badge", { class: tone }, words),
          decision && ` Decided by ${decision.by}.`,
          " ",
          typed,
        ),
        answer.note && h("p", {}, h("b", {}, answer.note)),
        answer.proposal &&
          h(
            "p",
            {},
            h("b", {}, `The scanner counts ${answer.proposal.words}. `),
            answer.proposal.doubts,
          ),
        scan && !blind && scannerSays(scan),
      ),
      scan &&
        scans.length > 1 &&
        h(
          "button",
          { onclick: () => look.shown++, "data-repeats": true },
          h("kbd", {}, "P"),
          `Scan ${scans.findIndex((it) => it.id === scan.id) + 1} of ${scans.length}`,
        ),
      scan && !round.finalised && scanButtons(round, scan, sender, "Refile"),
    ),
    evidence(
      { solution },
      scan && look.whole ? { ...scan, straightened: null } : scan,
      look.reading,
    ),
    h(
      "footer.row",
      {},
      offered.map((it) =>
        h(
          "button.big",
          { key: it.key, class: it.tone, onclick: () => choose(it) },
          it.words,
          h("kbd", {}, it.key),
        ),
      ),
      !blind && secondAnswer(round, place, answer, sender),
      step &&
        h(
          "button.big",
          { onclick: () => sender.send({ kind: "undo", step }) },
          "Undo the decision",
        ),
    ),
  );
}
