/** @import {Command} from "./views.js" */

import { causeOf, insist, request, token } from "./access.js";
import { recall, remember } from "./storage.js";

const ECHO_MS = 2000;

/** @param {Command} command @param {Command} part */
function matches(command, part) {
  return Object.entries(part).every(([name, value]) => command[name] === value);
}

function freshKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Commands on their way: sent in order, each with one key however often it must be sent. */
export class Outbox {
  /** @type {{key: string, command: Command}[]} */
  waiting = [];
  /** Why the first of them has not gone through. */
  setback = "";
  /** Why the last command was refused. */
  refusal = "";
  onchange = () => {};

  #line = Promise.resolve(true);
  #shelf;
  /** @type {{at: number, command: Command}[]} */
  #accepted = [];

  /** @param {{lasting: boolean}} options Lasting commands outlive a reload of the page. */
  constructor({ lasting }) {
    this.#shelf = lasting ? `outbox.${token?.slice(-8)}` : null;
    const kept = this.#shelf && recall("localStorage", this.#shelf);
    for (const letter of kept || []) this.#post(letter);
  }

  /** @param {Command} command @returns {Promise<boolean>} Whether the server accepted it. */
  send(command) {
    this.refusal = "";
    return this.#post({ key: freshKey(), command });
  }

  /** Whether a command with these fields is on its way. @param {Command} part */
  holds(part) {
    return this.waiting.some(({ command }) => matches(command, part));
  }

  /** The same, or accepted so lately that the feed may not show it yet. @param {Command} part */
  justSent(part) {
    const fresh = this.#accepted.filter(({ at }) => performance.now() - at < ECHO_MS);
    this.#accepted = fresh;
    return this.holds(part) || fresh.some(({ command }) => matches(command, part));
  }

  /** @param {{key: string, command: Command}} letter */
  #post(letter) {
    this.waiting.push(letter);
    this.#changed();
    this.#line = this.#line.then(async () => {
      try {
        await insist(
          () => request("/api/commands", { json: letter.command, key: letter.key }),
          (cause) => (this.setback = cause),
        );
        this.#accepted.push({ at: performance.now(), command: letter.command });
        return true;
      } catch (error) {
        this.refusal = causeOf(error);
        return false;
      } finally {
        this.waiting.shift();
        this.setback = "";
        this.#changed();
      }
    });
    return this.#line;
  }

  #changed() {
    if (this.#shelf) remember("localStorage", this.#shelf, this.waiting);
    this.onchange();
  }
}
