// This judge's own decisions, and taking them back.

/** @import {Outbox} from "../wire/outbox.js" */
/** @import {Sheet} from "../wire/views.js" */

import { freshKey } from "../wire/access.js";

/** @typedef {{submission: number, name: string, correct: boolean, gone: boolean, key: string}} Made */

export class Decisions {
  /** Oldest first. @type {Made[]} */
  #made = [];

  get last() {
    return this.#made.at(-1);
  }

  /** @param {Sheet} sheet */
  on({ submission }) {
    return this.#made.find((made) => made.submission === submission);
  }

  /** @param {Outbox} outbox @param {Sheet} sheet @param {boolean} correct */
  async make(outbox, { submission, name }, correct) {
    const made = { submission, name, correct, gone: false, key: freshKey() };
    this.#made = [...this.#made.filter((each) => !each.gone), made];
    const sent = outbox.send({ kind: "decide_sheet", attempt: submission, correct }, made.key);
    if (!(await sent)) this.forget(submission);
  }

  /** @param {number} submission */
  forget(submission) {
    this.#made = this.#made.filter((made) => made.submission !== submission);
  }

  /**
   * Forgets those that the director has taken back. One whose verdict is out is remembered, so that
   * an undo meant for it does not fall on the one before.
   * @param {Outbox} outbox @param {Sheet[]} sheets
   */
  follow(outbox, sheets) {
    this.#made = this.#made.filter((made) => {
      const sheet = sheets.find((each) => each.submission === made.submission);
      made.gone = !sheet;
      return !sheet || sheet.decision || onItsWay(outbox, sheet);
    });
  }
}

/** Whether the last word sent on a sheet, and not yet in the view, is a decision. @param {Outbox} outbox @param {Sheet} sheet */
export function onItsWay(outbox, sheet) {
  const words = outbox.unseen.filter(
    ({ command, undoes: about = command }) =>
      "attempt" in about && about.attempt === sheet.submission,
  );
  return words.at(-1)?.command.kind === "decide_sheet";
}
