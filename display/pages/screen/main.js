// The stage screen. It has no token, so it can know nothing that the solvers may not.

/** @import {Cue, Scene, View} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { offline, show } from "../parts/page.js";
import { Feed } from "../wire/feed.js";
import { instant } from "./instant.js";
import { listenForKeys } from "./keys.js";
import { cueFor, scene } from "./scenes.js";
import { Loudspeaker } from "./sounds.js";

const query = new URLSearchParams(location.search);
const name = query.get("name") || "Stage";

/** @type {Feed<View>} */
const feed = new Feed(null, query.has("watch") ? {} : { screen: name });
const loudspeaker = new Loudspeaker();
if (query.get("sound") === "on") loudspeaker.toggle();
let raceAfterEnd = false;

/** @returns {Cue} */
function cue() {
  const given = cueFor(feed.view, name);
  // `?scene=` pins a screen, such as the clock in a side room, whatever the director cues.
  const pinned = /** @type {Scene | null} */ (query.get("scene"));
  if (pinned) return { ...given, scene: pinned, table: query.get("table") ?? "" };
  const replaced = raceAfterEnd && given.scene === "auto" && !feed.view?.round;
  return replaced ? { ...given, scene: "race" } : given;
}

show(feed, () => {
  loudspeaker.follow(instant(feed));
  return [
    offline(feed, "This is not live. Reconnecting…"),
    scene(feed, cue()),
    loudspeaker.on &&
      h(
        "p.hint",
        {},
        icon("sound"),
        loudspeaker.blocked ? "Click for sound" : h("span.unseen", {}, "Sound is on"),
      ),
  ];
});

listenForKeys(loudspeaker, { r: () => (raceAfterEnd = !raceAfterEnd) });
