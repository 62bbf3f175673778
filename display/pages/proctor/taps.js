// A proctor's taps count on the phone at once, whether or not the server has heard of them.

/** @import {Console} from "../parts/console.js" */
/** @import {Heat, Lane, View} from "../wire/views.js" */

import { commands } from "../wire/commands.js";
import { discardPhotos } from "../wire/photos.js";

const UNDO_TAP = "/api/taps/undo";

/** The lane as it will be once this phone's taps have arrived. @param {Console<View>} desk @param {Heat} heat @param {Lane} lane @returns {Lane} */
export function withTaps({ outbox }, heat, lane) {
  return outbox.unseen.reduce(
    /** @returns {Lane} */ (was, { command, path }) => {
      const mine = command.heat === heat.id && command.competitor === lane.competitor;
      const at = Number(command.tapped_at);
      if (was.status === "solving" && mine && command.kind === "raise_hand") {
        if (at < (was.last?.at ?? 0)) return was;
        return { ...was, status: "judging", hand_at: at, release_at: at + heat.judging_ms };
      }
      const named = command.kind === "undo_hand" && command.attempt === was.submission;
      if (was.status === "judging" && (named || (mine && path === UNDO_TAP))) {
        const down = { hand_at: null, release_at: null, submission: null, scan: null };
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
  if (lane.submission) outbox.send(commands.undoHand(lane));
  else outbox.send(commands.undoTap(heat, lane), UNDO_TAP);
}
