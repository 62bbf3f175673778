// A phone on a stand, filming one desk.

/** @import {Console} from "../parts/console.js" */
/** @import {Icon} from "../parts/icons.js" */
/** @import {View} from "../wire/views.js" */
/** @import {Status} from "./stream.js" */

import { isAwake, keepAwake } from "../parts/awake.js";
import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { lanesOf } from "../parts/race.js";
import { icon } from "../parts/icons.js";
import { nothingYet, notice } from "../parts/widgets.js";
import { recall, remember } from "../wire/storage.js";
import { Lens } from "./lens.js";
import { Stream } from "./stream.js";

const CHOICE = "camera-desk";

/** @type {Record<Status, [string, Icon, string, string]>} No green and no tick: the solver can see this phone. */
const WORDS = {
  starting: ["plain", "clock", "Starting the camera…", "Allow it if the browser asks."],
  clear: ["solving", "video", "Filming", "The sheet is in view."],
  covered: ["solving", "hand", "Filming", "A hand is over the sheet."],
  lost: ["judging", "search", "Looking for the sheet", "Keep its corner marks in view."],
  offline: ["judging", "alert", "Not connected", "It keeps trying. Leave this page open."],
  stalled: [
    "judging",
    "alert",
    "The camera has stopped",
    "It starts again with this page in front.",
  ],
  replaced: ["judging", "alert", "Not filming", "Another camera has taken this desk."],
};

/** @type {Stream | null} */
let stream = null;
let resumed = false;

/** @param {number | null} desk */
function film(desk) {
  stream?.stop();
  stream = desk === null ? null : new Stream(desk, new Lens());
  remember("sessionStorage", CHOICE, desk);
}

/** @param {Console<View>} desk @param {number} number */
function nameAt({ view }, number) {
  return lanesOf(view).find((lane) => lane.desk === number)?.name;
}

/** @param {Console<View>} desk @param {number[]} numbers */
function choice(desk, numbers) {
  if (!numbers.length)
    return nothingYet("No desk to film yet", "The play-off's desks will appear here.");
  return h(
    "section.card",
    { "aria-label": "Desks" },
    h("h2", {}, "Which desk is under this camera?"),
    h("p.soft", {}, "Fix the phone above the taped-down sheet, and plug it in."),
    h(
      "div.choices",
      {},
      numbers.map((number) =>
        h(
          "button",
          { key: number, onclick: () => film(number) },
          h("b", {}, `Desk ${number}`),
          h("span", {}, nameAt(desk, number)),
        ),
      ),
    ),
  );
}

/** @param {Console<View>} desk @param {Stream} stream */
function filming(desk, { desk: number, status, advice, lens }) {
  const [tone, sign, headline, usual] = WORDS[status];
  const ended = Boolean(lens.trouble) || status === "replaced";
  return h(
    "section.card.filming",
    { "aria-label": `Desk ${number}` },
    h("h2", {}, [`Desk ${number}`, nameAt(desk, number)].filter(Boolean).join(" · ")),
    !ended && h("video", { playsinline: true, muted: true, "aria-label": "What the camera sees" }),
    h(
      "div",
      { role: "status" },
      lens.trouble
        ? notice("judging", "alert", [h("b", {}, "Not filming"), lens.trouble])
        : notice(tone, sign, [h("b", {}, headline), (status !== "offline" && advice) || usual]),
    ),
    !ended &&
      !isAwake() &&
      h("p.soft", {}, "The screen may go dark. Turn off the phone's auto-lock."),
    ended && h("button.main", { onclick: () => film(number) }, icon("video"), "Film this desk"),
    h("button", { onclick: () => film(null) }, ended ? "Choose another desk" : "Stop filming"),
  );
}

const NEEDS_HTTPS = h(
  "section.card",
  {},
  h("h2", {}, "Filming needs HTTPS"),
  h("p", {}, "Browsers lend their camera only to a page whose address starts with https."),
  h("p", {}, "Ask the director to start the server without --plain-http, and for a new QR code."),
  h("p.soft", {}, "Photos from the proctor's and station's pages work without it."),
);

/** @param {Console<View>} desk */
function camera(desk) {
  if (!navigator.mediaDevices) return h("main.camera-page", {}, NEEDS_HTTPS);
  const seated = lanesOf(desk.view).map((lane) => lane.desk);
  const numbers = [...new Set([...desk.me.desks, ...seated])].sort((a, b) => a - b);
  if (!resumed) {
    resumed = true;
    const before = recall("sessionStorage", CHOICE);
    if (numbers.includes(before)) film(before);
  }
  return h("main.camera-page", {}, stream ? filming(desk, stream) : choice(desk, numbers));
}

keepAwake();
openConsole(
  { roles: ["station", "proctor", "director"], whenOffline: "Filming resumes by itself." },
  camera,
);
