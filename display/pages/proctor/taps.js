// A proctor's taps count on the phone at once, whether or not the server has heard of them.

/** @import {Console} from "../parts/console.js" */
/** @import {Command, Heat, Lane, View} from "../wire/views.js" */

import { commands } from "../wire/commands.js";
import { discardPhotos } from "../wire/photos.js";

/** @param {Command | undefined} command @param {Heat} heat @param {Lane} lane */
const isTap = (command, heat, { competitor }) =>
  command?.kind === "raise_hand" && command.heat === heat.id && command.competitor === competitor;

/** The lane as it will be once this phone's taps have arrived. @param {Console<View>} desk @param {Heat} heat @param {Lane} lane @returns {Lane} */
export function withTaps({ outbox }, heat, lane) {
  return outbox.unseen.reduce(
    /** @returns {Lane} */ (was, { command, undoes }) => {
      const at = Number(command.tapped_at);
      if (was.status === "solving" && isTap(command, heat, lane)) {
        if (at < (was.last?.at ?? 0)) return was;
        return { ...was, status: "judging", hand_at: at, release_at: at + heat.judging_ms };
      }
      const named = "key" in command || command.step === was.undo;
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
  outbox.send(commands.handAt(heat, lane, now()));
}

/** @param {Console<View>} desk @param {Heat} heat @param {Lane} lane */
export function takeBack({ outbox }, heat, lane) {
  discardPhotos(lane.competitor, lane.last?.at ?? 0);
  // An unanswered tap may have arrived all the same, so it is undone there, not dropped here.
  const tap = outbox.unseen.filter(({ command }) => isTap(command, heat, lane)).at(-1);
  const which = lane.undo ? { step: lane.undo } : tap && { key: tap.key };
  if (which) outbox.undo(which, commands.hand(heat, lane));
}
