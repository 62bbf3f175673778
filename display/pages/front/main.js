// The server's bare address: the public pages, and the way back to this device's own.

/** @import {Icon} from "../parts/icons.js" */
/** @import {View} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { offline, show } from "../parts/page.js";
import { Feed } from "../wire/feed.js";
import { recall } from "../wire/storage.js";

/** @type {[string, Icon, string, string][]} */
const PUBLIC = [
  ["/results", "search", "Find a result", "Anyone's place and rounds"],
  ["/screen?watch", "screen", "Open the live race", "As the stage shows it"],
  ["/standings", "flag", "Open the standings", "Every table in full"],
  ["/overlay", "video", "Open the overlay", "Transparent, for a video stream"],
];

const STAFF = {
  "/director": "Director",
  "/setup": "Setup",
  "/proctor": "Proctor",
  "/station": "Station",
  "/camera": "Desk camera",
  "/judge": "Play-off judge",
  "/audience": "Audience screen",
  "/commentator": "Commentator",
  "/captain": "Captain",
  "/competitor": "Your booklets",
  "/people": "People",
  "/rounds": "Rounds",
  "/marking": "Marking",
  "/entry": "Entry by eye",
  "/queries": "Queries",
  "/playoffs": "Play-offs",
};

const remembered = Object.entries(STAFF).filter(([path]) => recall("localStorage", `token${path}`));

const watching = h(
  "section.card",
  { "aria-label": "Watching" },
  h("h2", {}, "Watching"),
  PUBLIC.map(([href, sign, name, use]) =>
    h("a.button.way", { href }, icon(sign), h("span", {}, name, h("small.soft", {}, use))),
  ),
);

const helping = h(
  "section.card",
  { "aria-label": "Helping" },
  h("h2", {}, "Helping"),
  remembered.length
    ? h(
        "div.row",
        {},
        h("p", {}, "Back to this device's work:"),
        remembered.map(([href, name]) => h("a.button", { href }, name)),
      )
    : h("p", {}, "Ask the director for your QR code, and scan it with this device."),
  // What a browser remembers over HTTPS, it keeps from a page that came over plain HTTP.
  !remembered.length &&
    !isSecureContext &&
    !location.search &&
    h("a.button", { href: "/?staff" }, "I have scanned it before"),
);

/** @type {Feed<View>} */
const feed = new Feed(null);

show(feed, () => [
  offline(feed, "Is this device on the hall's network?"),
  h(
    "main.front",
    {},
    h("h1", {}, feed.view?.event.name ?? "Puzzle Hall"),
    remembered.length ? [helping, watching] : [watching, helping],
  ),
]);
