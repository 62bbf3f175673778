// The hall clock and the schedule, to be read from the back row.

/** @import {RoundClock, Scheduled} from "../wire/views.js" */
/** @import {Instant} from "./instant.js" */

import { h } from "../parts/dom.js";
import { hallClock } from "../parts/hall-clock.js";
import { countdown } from "../parts/words.js";
import { card, heading, tag } from "./frame.js";

const LAST_MINUTE_MS = 60_000;
const COLLECTING_MS = 10 * 60_000;
const SLOTS = 8;
const DAY = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", timeZone: "UTC" });

/** `2014-08-14 09:10` as a day and a time. It is the hall's own time, whatever this device's zone. @param {string} starts */
function when(starts) {
  const date = new Date(`${starts.slice(0, 10)}T00:00Z`);
  return { day: Number.isNaN(date.getTime()) ? "" : DAY.format(date), time: starts.slice(11, 16) };
}

/** @param {{name: string, starts: string}} round */
function upNext({ name, starts }) {
  const { time } = when(starts);
  return `Next${time && ` at ${time}`}: ${name}`;
}

/** Whether the last round's booklets have long been in, and another is to come. @param {Instant} instant */
export function betweenRounds({ view: { round, next_round: next }, now }) {
  return Boolean(next) && round?.phase === "ended" && now > (round.ends_at ?? 0) + COLLECTING_MS;
}

/** The round in play, or else the next as it will start. @param {Instant} instant @returns {RoundClock | null} */
export function roundToShow(instant) {
  const { round, show } = instant.view;
  if (round && !betweenRounds(instant)) return round;
  const next = show.schedule.find((it) => it.phase === "ready");
  return next ? { ...next, extra_ms: 0, leave_ms: 0, ends_at: null, paused_at: null } : null;
}

/** @param {Instant} instant @param {RoundClock} round */
export function clockScene({ view, now }, round) {
  const { label, face, advice } = hallClock(round, now);
  const left = round.ends_at === null ? round.length_ms : round.ends_at - (round.paused_at ?? now);
  const over = round.phase === "ended" || left <= 0;
  const closing = round.phase === "running" && left <= LAST_MINUTE_MS;
  const tone = over ? "wrong" : closing || round.phase === "paused" ? "judging" : "solving";
  const extra = round.extra_ms > 0 && ` · ${countdown(round.extra_ms)} extra`;
  const next = over ? view.next_round : null;
  const share = over ? 0 : Math.min(1, left / round.length_ms);
  return [
    heading(round.name, view.event.name, next && h("p.next", {}, upNext(next))),
    h(
      "section.hall-clock",
      { key: "clock", class: tone, "data-phase": round.phase },
      h("b", { role: "timer", vars: { letters: face.length } }, face),
      h("div.fuse", { vars: { left: share.toFixed(3) } }),
      h("h2", {}, closing && !over ? "Last minute" : label, extra),
      h("p.soft", {}, advice),
    ),
  ];
}

/** @param {Instant} instant @param {Scheduled} slot @param {boolean} next */
function progress({ view, now }, { id, phase }, next) {
  if (phase === "ended") return tag("plain", "tick", "Done");
  if (phase === "paused") return tag("judging", "pause", "Paused");
  if (phase === "ready") return next && tag("right", "clock", "Next");
  const left = view.round?.id === id && `${hallClock(view.round, now).face} left`;
  return tag("solving", "pencil", left || "Now");
}

/** @param {Instant} instant @param {Scheduled[]} slots */
export function timetable(instant, slots) {
  const next = instant.view.show.schedule.find((it) => it.phase === "ready");
  const row = (/** @type {Scheduled} */ slot, /** @type {number} */ index) => {
    const { day, time } = when(slot.starts);
    const newDay = !index || day !== when(slots[index - 1].starts).day;
    return h(
      "li",
      { key: slot.id, "data-phase": slot.phase },
      h("span.day", {}, newDay && day),
      h("b.hour", {}, time),
      h("bdi.name", {}, slot.name),
      h("span.length", {}, slot.teams && "Teams · ", `${Math.round(slot.length_ms / 60_000)} min`),
      h("span.progress", {}, progress(instant, slot, slot === next)),
    );
  };
  return h("ol.timetable", { vars: { rows: slots.length } }, slots.map(row));
}

/** The last round played, and those to come. @param {Instant} instant */
export function scheduleScene(instant) {
  const { event, show } = instant.view;
  const slots = show.schedule;
  if (!slots.length) return card(event.name, "No rounds are scheduled");
  const open = slots.findIndex((it) => it.phase !== "ended");
  const from = Math.max(0, Math.min(open < 0 ? Infinity : open - 1, slots.length - SLOTS));
  const later = slots.length - from - SLOTS;
  return [
    heading("Schedule", event.name, later > 0 && h("p.next", {}, `${later} more to follow`)),
    h("section.listing", { key: "schedule" }, timetable(instant, slots.slice(from, from + SLOTS))),
  ];
}
