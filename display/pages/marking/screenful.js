// The screenful that this judge holds: what is marked on it, and its way to and from the server.

/** @import {Console} from "../parts/console.js" */
/** @import {Reply, Screenful, Tile, Tiles, View} from "../wire/views.js" */

import { causeOf, freshKey, insist, requestJson } from "../wire/access.js";
import { picture } from "../wire/pictures.js";

/** @typedef {keyof Tiles} Work */

const KEEP_MS = 10_000;
/** A press this soon after a screenful appears was meant for the one before. */
const GLANCE_MS = 500;
const MISSED =
  "One of those crops was a check: it was known to be wrong, and was confirmed. " +
  "Nothing on that screenful counted. Please look at each crop.";

/** Two judges may share a link, so each page is a seat of its own. */
const seat = freshKey();

export class Seat {
  /** @type {Screenful | null} */
  dealt = null;
  /** @type {Map<Tile, Reply>} */
  marks = new Map();
  cursor = 0;
  /** What the judge must be told. */
  warning = "";
  /** Whether it was left alone for so long that it went back. */
  lapsed = false;
  sending = false;
  /** The keys of the screenfuls that were confirmed, for undo. @type {string[]} */
  confirmed = [];
  #dealtAt = 0;
  #keptAt = 0;
  #timer = 0;
  #turn = 0;
  /** @type {Set<Tile> | null} */
  #shown = null;
  /** @type {number | null} */
  #missed = null;

  /** @param {Console<View>} desk @param {string} round @param {Work} work */
  constructor(desk, round, work) {
    this.desk = desk;
    this.round = round;
    this.work = work;
    this.deal();
  }

  /** It differs from one screenful to the next, even if the same crops are dealt again. */
  get turn() {
    return this.#turn;
  }

  get tiles() {
    return this.dealt?.groups.flatMap((it) => it.tiles) ?? [];
  }

  /** What a tile counts as until it is marked. @returns {Reply | undefined} */
  get usual() {
    if (this.work === "crops") return "right";
    return this.dealt?.by_eye ? undefined : "wrong";
  }

  /** Whether each thumbnail has come or failed. None is shown sooner, so none is scrolled past. */
  get ready() {
    const came = (/** @type {Tile} */ it) => Boolean(it.crop || picture(it.picture).url);
    const settled = this.tiles.map((it) => came(it) || picture(it.picture).trouble);
    if (this.dealt && settled.every(Boolean)) this.#shown ??= new Set(this.tiles.filter(came));
    return this.#shown !== null;
  }

  /** A thumbnail that came late may not have been seen. @param {Tile} tile */
  replyTo(tile) {
    return this.marks.get(tile) ?? (this.#shown?.has(tile) ? this.usual : undefined);
  }

  async deal() {
    const turn = ++this.#turn;
    [this.dealt, this.lapsed, this.cursor] = [null, false, 0];
    this.marks.clear();
    this.#shown = null;
    const json = { seat, round: this.round, work: this.work };
    try {
      /** @type {Screenful | null} */
      const dealt = await insist(async () =>
        turn === this.#turn ? requestJson("/api/marking/screenful", { json }) : null,
      );
      if (!dealt || turn !== this.#turn) return;
      this.warning = dealt.missed > (this.#missed ?? dealt.missed) ? MISSED : "";
      [this.dealt, this.#missed, this.#dealtAt] = [dealt, dealt.missed, performance.now()];
      this.#held();
    } catch (error) {
      [this.warning, this.lapsed] = [causeOf(error), true];
    }
    this.desk.redraw();
  }

  /** It is put away here a little before the server would deal it to another. */
  #held() {
    this.#keptAt = performance.now();
    clearTimeout(this.#timer);
    const after = (this.dealt?.hold_ms ?? 0) - KEEP_MS;
    if (this.tiles.length) this.#timer = window.setTimeout(() => this.#lapse(), after);
  }

  #lapse() {
    if (this.sending) return;
    this.putAway();
    [this.dealt, this.lapsed] = [null, true];
    this.desk.redraw();
  }

  /** Call it at any sign that the judge is still there. */
  touched() {
    if (!this.tiles.length || performance.now() - this.#keptAt < KEEP_MS) return;
    this.#keptAt = performance.now();
    const turn = this.#turn;
    requestJson("/api/marking/seat", { json: { seat, keep: true } }).then(
      ({ held }) => turn === this.#turn && (held ? this.#held() : this.#lapse()),
      () => {},
    );
  }

  putAway() {
    this.#turn++;
    clearTimeout(this.#timer);
    requestJson("/api/marking/seat", { json: { seat } }).catch(() => {});
  }

  /** The same mark again takes it off. @param {Tile} tile @param {Reply} reply */
  mark(tile, reply) {
    if (this.sending || (reply === "minor" && !tile.minor)) return;
    this.cursor = this.tiles.indexOf(tile);
    if (this.marks.get(tile) === reply || reply === this.usual) this.marks.delete(tile);
    else this.marks.set(tile, reply);
  }

  /** What a tap or the space bar does. @param {Tile} tile */
  toggle(tile) {
    const marked = this.marks.get(tile);
    if (!this.usual) this.mark(tile, !marked ? "right" : marked === "right" ? "wrong" : marked);
    else this.mark(tile, marked ?? (this.usual === "right" ? "wrong" : "unsure"));
  }

  get replies() {
    return this.tiles.flatMap((tile) => {
      const reply = this.replyTo(tile);
      const { scan, part, crop, edition, minor } = tile;
      return reply ? [{ scan, part, crop, edition, reply, minor_offered: minor }] : [];
    });
  }

  async confirm() {
    const { replies, round } = this;
    if (this.sending || !replies.length || performance.now() - this.#dealtAt < GLANCE_MS) return;
    const [key, turn, missed] = [freshKey(), this.#turn, this.#missed];
    this.sending = true;
    const done = await this.desk.outbox.send({ kind: "judge_screenful", round, replies }, key);
    this.sending = false;
    if (turn === this.#turn) await this.deal();
    if (done && missed === this.#missed) this.confirmed.push(key);
    this.desk.redraw();
  }

  async undo() {
    const key = !this.sending && this.confirmed.pop();
    if (key && (await this.desk.outbox.undo({ key }))) await this.deal();
  }
}
