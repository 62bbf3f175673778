// The commands that several pages give about a heat. judge/playoff/ defines them.

/** @import {Heat, Lane} from "./views.js" */

/** @param {string} kind */
const onLane = (kind) => (/** @type {Heat} */ heat, /** @type {Lane} */ lane) => ({
  kind,
  heat: heat.id,
  competitor: lane.competitor,
});

const hand = onLane("raise_hand");

export const commands = {
  withdraw: onLane("withdraw"),
  hand,

  /** It names the puzzle, so that a tap held up cannot land on the next. @param {Heat} heat @param {Lane} lane @param {number} at */
  handAt: (heat, lane, at) => ({
    ...hand(heat, lane),
    puzzle: lane.puzzle,
    tapped_at: at,
  }),

  /** @param {string} step */
  undo: (step) => ({ kind: "undo", step }),

  /** @param {string} heat */
  open: (heat) => ({ kind: "open_puzzles", heat }),

  /** @param {Heat} heat @param {Lane} lane @param {number} ms */
  credit: (heat, lane, ms) => ({ ...onLane("credit_time")(heat, lane), credit_ms: ms }),

  /** @param {number} spare @param {number} competitor */
  giveSpare: (spare, competitor) => ({ kind: "give_spare", spare, competitor }),

  /** @param {number} spare */
  takeBackSpare: (spare) => ({ kind: "take_back_spare", spare }),

  /** @param {number} attempt @param {boolean} correct */
  decide: (attempt, correct) => ({ kind: "decide_sheet", attempt, correct }),

  /** @param {number} attempt @param {boolean} correct */
  overrule: (attempt, correct) => ({ kind: "overrule", attempt, correct }),
};
