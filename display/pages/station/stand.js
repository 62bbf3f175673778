// A phone on a stand, which takes each spread by itself as the pages of a booklet are turned.

/** @import {Desk} from "../parts/console.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {Photo} from "../wire/photos.js" */

import { Lens } from "../camera/lens.js";
import { play } from "../parts/alerts.js";
import { nextTurn } from "../parts/camera.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { notice } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { addPhoto, photos, unanswered } from "../wire/photos.js";
import { glimpse, Shutter } from "./shutter.js";

/** Two pages need far more pixels than one grid does. */
const FINE = { width: 3840, height: 2160, mostPixels: 5_000_000, quality: 0.85 };
const FRAME_MS = 70;
const SOUNDS = {
  taken: () => play([2000], 0.02, 0.08),
  filed: () => play([880, 1320], 0.08),
  again: () => play([330, 330, 330], 0.14, 0.4),
};

class Stand {
  lens = new Lens(FINE);
  shutter = new Shutter();
  /** The last take that the server had something to say of. @type {Photo | null} */
  heard = null;
  stalled = false;
  #now;

  /** @param {() => number} now */
  constructor(now) {
    this.#now = now;
  }

  async run() {
    await this.lens.open();
    while (stand === this && !this.lens.trouble) {
      const video = await this.lens.next();
      this.stalled = !video;
      if (video && this.shutter.fires(glimpse(video), performance.now() / 1000)) {
        await this.take("stand", video);
      }
      // A call or a locked screen ends the camera's stream.
      if (!video && !document.hidden && stand === this) await this.lens.open();
      await new Promise((done) => setTimeout(done, FRAME_MS));
    }
    this.lens.close();
  }

  /** @param {"stand" | "insist"} take @param {HTMLVideoElement | null} video */
  async take(take, video) {
    const picture = video && (await this.lens.picture(video));
    if (!picture) return;
    SOUNDS.taken();
    const label = { competitor: null, submission: null, takenAt: this.#now(), turn: nextTurn() };
    addPhoto(picture, { ...label, take, name: "A station's camera" });
  }
}

/** @type {Stand | null} */
let stand = null;

addEventListener("settled", (event) => {
  /** @type {Photo} */
  const photo = /** @type {CustomEvent} */ (event).detail;
  if (!stand || !photo.take || photo.booklet === "nothing") return;
  stand.heard = photo;
  if (photo.status === "readable") return SOUNDS.filed();
  SOUNDS.again();
  stand.shutter.tryAgain();
});

export const isFilming = () => stand !== null;

/** @param {Desk} desk */
function start({ now }) {
  stand = new Stand(now);
  stand.run();
}

/** @param {Desk} desk @param {Child} booklet */
export function offerStand(desk, booklet) {
  return h(
    "section.card",
    { key: "stand", "aria-label": "Stapled booklets" },
    h("h2", {}, "Stapled booklets"),
    h(
      "p.soft",
      {},
      "Fix this phone above a dark table, with both pages of an open booklet in view.",
    ),
    navigator.mediaDevices
      ? h("button.main.big", { onclick: () => start(desk) }, icon("video"), "Scan by turning pages")
      : h("p", {}, "This needs a link that starts with https. Ask the director for one."),
    booklet,
  );
}

/** @param {Desk} desk @param {Stand} stand */
function news({ live }, { lens, heard, stalled }) {
  /** @param {string} headline @param {Child} detail */
  const words = (headline, detail) => [h("b", {}, headline), detail];
  const queued = photos.filter((it) => it.take && unanswered(it));
  if (lens.trouble) return notice("judging", "alert", words("Not filming", lens.trouble));
  if (stalled) {
    const advice = "It starts again with this page in front.";
    return notice("judging", "alert", words("The camera has stopped", advice));
  }
  if (queued.length > 2 || (queued.length && (!live || queued[0].reason))) {
    const kept = queued.slice(0, -1).every((it) => it.kept);
    const advice = kept ? "Carry on: each click is a picture kept." : "Keep this page open.";
    return notice("plain", "clock", words(`${counted(queued.length, "picture")} to send`, advice));
  }
  if (!heard) {
    const advice = "Start with the cover. Wait for the click, then turn the page.";
    return notice("plain", "video", words("Ready", advice));
  }
  const detail = heard.reason && sentence(heard.reason);
  if (heard.status === "readable")
    return notice("solving", "camera", words(`Got it: ${heard.shows ?? "a back"}`, detail));
  const which = heard.shows ? `: ${heard.shows}` : "";
  return notice("judging", "alert", words(`Try again${which}`, detail));
}

/** @param {Desk} desk @param {Child} booklet */
export function filming(desk, booklet) {
  if (!stand) return null;
  const { lens, heard } = stand;
  const insist = async () => stand?.take("insist", await lens.next());
  return h(
    "section.card.filming",
    { "aria-label": "Turning pages" },
    !lens.trouble &&
      h("video", { playsinline: true, muted: true, "aria-label": "What the camera sees" }),
    h("div", { role: "status" }, news(desk, stand)),
    h(
      "div.choices",
      {},
      lens.trouble
        ? h("button.main", { key: "open", onclick: () => start(desk) }, "Open the camera")
        : h(
            "button",
            { onclick: insist, disabled: heard?.status !== "unreadable" },
            "Send it to a judge as it is",
          ),
      h("button", { key: "stop", onclick: () => (stand = null) }, "Stop"),
    ),
    booklet,
  );
}
