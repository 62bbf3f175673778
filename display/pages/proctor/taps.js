// A proctor's taps count on the phone at once, whether or not the server has heard of them.

/** @import {Console} from "../parts/console.js" */
/** @import {Command, CommandOf, Heat, Lane, View} from "../wire/views.js" */

import { raisedHand, tappedHand } from "../parts/race.js";
import { discardPhotos } from "../wire/photos.js";
import { takenBack } from "./orders.js";

/** @param {Partial<Command> | undefined} command @param {Heat} heat @param {Lane} lane @returns {command is CommandOf<"raise_hand">} */
const isTap = (command, heat, { competitor }) =>
  command?.kind === "raise_hand" && command.heat === heat.id && command.competitor === competitor;

/** The lane as it will be once this phone's taps have arrived. @param {Console<View>} desk @param {Heat} heat @param {Lane} lane @returns {Lane} */
export function withTaps({ outbox }, heat, lane) {
  return outbox.unseen.reduce(
    /** @returns {Lane} */ (was, { command, undoes }) => {
      if (was.status === "solving" && isTap(command, heat, lane)) {
        const at = Number(command.tapped_at);
        if (at < (was.last?.at ?? 0)) return was;
        return { ...was, status: "judging", hand_at: at, release_at: at + heat.judging_ms };
      }
      const named = "key" in command || (command.kind === "undo" && command.step === was.undo);
      if (was.status === "judging" && named && isTap(undoes, heat, lane)) {
        const down = { hand_at: null, release_at: null, submission: null, scan: null, undo: null };
        return { ...was, ...down, status: "solving" };
      }
      return was;
    },
    lane,
  );
}

/** @param {Console<View>} desk @param {Heat} heat @param {Lane} lane */
export function raise({ outbox, now }, heat, lane) {
  takenBack.delete(lane.competitor);
  outbox.send(tappedHand(heat, lane, now()));
}

/** @param {Console<View>} desk @param {Heat} heat @param {Lane} lane */
export function takeBack({ outbox }, heat, lane) {
  takenBack.add(lane.competitor);
  discardPhotos(lane.competitor, lane.last?.at ?? 0);
  // An unanswered tap may have arrived all the same, so it is undone there, not dropped here.
  const tap = outbox.unseen.filter(({ command }) => isTap(command, heat, lane)).at(-1);
  const which = lane.undo ? { step: lane.undo } : tap && { key: tap.key };
  if (which) outbox.undo(which, raisedHand(heat, lane));
}
