// The director's desk: what waits for a decision, the heat, what has happened, and the devices.

/** @import {Desk} from "./heat.js" */

import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { notice, nothingYet } from "../parts/widgets.js";
import { elapsed } from "../parts/words.js";
import { token } from "../wire/access.js";
import { devices } from "./devices.js";
import { controls, lanes, order } from "./heat.js";
import { spares } from "./spares.js";

/** @param {Desk} desk */
function waiting(desk) {
  const { questions, sheets } = desk.view;
  const late = sheets.filter((sheet) => sheet.needs_judge && desk.time >= sheet.release_at);
  if (!questions.length && !late.length) return null;
  const judge = h("a.button", { href: `/judge#${token}`, target: "_blank" }, "Judge it here");
  return h(
    "section.card",
    { key: "waiting", "aria-label": "Waiting for you", "aria-live": "polite" },
    h("h2", {}, "Waiting for you"),
    questions.map(({ text, answers }) =>
      h(
        "div",
        { key: text },
        notice(
          "judging",
          "alert",
          text,
          ...answers.map(({ label, command }) => order(desk, label, command)),
        ),
      ),
    ),
    late.length > 0 &&
      notice(
        "wrong",
        "alert",
        `Verdict overdue: ${late.map((sheet) => sheet.name).join(", ")}`,
        judge,
      ),
  );
}

/** @param {Desk} desk */
function history(desk) {
  return h(
    "section.card",
    { "aria-label": "History" },
    h("h2", {}, "History"),
    h(
      "ol.list.history",
      { tabindex: 0 },
      desk.view.history.map(({ seq, at, by, text, undo }) =>
        h(
          "li",
          { key: seq },
          h("div", {}, text, h("p.soft", {}, `${elapsed(desk.now() - at)} ago · ${by}`)),
          // The list moves as the race goes on, so the question says what was hit.
          undo && order(desk, "Undo", undo, { title: "Undo this?", detail: text }),
        ),
      ),
    ),
  );
}

/** @param {Desk} desk */
function director(desk) {
  const { heat } = desk.view;
  const links = h(
    "nav.row",
    {},
    h("a.button", { href: "/screen", target: "_blank" }, "Stage screen"),
    h("a.button", { href: `/judge#${token}`, target: "_blank" }, "Judge's console"),
    spares(desk),
  );
  return h(
    "main.director",
    {},
    h(
      "div",
      {},
      heat
        ? controls(desk, heat)
        : nothingYet(
            "No heat",
            "Draw the play-off on the Play-offs page, or add a heat to event.toml.",
          ),
      waiting(desk),
      heat && lanes(desk, heat),
    ),
    h("div", {}, links, history(desk), devices(desk)),
  );
}

openConsole({ roles: ["director"], whenOffline: "This is not live. Reconnecting…" }, director);
