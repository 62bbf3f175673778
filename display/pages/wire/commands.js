// The commands that pages give. judge/championship/ defines them.

/** @import {Heat, Lane} from "./views.js" */

/** @param {string} kind */
const onHeat = (kind) => (/** @type {Heat} */ heat) => ({ kind, heat: heat.id });

/** @param {string} kind */
const onLane = (kind) => (/** @type {Heat} */ heat, /** @type {Lane} */ lane) => ({
  kind,
  heat: heat.id,
  competitor: lane.competitor,
});

const hand = onLane("raise_hand");

export const commands = {
  open: onHeat("open_puzzles"),
  start: onHeat("start"),
  pause: onHeat("pause"),
  resume: onHeat("resume"),
  end: onHeat("end"),
  withdraw: onLane("withdraw"),
  reinstate: onLane("reinstate"),
  hand,

  /** It names the puzzle, so that a tap held up cannot land on the next. @param {Heat} heat @param {Lane} lane @param {number} at */
  handAt: (heat, lane, at) => ({
    ...hand(heat, lane),
    puzzle: lane.puzzle,
    tapped_at: at,
  }),

  /** @param {Lane} lane */
  undoHand: (lane) => ({ kind: "undo_hand", attempt: lane.submission }),

  /** For /api/taps/undo. @param {Heat} heat @param {Lane} lane */
  undoTap: (heat, lane) => ({
    heat: heat.id,
    competitor: lane.competitor,
    tapped_at: lane.hand_at,
  }),

  /** @param {Heat} heat @param {Lane} lane @param {number} ms */
  credit: (heat, lane, ms) => ({ ...onLane("credit_time")(heat, lane), credit_ms: ms }),

  /** @param {number} spare @param {number} competitor */
  giveSpare: (spare, competitor) => ({ kind: "give_spare", spare, competitor }),

  /** @param {number} spare */
  takeBackSpare: (spare) => ({ kind: "take_back_spare", spare }),

  /** @param {number} attempt @param {boolean} correct */
  decide: (attempt, correct) => ({ kind: "decide_sheet", attempt, correct }),

  /** @param {number} attempt */
  undoDecision: (attempt) => ({ kind: "undo_decision", attempt }),

  /** @param {number} attempt @param {boolean} correct */
  overrule: (attempt, correct) => ({ kind: "overrule", attempt, correct }),
};
