// Each desk in a round: finishing, handing in a phase, and conduct.

/** @import {CommandOf, Conduct, Sitter} from "../wire/views.js" */
/** @import {Desk} from "./main.js" */

import { choice, field, order, press, undoButton } from "../parts/buttons.js";
import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { badge, notice } from "../parts/widgets.js";
import { elapsed } from "../parts/words.js";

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
async function typeTime(desk, { entrant, name }) {
  const content = [
    field("Minutes and seconds", "time", { placeholder: "41:30", required: true }),
    choice("The cover gives", "counts", [
      ["left", "The time left"], // First, since that is what printed covers ask for.
      ["used", "The time used"],
    ]),
  ];
  await askUntilTaken(
    desk.outbox,
    { title: `${name}'s finish time`, yes: "Record" },
    content,
    (answer) => {
      const left = answer.get("counts") === "left";
      const time = String(answer.get("time"));
      return desk.outbox.send({
        kind: "enter_finish_time",
        round: desk.round.id,
        entrant,
        time,
        left,
      });
    },
  );
}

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

/** The taps of a round in play. They keep their time through a lost connection. @param {Desk} desk @param {Sitter} seat */
function taps(desk, { entrant, phase, absent, disqualified, notes, undo_hand_in }) {
  if (absent || disqualified || notes.some((it) => it.conduct === "left")) return [];
  const last = phase >= desk.round.phases;
  const on = { round: desk.round.id, entrant };
  /** @type {CommandOf<"declare_finished" | "hand_in_phase">} */
  const command = last
    ? { kind: "declare_finished", ...on }
    : { kind: "hand_in_phase", ...on, phase };
  if (desk.outbox.justSent(command)) return [h("span.soft", {}, "Sending…")];
  const tap = () => desk.outbox.send({ ...command, tapped_at: desk.now() });
  return [
    undoButton(desk, undo_hand_in, { look: "quiet", title: "Was that hand-in a wrong tap?" }),
    press(last ? "Finished" : `Hand in phase ${phase}`, tap, { look: "main" }),
  ];
}

/** @param {Desk} desk @param {Sitter} seat */
function remarks(desk, { entrant, doubted, disqualified, notes, undo_disqualification }) {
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
  return h(
    "li.row",
    { key: entrant, "aria-label": name },
    h(
      "div.grow",
      {},
      h("b", {}, h("bdi", {}, name)),
      h("p.soft", {}, `Desk ${seat.desk ?? "–"} · no. ${entrant}`),
    ),
    ms !== null && badge({ tone, sign: "flag", words: `Finished ${elapsed(ms)}${leaving}` }),
    h(
      "div.row.taps",
      {},
      ms !== null &&
        (playing || role !== "proctor") &&
        undoButton(desk, seat.undo_finish, { look: "quiet", title: `Take back ${name}'s finish?` }),
      ms === null && playing && role !== "judge" && taps(desk, seat),
      role !== "proctor" &&
        desk.round.phase !== "ready" &&
        press("Type a time", () => typeTime(desk, seat)),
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
