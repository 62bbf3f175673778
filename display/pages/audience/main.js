// A screen out of the solvers' sight. It shows the desks, and whatever else a stage screen can.

/** @import {Cue, View} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { offline, show } from "../parts/page.js";
import { heatsOf, heatTime, lanesOf } from "../parts/race.js";
import { cueFor } from "../screen/cues.js";
import { card } from "../screen/frame.js";
import { instant } from "../screen/instant.js";
import { listenForKeys } from "../screen/keys.js";
import { scene } from "../screen/scenes.js";
import { Loudspeaker } from "../screen/sounds.js";
import { insist, Refusal, requestJson, token } from "../wire/access.js";
import { Desks } from "../wire/desks.js";
import { Feed } from "../wire/feed.js";
import { seatOf } from "./desk.js";
import { watchPuzzles } from "./puzzles.js";
import { cuedLanes, wall } from "./wall.js";

const ROLES = ["audience", "commentator", "director"];

const loudspeaker = new Loudspeaker();
if (new URLSearchParams(location.search).get("sound") === "on") loudspeaker.toggle();

function soundHint() {
  if (!loudspeaker.on) return null;
  const words = loudspeaker.blocked ? "Click for sound" : h("span.unseen", {}, "Sound is on");
  return h("p.hint", {}, icon("sound"), words);
}

/** @param {string} title @param {string} [advice] */
function shut(title, advice = "Ask the director for an audience screen's link.") {
  return h("main.stage", {}, card(title, advice));
}

/** @param {View} view @param {Cue} cue */
function wantsDesks({ heat, round }, cue) {
  if (!heat?.lanes.length || round) return false;
  const racing = heat.phase === "running" || heat.phase === "paused";
  return cue.scene === "desks" || (cue.scene === "auto" && racing);
}

async function open() {
  if (!token) return show(null, () => shut("This screen needs a link"));
  show(null, () => shut("Connecting…", "Is this computer on the hall's network?"));
  const replaced = shut("This link no longer works");
  const me = await insist(() => requestJson("/api/me")).catch(() => null);
  if (!me) return show(null, () => replaced);
  if (!ROLES.includes(me.role)) return show(null, () => shut(`This link is for a ${me.role}`));

  /** @type {Feed<View>} */
  const feed = new Feed(token);
  const cameras = new Desks(token);
  const puzzles = watchPuzzles("/api/audience");
  let revoked = false;
  feed.onturnedaway = () =>
    requestJson("/api/me").catch((error) => {
      revoked ||= error instanceof Refusal && error.status === 401;
      if (revoked) feed.stop();
    });

  show(feed, () => {
    const { view, live } = feed;
    const at = instant(feed);
    loudspeaker.follow(at);
    const cue = cueFor(view, me.label);
    const banner = offline(feed, "This is not live. Reconnecting…");
    if (revoked || !at || !view?.heat || !wantsDesks(view, cue)) {
      cameras.follow(null);
      return revoked ? replaced : [banner, scene(feed, cue), soundHint()];
    }
    const { heat } = view;
    const all = lanesOf(view);
    const lanes = cuedLanes(all, cue.scene === "desks" ? cue.desks : []);
    cameras.follow(lanes.length < all.length ? lanes.map((lane) => lane.desk) : []);
    const known = puzzles(heat, heatTime(heat, at.now));
    const seats = lanes.map((lane) => {
      const own = heatsOf(view).find((it) => it.lanes.includes(lane)) ?? heat;
      // A reserve may have replaced the puzzle of one match alone.
      const same = JSON.stringify(own.puzzles) === JSON.stringify(heat.puzzles);
      const [time, camera] = [heatTime(own, at.now), cameras.at(lane.desk)];
      return seatOf(own, lane, { time, pace: at.pace, live, known: same ? known : null, camera });
    });
    return [banner, wall(at, heat, seats, cameras.lost), soundHint()];
  });
}

open();

listenForKeys(loudspeaker);
