// What is waiting across the event, the overdue first, each with the way to deal with it.

/** @import {Health} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { press } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { previewed } from "../parts/preview.js";
import { heatOf, within } from "../parts/race.js";
import { badge, notice } from "../parts/widgets.js";
import { countdown, elapsed } from "../parts/words.js";
import { token } from "../wire/access.js";
import { picture } from "../wire/pictures.js";
import { survey } from "./readiness.js";

/** @param {Desk} desk */
function verdicts(desk) {
  const open = desk.view.sheets
    .filter((sheet) => sheet.needs_judge)
    .map((it) => ({ ...it, left: it.release_at - within(desk, heatOf(desk.view, it)).time }));
  const late = open.filter((sheet) => sheet.left <= 0);
  const due = open.filter((sheet) => sheet.left > 0);
  // The times stay out of what a screen reader is told, since they change each second.
  const list = (/** @type {typeof open} */ sheets, /** @type {(left: number) => string} */ when) =>
    sheets.flatMap((sheet, index) => [
      index > 0 && ", ",
      h("bdi", {}, sheet.name),
      h("span.soft", { "aria-hidden": "true" }, ` (${when(sheet.left)})`),
    ]);
  const judge = h("a.button", { href: `/judge#${token}`, target: "_blank" }, "Judge it here");
  return [
    late.length > 0 &&
      notice(
        "wrong",
        "alert",
        ["Verdict overdue: ", ...list(late, (left) => `${elapsed(Math.abs(left))} late`)],
        judge,
      ),
    due.length > 0 &&
      notice(
        "plain",
        "clock",
        ["With the judges: ", ...list(due, (left) => `${countdown(left)} left`)],
        judge,
      ),
  ];
}

/** Those that play depends on, and that were here. @param {Desk} desk */
function lost({ view }) {
  const needed = view.devices.filter(({ role }) => ["proctor", "station", "judge"].includes(role));
  const names = [
    ...needed.filter(dropped).map((device) => device.label),
    ...view.screens.filter(dropped).map((screen) => `the screen ${screen.name}`),
  ];
  return names.length > 0 && notice("judging", "alert", `No word from ${names.join(", ")}.`);
}

/** @param {Partial<Health>} health */
function dropped({ connected, heard_at: heard }) {
  return !connected && Boolean(heard);
}

/** @param {string} path */
function photoLink(path) {
  return h("a.button", { href: picture(path).url, target: "_blank" }, "See the photo");
}

/** @param {Desk} desk @param {boolean} playing */
export function waiting(desk, playing) {
  const silent = playing && lost(desk);
  const [late, due] = verdicts(desk);
  const { questions } = desk.view;
  const elsewhere = survey.value?.waiting ?? [];
  const nothing = !late && !due && !silent && !questions.length && !elsewhere.length;
  return h(
    "section.card",
    { key: "waiting", "aria-label": "Waiting for you", "aria-live": "polite" },
    h(
      "div.row.spread",
      {},
      h("h2", {}, "Waiting for you"),
      nothing && survey.value && badge({ tone: "right", sign: "tick", words: "Nothing" }),
    ),
    late && h("div", { key: "late" }, late),
    questions.map(({ text, answers, picture: path }) =>
      h(
        "div",
        { key: text },
        notice(
          "judging",
          "alert",
          text,
          path && photoLink(path),
          ...answers.map(({ label, command }) =>
            press(label, () => previewed(desk.outbox, command), { disabled: !desk.live }),
          ),
        ),
      ),
    ),
    silent && h("div", { key: "silent" }, silent),
    due && h("div", { key: "due" }, due),
    elsewhere.length > 0 &&
      h(
        "ul.list",
        {},
        elsewhere.map(({ about, text, link, overdue }) =>
          h(
            "li",
            {},
            h(
              "div",
              {},
              overdue && badge({ tone: "wrong", sign: "alert", words: "Overdue " }),
              h("b", {}, h("bdi", {}, about)),
              `: ${text}`,
            ),
            h(
              "a.button",
              { href: `${link}#${token}`, "aria-label": `Open ${about}: ${text}` },
              "Open",
            ),
          ),
        ),
      ),
  );
}
