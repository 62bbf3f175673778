// Sending changes one at a time, and keeping what the server said.

/** @import {Desk} from "../parts/console.js" */
/** @import {Command, Outline, SetupAnswer} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { notice } from "../parts/widgets.js";
import { causeOf, requestJson } from "../wire/access.js";
import { Watch } from "../wire/watch.js";

/** A proof or a print run may take minutes, and others wait behind it. */
const PATIENCE_MS = 20 * 60_000;

/** @type {Watch<Outline>} */
export const outline = new Watch();

/** @type {Watch<unknown>} */
let onShow = outline;

/** For another page that sends its changes this way. @param {Watch<unknown>} watch */
export function refreshing(watch) {
  onShow = watch;
}

export const work = {
  /** What the server is doing for us. */
  doing: "",
  /** How much of that is done, if the server can tell. @type {number | undefined} */
  share: undefined,
  /** Counts what was sent, so that a PDF from before a change is no longer offered. */
  turn: 0,
  /** @type {string[]} */
  notices: [],
  /** The address of the round or heat that is unfolded. @type {string | undefined} */
  open: undefined,
};

/** @template T @param {Desk} desk @param {string} doing @param {() => Promise<T>} task */
async function busy(desk, doing, task) {
  const drawn = outline.value?.playoff?.drawn;
  Object.assign(work, { doing, turn: work.turn + 1, notices: [] });
  desk.redraw();
  const result = await task();
  await onShow.refresh();
  const undone = drawn && !outline.value?.playoff?.drawn ? ["The play-off's draw is undone."] : [];
  Object.assign(work, {
    doing: "",
    share: undefined,
    notices: [...new Set([...work.notices, ...undone])],
  });
  return result;
}

/** @param {Desk} desk @param {Command} command */
export function give(desk, command) {
  return busy(desk, "Saving…", () => desk.outbox.send(command));
}

/**
 * For what a command cannot do alone: proofs, files and printing.
 * @param {Desk} desk @param {string} doing @param {string} path
 * @param {{json?: unknown, body?: Blob}} content
 * @returns {Promise<SetupAnswer>}
 */
export function post(desk, doing, path, content = {}) {
  return busy(desk, doing, async () => {
    const options = { method: "POST", patience: PATIENCE_MS, ...content };
    const answer = await requestJson(`/api/setup/${path}`, options).catch((error) => ({
      problems: [causeOf(error)],
      notices: [],
    }));
    work.notices = answer.notices;
    return answer;
  });
}

/** The server leaves out the name of what was offered. @param {string[]} problems */
export function causes(problems) {
  return problems.join("; ").replace(/^(has|is|was|could) /, "it $1 ");
}

/**
 * Buttons keep the keyboard's focus while they wait, which `disabled` would take.
 * @param {Desk} desk @param {(event: MouseEvent) => unknown} act
 */
export function acting(desk, act) {
  return {
    type: "button",
    disabled: !desk.live,
    "aria-disabled": Boolean(work.doing) && "true",
    onclick: (/** @type {MouseEvent} */ event) => void (work.doing || act(event)),
  };
}

export function progress() {
  const { doing, share, notices } = work;
  const dismiss = h("button", { onclick: () => (work.notices = []) }, "OK");
  const bar = share !== undefined && h("progress", { value: share, "aria-label": "Progress" });
  return h(
    "div.progress",
    { key: "progress", role: "status" },
    doing
      ? notice("solving", "clock", doing, bar)
      : notices.length > 0 && notice("judging", "alert", notices.join(" "), dismiss),
  );
}
