/** @import {Command, Preview} from "./views.js" */

import { causeOf, freshKey, insist, Refusal, REPLACED, requestJson } from "./access.js";
import { recall, remember } from "./storage.js";

const RECALL = "/api/recall";
const MOST_ANSWERS = 1000;
const ECHO_MS = 2000;
/** Past this its sender has moved on, so the director is to hear of a refusal. */
const HELD_MS = 5000;
/** A message of the feed that comes this long after a command's answer was written after it. */
const CROSSING_MS = 500;

/**
 * @typedef {object} Letter
 * @property {string} key
 * @property {Command | {kind?: undefined, key: string}} command A recall has only a key.
 * @property {string} [path]
 * @property {Partial<Command>} [undoes] What it takes back, so that the page can show that at once.
 * @property {boolean} [preview] Whether the server may hold it back, to be previewed.
 */

/** @param {Record<string, unknown>} command @param {Partial<Command>} part */
function matches(command, part) {
  return Object.entries(part).every(([name, value]) => command[name] === value);
}

/** Commands on their way: sent in order, each with one key however often it must be sent. */
export class Outbox {
  /** @type {Letter[]} */
  waiting = [];
  /** Why the first of them has not gone through. */
  setback = "";
  /** Why the last command was refused. */
  refusal = "";
  /** The latest, for a page that reports on each. @type {{command: Letter["command"], refusal: string}[]} */
  answers = [];
  onchange = () => {};
  /** Shows what a ruling would change, and says whether it was confirmed. @type {(preview: Preview) => Promise<boolean>} */
  onpreview = async () => false;

  #line = Promise.resolve(true);
  #shelf;
  /** @type {{at: number, command: Letter["command"]}[]} */
  #accepted = [];
  /** @type {{at: number, letter: Letter}[]} */
  #unechoed = [];

  /** @param {string} [device] Given this, commands outlive a reload of the page, and a new link. */
  constructor(device) {
    this.#shelf = device && `outbox.${device}`;
    for (const letter of this.#kept()) this.#post(letter, -Infinity);
  }

  /** @param {Command} command @param {string} [key] Keep it to recall the command. */
  send(command, key) {
    const repeated = JSON.stringify(command) === JSON.stringify(this.waiting.at(-1)?.command);
    if (repeated && !key) return this.#line;
    return this.#enqueue({ key: key ?? freshKey(), command, preview: true });
  }

  /**
   * Undoes a command by its step or, before the server has named that, by the key it was sent with.
   * @param {{step: string} | {key: string}} which @param {Partial<Command>} [undoes]
   */
  undo(which, undoes) {
    /** @type {Omit<Letter, "key">} */
    const how =
      "step" in which
        ? { command: { kind: "undo", step: which.step } }
        : { command: which, path: RECALL };
    return this.#enqueue({ key: freshKey(), undoes, ...how });
  }

  /** @param {Letter} letter @returns {Promise<boolean>} Whether the server accepted it. */
  #enqueue(letter) {
    this.refusal = "";
    this.#keep([...this.#kept(), letter]);
    return this.#post(letter);
  }

  /** What the view may not show yet, oldest first. */
  get unseen() {
    return [...this.#unechoed.map(({ letter }) => letter), ...this.waiting];
  }

  /** @param {number} heardAt When the feed last spoke, by `performance.now()`. */
  echoed(heardAt) {
    this.#unechoed = this.#unechoed.filter(({ at }) => heardAt < at + CROSSING_MS);
  }

  /** Whether a command with these fields is on its way. @param {Partial<Command>} part */
  holds(part) {
    return this.waiting.some(({ command }) => matches(command, part));
  }

  /** The same, or accepted so lately that the feed may not show it yet. @param {Partial<Command>} part */
  justSent(part) {
    const fresh = this.#accepted.filter(({ at }) => performance.now() - at < ECHO_MS);
    this.#accepted = fresh;
    return this.holds(part) || fresh.some(({ command }) => matches(command, part));
  }

  /** @param {Letter} letter */
  #post(letter, madeAt = performance.now()) {
    const path = () =>
      (letter.path ?? "/api/commands") + (performance.now() - madeAt > HELD_MS ? "?held" : "");
    this.waiting.push(letter);
    this.onchange();
    this.#line = this.#line.then(async () => {
      let replaced = false;
      try {
        const json = { ...letter.command, preview: letter.preview };
        const { preview } = await insist(
          () => requestJson(path(), { json, key: letter.key }),
          (cause) => (this.setback = cause),
        );
        this.setback = "";
        if (preview && !(await this.onpreview(preview))) return false;
        this.#accepted.push({ at: performance.now(), command: letter.command });
        this.#unechoed.push({ at: performance.now(), letter });
        this.answers.push({ command: letter.command, refusal: "" });
        return true;
      } catch (error) {
        this.refusal = causeOf(error);
        this.answers.push({ command: letter.command, refusal: this.refusal });
        replaced = error instanceof Refusal && error.status === REPLACED;
        return false;
      } finally {
        this.answers.splice(0, this.answers.length - MOST_ANSWERS);
        this.waiting.shift();
        this.setback = "";
        if (!replaced) this.#keep(this.#kept().filter(({ key }) => key !== letter.key));
        this.onchange();
      }
    });
    return this.#line;
  }

  /** Read afresh each time, since another tab may have the same link. @returns {Letter[]} */
  #kept() {
    return (this.#shelf && recall("localStorage", this.#shelf)) || [];
  }

  /** @param {Letter[]} letters */
  #keep(letters) {
    if (this.#shelf) remember("localStorage", this.#shelf, letters);
  }
}
