// What a command would change. Confirming applies only what was shown.

/** @import {Child} from "./dom.js" */
/** @import {Outbox} from "../wire/outbox.js" */
/** @import {Command, Preview, Wish} from "../wire/views.js" */

import { causeOf, insist, requestJson } from "../wire/access.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { notice } from "./widgets.js";
import { counted, sentence } from "./words.js";

/** A correction may read a whole round's sheets again. */
const PATIENCE_MS = 300_000;
const MOST_UNFOLDED = 12;
const STALE = "Things have changed, and nothing was applied. This is what it would do now.";

/**
 * @typedef {object} Wording
 * @property {string} [title]
 * @property {string} [yes]
 * @property {string} [no]
 * @property {string} [reason] The label of a field that asks for the command's reason.
 */

let showing = false;

/** @param {(string | number | null)[]} pair */
const change = ([before, after]) =>
  before === after ? String(before ?? "–") : h("b", {}, `${before ?? "–"} → ${after ?? "–"}`);

/** @param {Preview["moves"]} moves */
function moveTable(moves) {
  const headings = ["Who", "Points", "Rank", "Official"].map((name) => h("th", {}, name));
  const rows = moves.map(({ name, total, rank, official }) => {
    const cells = [total, rank, official].map((pair) => h("td", {}, change(pair)));
    return h("tr", {}, h("td", {}, name), cells);
  });
  return h(
    "div.moves",
    { tabindex: 0, role: "group", "aria-label": "Who would move" },
    h("table", {}, h("tr", {}, headings), rows),
  );
}

/** @param {Preview} preview @returns {Child[]} */
function consequences({ told, changes, moves, warnings }) {
  const lines = changes.map((line) => h("p", {}, line));
  const folded = h("details", {}, h("summary", {}, counted(lines.length, "change")), lines);
  return [
    ...told.map((line) => h("p", {}, h("b", {}, sentence(line)))),
    ...warnings.map((warning) => notice("judging", "alert", warning)),
    ...(lines.length > MOST_UNFOLDED ? [folded] : lines),
    moves.length > 0 && moveTable(moves),
    !lines.length && !moves.length && h("p.soft", {}, "No place, mark or score changes."),
  ];
}

/** @param {Command | Wish} command @param {string} path @returns {Promise<Preview>} */
export function previewOf(command, path = "/api/previews") {
  return requestJson(path, { json: command, patience: PATIENCE_MS });
}

/**
 * Shows a preview, and shows it again if it has gone stale. A refusal is thrown, unless a reason
 * was typed: it is then shown beside that.
 * @param {Outbox} outbox @param {Preview} preview @param {Wording} wording
 * @returns {Promise<boolean>} Whether it was applied.
 */
export async function confirm(outbox, preview, wording = {}) {
  const { title = "What this changes", yes = "Confirm", no, reason: label } = wording;
  let [reason, problem] = [/** @type {string | undefined} */ (undefined), ""];
  for (let shown = preview; shown;) {
    const field = { name: "reason", required: true, maxlength: 1000, rows: 3 };
    const form = await ask(
      { title, yes, no },
      problem && notice("wrong", "alert", problem),
      ...consequences(shown),
      label && h("label", {}, label, h("textarea", field, reason)),
    );
    if (!form) return false;
    reason = form.get("reason")?.toString();
    const json = { preview: shown.id, reason };
    try {
      const answer = await insist(
        () => requestJson("/api/confirm", { json, patience: PATIENCE_MS }),
        (cause) => (outbox.setback = cause),
      );
      [shown, problem] = [answer.stale, STALE];
    } catch (error) {
      if (!label) throw error;
      problem = `Not done. ${sentence(causeOf(error))}`;
    } finally {
      outbox.setback = "";
    }
  }
  return true;
}

/**
 * Previews a command and gives it if it is confirmed. A refusal is shown on the page.
 * @param {Outbox} outbox @param {Command | Wish} command @param {Wording & {path?: string}} [wording]
 */
export async function previewed(outbox, command, wording = {}) {
  if (showing) return false;
  [showing, outbox.refusal] = [true, ""];
  try {
    return await confirm(outbox, await previewOf(command, wording.path), wording);
  } catch (error) {
    outbox.refusal = causeOf(error);
    return false;
  } finally {
    showing = false;
  }
}
