// The desk camera's picture of a sheet that has been handed in, to send as its scan with one tap.

/** @import {Console} from "./console.js" */
/** @import {Lane, View} from "../wire/views.js" */

import { causeOf, insist, requestJson } from "../wire/access.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { notice } from "./widgets.js";
import { sentence } from "./words.js";

const ASK_MS = 400;
const NO_CAMERA_MS = 2000;
const PATIENCE_MS = 30_000;

/**
 * @typedef {object} Offer
 * @property {number} submission
 * @property {string | null} frame
 * @property {string | null} picture
 * @property {string} advice Why there is no frame. Empty when the desk has no camera.
 * @property {number} askAt
 * @property {boolean} sending
 * @property {string} trouble
 */

/** By competitor. @type {Map<number, Offer>} */
const offers = new Map();

document.head.append(
  Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: "/pages/camera/offer.css",
  }),
);

/** An offer never changes, so it is asked for only until there is one. @param {Offer} held */
async function ask(held) {
  held.askAt = Infinity;
  const none = { frame: null, picture: null, advice: "" };
  Object.assign(held, await requestJson(`/api/offers/${held.submission}`).catch(() => none));
  if (!held.frame) held.askAt = performance.now() + (held.advice ? ASK_MS : NO_CAMERA_MS);
}

/** @param {Offer} held */
async function accept(held) {
  const path = `/api/offers/${held.submission}?frame=${held.frame}`;
  Object.assign(held, { sending: true, trouble: "" });
  try {
    await insist(
      () => requestJson(path, { method: "POST", patience: PATIENCE_MS }),
      (cause) => (held.trouble = `not sent yet: ${cause}`),
    );
    held.trouble = "";
  } catch (error) {
    held.trouble = causeOf(error);
  }
  Object.assign(held, { sending: false, frame: null, picture: null, advice: "", askAt: 0 });
}

/** Null unless the lane's hand is up, it needs a scan, and its desk has a camera. @param {Console<View>} desk @param {Lane} lane */
export function offer(desk, lane) {
  const { competitor, submission, scan } = lane;
  if (submission == null || (scan && scan.status !== "unreadable")) return null;
  const known = offers.get(competitor);
  const fresh = { frame: null, picture: null, advice: "", askAt: 0, sending: false, trouble: "" };
  const held = known?.submission === submission ? known : { submission, ...fresh };
  offers.set(competitor, held);
  if (desk.live && performance.now() >= held.askAt) ask(held);

  const trouble = held.trouble && notice("judging", "alert", sentence(held.trouble));
  if (!held.frame) {
    if (!held.advice && !trouble) return null;
    const advice = [h("b", {}, "Desk camera: "), held.advice];
    return h("div.offer", {}, held.advice && notice("plain", "camera", advice), trouble);
  }
  return h(
    "div.offer",
    {},
    h("img", { src: held.picture, alt: `The desk camera's picture of ${lane.name}'s sheet` }),
    h(
      "button.big.main",
      { disabled: held.sending, onclick: () => accept(held) },
      icon(held.sending ? "clock" : "camera"),
      held.sending ? "Sending…" : "Use this picture",
    ),
    trouble,
  );
}
