// What is open on the page, and sending changes to it.

/** @import {Desk} from "../parts/console.js" */
/** @import {BookletAnswer, BookletToCheck, Draft} from "../wire/views.js" */
/** @import {Mending} from "./mending.js" */

import { h } from "../parts/dom.js";
import { withBack } from "../parts/back.js";
import { previewed } from "../setup/booklets.js";
import { acting, causes, post, refreshing } from "../setup/edits.js";
import { Watch } from "../wire/watch.js";

export const at = new URLSearchParams(location.search).get("at") ?? "";
/** @type {Watch<BookletToCheck>} */
export const watched = new Watch({ patience: 60_000, forgets: true });
refreshing(watched);

/** A puzzle, or else a page. With both, a page of the solutions. @typedef {{puzzle?: number, page?: number}} Place */

export const open = {
  /** @type {Place} */
  place: { puzzle: Number(new URLSearchParams(location.search).get("puzzle")) },
  /** @type {Mending | null} */
  key: null,
};

const goTo = withBack((/** @type {Place | null} */ place) => {
  open.place = place ?? {};
  // On a phone, what is above the puzzle would fill the screen.
  const above = document.querySelector(".booklet > .told")?.getBoundingClientRect().top ?? 0;
  scrollTo(0, scrollY + above > innerHeight / 3 ? scrollY + above : 0);
});

addEventListener("beforeunload", (event) => open.key?.changed && event.preventDefault());

/**
 * @param {Desk} desk @param {Draft | null} draft None for a new one. @param {string} route
 * @param {{json?: object, body?: Blob, query?: Record<string, string>, doing?: string}} content
 */
export async function send(desk, draft, route, { query, doing = "Saving…", ...content }) {
  const seen = draft && { puzzle: String(draft.puzzle), digest: draft.digest };
  const path = `booklet/${route}?${new URLSearchParams({ at, ...seen, ...query })}`;
  const answer = /** @type {BookletAnswer} */ (await post(desk, doing, path, content));
  desk.outbox.refusal = causes(answer.problems);
  const done = await previewed(desk, answer);
  if (done && answer.preview) await watched.refresh();
  desk.redraw();
  return done;
}

/** Marks that were mended go with any other change to their puzzle. @param {Desk} desk @param {Draft | null} draft @param {object} fields */
export async function change(desk, draft, fields) {
  const key = open.key?.draft.puzzle === draft?.puzzle ? open.key : null;
  // They would not fit a grid of another shape, or a layer that goes, so they are saved first.
  const first = ["place", "by_eye", "layer"].some((it) => it in fields) && key?.changed;
  if (first && !(await saved(desk))) return false;
  const now = first && watched.value?.drafts.find((it) => it.puzzle === draft?.puzzle);
  const marks = first ? [] : (key?.mended ?? []);
  return send(desk, now || draft, "change", { json: { marks, ...fields } });
}

/** @param {Desk} desk @returns {Promise<boolean>} */
export async function saved(desk) {
  const { key } = open;
  return !key?.changed || send(desk, key.draft, "change", { json: { marks: key.mended } });
}

/** @param {Desk} desk @param {Place} place */
export async function go(desk, place) {
  if (await saved(desk)) goTo(place);
  desk.redraw();
  const row = document.querySelector(".drafts [aria-current]");
  const list = row?.closest("ol");
  if (!row || !list) return;
  // Only the list scrolls, since on a phone it lies below the puzzle.
  const [own, all] = [row, list].map((it) => it.getBoundingClientRect());
  list.scrollTop += Math.min(0, own.top - all.top) + Math.max(0, own.bottom - all.bottom);
}

/** @param {Desk} desk @param {string} label @param {() => unknown} act @param {Record<string, unknown>} [props] */
export function action(desk, label, act, props) {
  const usual = acting(desk, act);
  const disabled = usual.disabled || props?.disabled;
  return h("button", { key: label, ...usual, ...props, disabled }, label);
}

/** In the order in which they are checked. @type {Record<Draft["checked"], Parameters<typeof import("../parts/widgets.js").badge>[0]>} */
export const CHECKED = {
  not_a_grid: { tone: "wrong", sign: "alert", words: "not understood" },
  no_key: { tone: "wrong", sign: "alert", words: "no key" },
  unsure: { tone: "judging", sign: "alert", words: "unsure" },
  sure: { tone: "solving", sign: "eye", words: "to confirm" },
  confirmed: { tone: "right", sign: "tick", words: "confirmed" },
  by_eye: { tone: "right", sign: "tick", words: "marked by eye" },
  proved: { tone: "right", sign: "tick", words: "proved" },
  example: { tone: "plain", sign: "dash", words: "example" },
};

/** @param {Draft} draft */
export function waits({ checked }) {
  return !["right", "plain"].includes(CHECKED[checked].tone);
}
