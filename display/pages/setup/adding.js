// Adding pasted links and uploaded files. Each goes alone, so a bad one holds up no other.

/** @import {Desk} from "../parts/console.js" */
/** @import {List} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { box } from "../parts/forms.js";
import { notice } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { acting, causes, outline, post } from "./edits.js";

const MOST_AT_ONCE = 200;

/** @typedef {{label: string, body: Blob, query: Record<string, string>, line?: string}} Offer */

/** @type {{at: string, added: number, refused: {label: string, cause: string}[]} | null} */
let outcome = null;

const WORTH = /^(\S.*?)\s[\s,;:–-]*\(?(\d{1,6})\s*(?:p|pts?|points?)?\.?\)?$/i;

/** A link, and after it perhaps its points. @param {string} line @returns {Offer} */
function pasted(line) {
  const [, link, points] = WORTH.exec(line) ?? [line, line, ""];
  // Links begin alike, and differ at their ends.
  const label = link.length > 70 ? `${link.slice(0, 42)}…${link.slice(-24)}` : link;
  const body = new Blob([link.replace(/[,;]$/, "")]);
  return { label, body, query: points ? { points } : {}, line };
}

/** @param {Desk} desk @param {List} list @param {HTMLFormElement} form @param {Offer[]} offers */
async function add(desk, list, form, offers) {
  const chosen = new FormData(form);
  const common = new URLSearchParams({ at: list.at, genre: String(chosen.get("genre")) });
  if (chosen.get("points")) common.set("usual_points", String(chosen.get("points")));
  if (list.started || chosen.has("reserve")) common.set("reserve", "true");
  const typed = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("links"));
  const mine = (outcome = /** @type {NonNullable<typeof outcome>} */ ({
    at: list.at,
    added: 0,
    refused: [],
  }));
  if (offers.length > MOST_AT_ONCE) {
    mine.refused.push({ label: "Too many", cause: `add up to ${MOST_AT_ONCE} at once` });
    return;
  }
  for (const [index, { label, body, query, line }] of offers.entries()) {
    const path = `puzzles?${common}&${new URLSearchParams(query)}`;
    const { problems } = await post(desk, `Proving ${index + 1} of ${offers.length}…`, path, {
      body,
    });
    if (problems.length) {
      // Those before it that were added have left the box.
      const place = line ? `Line ${mine.refused.length + 1} of the box: ` : "";
      mine.refused.push({ label: place + label, cause: causes(problems) });
      continue;
    }
    mine.added += 1;
    // What stays in the box is what has yet to be mended.
    const lines = typed.value.split("\n");
    const done = lines.findIndex((each) => each.trim() === line);
    typed.value = lines.filter((each, at) => at !== done && each.trim()).join("\n");
  }
}

/** @param {MouseEvent} event */
function formOf({ currentTarget }) {
  return /** @type {HTMLFormElement} */ (/** @type {HTMLButtonElement} */ (currentTarget).form);
}

/** @param {Desk} desk @param {List} list @param {HTMLFormElement} form */
function addLinks(desk, list, form) {
  const lines = String(new FormData(form).get("links")).split("\n");
  const offers = lines.flatMap((line) => (line.trim() ? [pasted(line.trim())] : []));
  if (!offers.length) form.querySelector("textarea")?.focus();
  else if (form.reportValidity()) add(desk, list, form, offers);
}

/** @param {Desk} desk @param {List} list @param {HTMLFormElement} form */
function addFiles(desk, list, form) {
  if (!form.reportValidity()) return;
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    const offers = files.map((it) => ({ label: it.name, body: it, query: { file: it.name } }));
    add(desk, list, form, offers);
  };
  input.click();
}

/** @param {Desk} desk @param {List} list */
export function adding(desk, list) {
  const told = outcome?.at === list.at ? outcome : null;
  const links = { name: "links", rows: 3, spellcheck: "false", wrap: "off" };
  const points = { type: "number", name: "points", min: 0, max: 999999, value: 10 };
  return h(
    "form.adding",
    { key: "adding", onsubmit: () => false },
    h(
      "label",
      {},
      "Paste puzz.link or Penpa+ links, one to a line, each with its points after it if you like",
      h("textarea", { ...links, placeholder: "https://puzz.link/p?nurikabe/3/3/2k1g1 20" }),
    ),
    h(
      "div.row",
      {},
      list.kind === "rounds" && h("label", {}, "Points, if not given", h("input", points)),
      list.kind !== "rounds" &&
        (list.started ? h("p.soft", {}, "As reserves") : box("reserve", "As reserves", false)),
      h(
        "label",
        {},
        "Genre",
        h(
          "select",
          { name: "genre" },
          h("option", { value: "" }, "as the link or file says"),
          (outline.value?.genres ?? []).map((genre) => h("option", {}, genre)),
        ),
      ),
      h(
        "button.main",
        acting(desk, (event) => addLinks(desk, list, formOf(event))),
        "Add the links",
      ),
      h(
        "button",
        acting(desk, (event) => addFiles(desk, list, formOf(event))),
        "Add files…",
      ),
    ),
    h(
      "div.told",
      { role: "status" },
      told && told.added > 0 && notice("right", "tick", `Added ${counted(told.added, "puzzle")}.`),
      (told?.refused ?? []).map(({ label, cause }) =>
        notice("wrong", "cross", [
          h("b", {}, "Not added: "),
          h("code", {}, label),
          h("br"),
          sentence(cause),
        ]),
      ),
    ),
  );
}
