// Each desk in a round: finishing, handing in a phase, and conduct.

/** @import {CommandOf, Conduct, Sitter} from "../wire/views.js" */
/** @import {Desk} from "./main.js" */

import { choice, field, order, press, undoButton } from "../parts/buttons.js";
import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { badge, notice } from "../parts/widgets.js";
import { elapsed } from "../parts/words.js";
import { typeTime } from "./times.js";

const SHOWN = 40;
/** @type {Record<string, string>} */
const CONDUCT = {
  warning: "Warning",
  late: "Arrived late",
  absent: "Absent, or not let in",
  left: "Left the hall",
  zero: "Zero for the round",
};

let sought = "";

/** @param {Desk} desk @param {Sitter} seat */
async function addNote(desk, { entrant, name }) {
  const kinds = Object.entries(CONDUCT).filter(([kind]) => desk.directs || kind !== "zero");
  if (desk.directs) kinds.push(["disqualify", "Disqualified from the competition"]);
  const content = [
    choice("What happened", "conduct", kinds),
    field("Why", "reason", { maxlength: 200 }),
  ];
  await askUntilTaken(
    desk.outbox,
    { title: `A note about ${name}`, yes: "Record" },
    content,
    (answer) => {
      const conduct = /** @type {Conduct | "disqualify"} */ (answer.get("conduct"));
      const reason = String(answer.get("reason"));
      if (conduct === "disqualify")
        return desk.outbox.send({ kind: "disqualify", entrant, reason });
      return desk.outbox.send({
        kind: "note_conduct",
        round: desk.round.id,
        entrant,
        conduct,
        reason,
      });
    },
  );
}

/** @param {Desk} desk @param {Sitter} seat */
function addHint({ outbox, round }, { entrant, name }) {
  const number = { type: "number", required: true, min: 1, max: round.hinted };
  const content = [field("On puzzle number", "item", number)];
  return askUntilTaken(outbox, { title: `A hint for ${name}`, yes: "Record" }, content, (form) =>
    outbox.send({ kind: "record_hint", round: round.id, entrant, item: Number(form.get("item")) }),
  );
}

/** In a round in play. It keeps its time through a lost connection. @param {Desk} desk @param {Sitter} seat */
function tap(desk, { entrant, phase, absent, disqualified, notes }) {
  if (absent || disqualified || notes.some((it) => it.conduct === "left")) return null;
  const last = phase >= desk.round.phases;
  const on = { round: desk.round.id, entrant };
  /** @type {CommandOf<"declare_finished" | "hand_in_phase">} */
  const command = last
    ? { kind: "declare_finished", ...on }
    : { kind: "hand_in_phase", ...on, phase };
  if (desk.outbox.justSent(command)) return h("span.soft", {}, "Sending…");
  const send = () => desk.outbox.send({ ...command, tapped_at: desk.now() });
  return press(last ? "Finished" : `Hand in phase ${phase}`, send, { look: "main" });
}

/** @param {Desk} desk @param {Sitter} seat */
function remarks(desk, { entrant, doubted, disqualified, notes, hints, undo_disqualification }) {
  const settle = /** @type {const} */ ({
    kind: "settle_finish_time",
    round: desk.round.id,
    entrant,
  });
  const judges = desk.me.role !== "proctor";
  const quiet = { look: "quiet" };
  return [
    doubted &&
      notice(
        "judging",
        "alert",
        `Is ${elapsed(doubted.ms)} right? It waits for a judge, since ${doubted.why}.`,
        judges && order(desk, "It is right", { ...settle, accept: true }),
        judges && order(desk, "Discard it", { ...settle, accept: false }),
      ),
    disqualified &&
      notice(
        "wrong",
        "alert",
        "Disqualified",
        desk.directs && undoButton(desk, undo_disqualification, quiet),
      ),
    ...hints.map(({ item, by, undo }) =>
      notice("plain", "dash", `A hint on puzzle ${item} (${by})`, undoButton(desk, undo, quiet)),
    ),
    ...notes.map(({ undo, conduct, reason, by }) =>
      notice(
        conduct === "zero" ? "wrong" : "plain",
        "dash",
        `${CONDUCT[conduct]}${reason && `: ${reason}`} (${by})`,
        (desk.directs || conduct !== "zero") && undoButton(desk, undo, quiet),
      ),
    ),
  ];
}

/** @param {Desk} desk @param {Sitter} seat */
function row(desk, seat) {
  const { entrant, name, finished_ms: ms } = seat;
  const { role } = desk.me;
  const playing = desk.round.phase === "running" || desk.round.phase === "paused";
  const leaving = playing ? (seat.may_leave ? " · may leave" : " · must stay seated") : "";
  const tone = playing && !seat.may_leave ? "judging" : "right";
  const taps = ms === null && playing && role !== "judge";
  const [step, title] = taps
    ? [seat.undo_hand_in, "Was that hand-in a wrong tap?"]
    : [
        ms !== null && (playing || role !== "proctor") ? seat.undo_finish : null,
        `Take back ${name}'s finish?`,
      ];
  // Each control has a place of its own, filled or not, so that a finish moves nothing.
  return h(
    "li.row.seat",
    { key: entrant, "aria-label": name },
    h(
      "div.grow",
      {},
      h("b", {}, h("bdi", {}, name)),
      " ",
      h("span.soft", {}, `Desk ${seat.desk ?? "–"} · no. ${entrant}`),
    ),
    h(
      "div.slots",
      {},
      h(
        "div.finish",
        {},
        taps && tap(desk, seat),
        ms !== null && badge({ tone, sign: "flag", words: `Finished ${elapsed(ms)}${leaving}` }),
      ),
      h("div.undo", {}, undoButton(desk, step, { look: "quiet", title })),
      role !== "proctor" &&
        (desk.round.sat || desk.round.phase !== "ready") &&
        press("Type a time", () => typeTime(desk.outbox, desk.round.id, seat)),
      desk.round.hinted > 0 && press("Hint", () => addHint(desk, seat)),
      press("Note", () => addNote(desk, seat)),
    ),
    remarks(desk, seat),
  );
}

/** @param {Desk} desk */
export function desks(desk) {
  const all = desk.round.desks;
  const text = sought.trim().toLowerCase();
  const found = all.filter(
    (it) =>
      String(it.desk) === text ||
      String(it.entrant) === text ||
      (!/^\d+$/.test(text) && it.name.toLowerCase().includes(text)),
  );
  // Rows stay where they are under a proctor's finger, and no question is out of sight.
  const shown = found.filter((it, place) => place < SHOWN || it.doubted);
  const finished = all.filter((it) => it.finished_ms !== null).length;
  const oninput = (/** @type {Event} */ event) => {
    sought = /** @type {HTMLInputElement} */ (event.target).value;
  };
  return h(
    "section.card",
    { key: "desks", "aria-label": "Desks" },
    h(
      "div.row",
      {},
      h("h2.grow", {}, `${finished} of ${all.length} finished`),
      h("input", {
        type: "text",
        placeholder: "Desk, number or name",
        "aria-label": "Find a desk",
        oninput,
      }),
    ),
    h(
      "ol",
      {},
      shown.map((seat) => row(desk, seat)),
    ),
    text && !found.length && h("p.soft", {}, "No desk, number or name matches."),
    found.length > shown.length &&
      h("p.soft", {}, `Search to reach the other ${found.length - shown.length}.`),
  );
}
