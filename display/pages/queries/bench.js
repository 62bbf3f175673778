// What is open on the page, and the commands given about it.

/** @import {Desk} from "../parts/console.js" */
/** @import {Booklet, Command, Queries} from "../wire/views.js" */

import { withBack } from "../parts/back.js";
import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { Watch } from "../wire/watch.js";

/** @type {Watch<Queries>} */
export const overview = new Watch({ patience: 10_000, forgets: true });
/** @type {Watch<Booklet>} */
export const booklet = new Watch({ patience: 10_000, forgets: true });
export const chosen = { round: "", entrant: 0, item: 0 };

const goTo = withBack((/** @type {typeof chosen | null} */ place) => {
  const { round, entrant } = Object.assign(chosen, place ?? { round: "", entrant: 0, item: 0 });
  const address = new URLSearchParams({ round, entrant: String(entrant) });
  booklet.follow(entrant ? `/api/trace?${address}` : "");
});

/** @param {string} round @param {number} entrant @param {number | null} item */
export function open(round, entrant, item = null) {
  goTo(entrant ? { round, entrant, item: item ?? 0 } : null);
}

/**
 * Sends a command with the words that it needs.
 * @param {Desk} desk @param {(text: string) => Command} command @param {string} title @param {string} yes @param {string} label
 */
export async function say(desk, command, title, yes, label) {
  const field = h("textarea", { name: "text", required: true, maxlength: 1000, rows: 3 });
  await askUntilTaken(desk.outbox, { title, yes }, [h("label", {}, label, field)], (form) =>
    desk.outbox.send(command(String(form.get("text")))),
  );
}

/** @param {number} at */
export const when = (at) =>
  new Date(at).toLocaleString([], { weekday: "short", hour: "2-digit", minute: "2-digit" });
