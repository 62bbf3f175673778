// Chimes for the hall's loudspeakers. They are synthesised, and silent until asked for.

/** @import {Instant} from "./instant.js" */

import { since } from "./instant.js";
import { heatsOf } from "../parts/race.js";
import { verdicts } from "./moments.js";

/** A chime that would come later than this says nothing true. */
const LATE_MS = 2500;
const WARNINGS_MS = [300_000, 60_000];

/** Notes: hertz, and the seconds until each starts and for which it rings. @type {Record<string, number[][]>} */
const TUNES = {
  pip: [[660, 0, 0.2]],
  start: [[1320, 0, 1]],
  warning: [
    [880, 0, 0.5],
    [880, 0.35, 0.8],
  ],
  end: [
    [784, 0, 0.8],
    [659, 0.4, 0.8],
    [523, 0.8, 2],
  ],
  right: [
    [784, 0, 0.3],
    [1175, 0.12, 0.6],
  ],
  wrong: [
    [311, 0, 0.35],
    [233, 0.2, 0.6],
  ],
  home: [
    [523, 0, 0.3],
    [659, 0.13, 0.3],
    [784, 0.26, 0.3],
    [1047, 0.39, 1.4],
  ],
  notice: [
    [659, 0, 0.8],
    [523, 0.4, 1.2],
  ],
};

/** Every chime that the view calls for, past or to come. @param {Instant} instant */
function chimes({ view, now }) {
  const { heat, round, show } = view;
  /** @type {{key: string, at: number, tune: string}[]} */
  const found = [];
  const add = (/** @type {string} */ key, /** @type {number} */ at, /** @type {string} */ tune) =>
    found.push({ key, at, tune });
  const warn = (
    /** @type {string} */ key,
    /** @type {number} */ from,
    /** @type {number} */ to,
  ) => {
    for (const ms of WARNINGS_MS) if (to - ms > from) add(`${key} ${to - ms}`, to - ms, "warning");
  };
  if (round?.phase === "running" && round.ends_at !== null) {
    const start = round.ends_at - round.length_ms;
    add(`round ${start}`, start, "start");
    warn("round", start, round.ends_at);
  }
  if (round?.phase === "ended") add(`round ${round.id} ${round.ends_at} over`, now, "end");
  if (heat?.phase === "running" && heat.started_at !== null) {
    const start = heat.started_at;
    for (const ms of now < start ? [3000, 2000, 1000] : [])
      add(`pip ${start - ms}`, start - ms, "pip");
    for (const { starts_at: at } of heat.lanes) add(`start ${at}`, at ?? start, "start");
    if (heat.ends_at !== null) warn("heat", start, heat.ends_at);
  }
  for (const { key, at, tone } of heatsOf(view).flatMap(verdicts)) add(key, at, tone);
  if (heat?.ended_at) add(`heat ${heat.id} ${heat.ended_at} over`, heat.ended_at, "end");
  if (show.announcement) add(`notice ${show.announcement.at}`, show.announcement.at, "notice");
  for (const { key, steps } of show.tables) {
    for (const { place, at } of steps)
      add(`${key} ${place} ${at}`, at, place > 1 ? "right" : "home");
  }
  return found;
}

export class Loudspeaker {
  /** @type {AudioContext | null} */
  #audio = null;
  /** @type {Set<string>} */
  #past = new Set();
  #following = false;

  /** A browser plays nothing until someone has touched the page. */
  get blocked() {
    return this.#audio?.state === "suspended";
  }

  get on() {
    return this.#audio !== null;
  }

  toggle() {
    this.#audio?.close();
    this.#audio = this.#audio ? null : new AudioContext();
  }

  unblock() {
    if (this.blocked) this.#audio?.resume();
  }

  /** Plays what has just fallen due, but nothing that was missed while away. @param {Instant | null} instant */
  follow(instant) {
    const following = this.#following;
    this.#following = Boolean(this.#audio && instant?.live);
    if (!instant || !this.#following) return;
    const tunes = new Set();
    for (const { key, at, tune } of chimes(instant)) {
      if (at > instant.now || this.#past.has(key)) continue;
      this.#past.add(key);
      if (following && since(instant, at) < LATE_MS) tunes.add(tune);
    }
    if (tunes.has("home")) tunes.delete("end");
    for (const tune of tunes) this.play(tune);
  }

  /** @param {string} tune */
  play(tune) {
    const audio = this.#audio;
    if (!audio || this.blocked) return;
    for (const [frequency, after, rings] of TUNES[tune]) {
      const note = new OscillatorNode(audio, { type: "triangle", frequency });
      const volume = new GainNode(audio, { gain: 0 });
      const start = audio.currentTime + after;
      volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.3, start + 0.01);
      volume.gain.exponentialRampToValueAtTime(0.001, start + rings);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + rings);
    }
  }
}
