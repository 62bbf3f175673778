// The check before a start. Start warns of what it found, and goes ahead if the director says so.

/** @import {Child} from "../parts/dom.js" */
/** @import {Check, Command, Start, Survey} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { press } from "../parts/buttons.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { badge } from "../parts/widgets.js";
import { token } from "../wire/access.js";
import { Watch } from "../wire/watch.js";

/** @type {Watch<Survey>} */
export const survey = new Watch();
let asking = false;

/** @param {Check} check @param {boolean} linked */
function line({ name, ok, words, advice, page }, linked) {
  return h(
    "li",
    { key: name, class: ok ? "right" : "judging" },
    icon(ok ? "tick" : "alert"),
    h(
      "p",
      {},
      h("b", {}, name),
      h("span.unseen", {}, ok ? " ready:" : " not ready:"),
      ` ${words} `,
      page && linked ? h("a", { href: `${page}#${token}` }, advice) : h("span.soft", {}, advice),
    ),
  );
}

/**
 * Asks before a start, with what the check found just now.
 * @param {Pick<Start, "kind" | "name">} what @param {(starts: Start[]) => Start | undefined} find
 */
export async function mayStart({ kind, name }, find) {
  if (asking) return false;
  asking = true;
  survey.follow("/api/director");
  await survey.refresh();
  asking = false;
  const start = find(survey.value?.starts ?? []);
  const failed = start?.checks.filter((check) => !check.ok) ?? [];
  return ask(
    { title: `Start ${name}?`, yes: failed.length ? "Start anyway" : "Start" },
    failed.length > 0 &&
      h(
        "ul.checks",
        {},
        failed.map((check) => line(check, false)),
      ),
    (survey.trouble || !start) && h("p", {}, "The check before the start could not be made."),
    h("p", {}, `The ${kind === "heat" ? "countdown" : "clock"} begins on every screen.`),
  );
}

/**
 * @param {Pick<Desk, "outbox" | "live">} desk @param {Pick<Start, "kind" | "id" | "name">} what
 * @param {string} label @param {string} look
 */
export function startButton({ outbox, live }, what, label, look) {
  const { kind, id } = what;
  /** @type {Command} */
  const command = { kind: "start", [kind]: id };
  const warn = async () => {
    if (await mayStart(what, (starts) => starts.find((it) => it.kind === kind && it.id === id))) {
      outbox.send(command);
    }
  };
  return press(label, warn, { look, disabled: !live || outbox.holds(command) });
}

/** @param {Start} start @param {Child} action */
export function readiness({ kind, id, name, checks }, action) {
  const failed = checks.filter((check) => !check.ok).length;
  return h(
    "section.card",
    { key: `${kind} ${id}`, "aria-label": `Before ${name}` },
    h(
      "div.row.spread",
      {},
      h("h2", {}, "Before ", h("bdi", {}, name)),
      h(
        "div.row",
        {},
        badge(
          failed
            ? { tone: "judging", sign: "alert", words: `${failed} to look at` }
            : { tone: "right", sign: "tick", words: "All ready" },
        ),
        action,
      ),
    ),
    h(
      "ul.checks",
      {},
      checks.map((check) => line(check, true)),
    ),
  );
}
