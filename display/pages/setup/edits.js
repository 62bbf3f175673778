// Sending edits to the event's files, one at a time, and keeping what the server said.

/** @import {Answer, Desk, Overview} from "./shapes.js" */

import { causeOf, requestJson } from "../wire/access.js";
import { Watch } from "../wire/watch.js";

/** A proof or a print run may take minutes, and others wait behind it. */
const PATIENCE_MS = 20 * 60_000;

/** @type {Watch<Overview>} */
export const overview = new Watch();

export const work = {
  /** What the server is doing for us. */
  doing: "",
  /** Counts what was sent, so that a PDF from before an edit is no longer offered. */
  turn: 0,
  /** @type {string[]} */
  notices: [],
  /** The table of the round or heat that is unfolded. @type {string | null} */
  open: null,
};

/**
 * @param {string} doing @param {string} path @param {{json?: unknown, body?: Blob}} content
 * @returns {Promise<Answer>}
 */
export async function post(doing, path, content = {}) {
  work.doing = doing;
  work.turn += 1;
  try {
    const answer = await requestJson(path, { method: "POST", patience: PATIENCE_MS, ...content });
    work.notices = answer.notices ?? [];
    return answer;
  } catch (error) {
    return { problems: [causeOf(error)] };
  } finally {
    await overview.refresh();
    work.doing = "";
  }
}

/** The server leaves out the name of what was offered. @param {string[]} problems */
export function causes(problems) {
  return problems.join("; ").replace(/^(has|is|was|could) /, "it $1 ");
}

/** @param {Desk} desk @param {Record<string, unknown>} json @returns {Promise<boolean>} */
export async function edit(desk, json) {
  if (work.doing) return false;
  const { problems } = await post("Saving…", "/api/setup/edit", { json });
  desk.outbox.refusal = causes(problems);
  return !problems.length;
}

/** Buttons keep the keyboard's focus while they wait, which `disabled` would take. @param {Desk} desk @param {(event: MouseEvent) => unknown} act */
export function acting(desk, act) {
  return {
    type: "button",
    disabled: !desk.live,
    "aria-disabled": Boolean(work.doing) && "true",
    onclick: (/** @type {MouseEvent} */ event) => void (work.doing || act(event)),
  };
}
