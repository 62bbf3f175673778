// Photos of sheets, for the station and the proctor. A file input works on plain HTTP, where a
// live camera does not.

/** @import {Console} from "./console.js" */
/** @import {Lane, View} from "../wire/views.js" */

import { causeOf, insist, requestJson } from "../wire/access.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { notice } from "./widgets.js";
import { sentence } from "./words.js";

const PATIENCE_MS = 30_000;

/**
 * @typedef {object} Shot
 * @property {"sending" | "readable" | "unreadable" | "refused"} status
 * @property {string} reason
 * @property {number | null} submission The raised hand that it was taken for.
 * @property {number | null} competitor
 */

/** The latest photo for each desk; null is a sheet that goes by its code. @type {Map<number | null, Shot>} */
const shots = new Map();

// Outside the page's tree, since the view may change while the phone's camera is in front.
const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
document.body.append(chooser);

addEventListener("beforeunload", (event) => {
  if ([...shots.values()].some((shot) => shot.status === "sending")) event.preventDefault();
});

/** @param {Lane | null} lane @param {boolean} fresh */
function choose(lane, fresh) {
  const competitor = lane?.competitor ?? null;
  const submission = lane?.submission ?? null;
  chooser.accept = fresh ? "image/*" : "image/*,.heic,.tif,.tiff,.pdf";
  if (fresh) chooser.setAttribute("capture", "environment");
  else chooser.removeAttribute("capture");
  chooser.value = "";
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) send(file, { status: "sending", reason: "", competitor, submission });
  };
  chooser.click();
}

/** @param {File} file @param {Shot} shot */
async function send(file, shot) {
  shots.set(shot.competitor, shot);
  const takenAt = Date.now();
  const query = new URLSearchParams();
  if (shot.competitor !== null) query.set("competitor", String(shot.competitor));
  const post = () => {
    // Its hand, or else its age, keeps a photo that was held up from joining a later attempt.
    if (shot.submission !== null) query.set("submission", String(shot.submission));
    else query.set("age_ms", String(Math.max(0, Date.now() - takenAt)));
    return requestJson(`/api/scans?${query}`, { body: file, patience: PATIENCE_MS });
  };
  try {
    const answer = await insist(post, (cause) => (shot.reason = cause));
    shot.status = answer.readable ? "readable" : "unreadable";
    shot.reason = answer.reason;
    shot.competitor = answer.competitor;
  } catch (error) {
    shot.status = "refused";
    shot.reason = causeOf(error);
  }
}

/** This device's own news of a photo, or else what the server says of the latest. @param {Lane | null} lane */
function latest(lane) {
  const shot = shots.get(lane?.competitor ?? null);
  if (!lane) return shot;
  const mine = shot?.submission === lane.submission ? shot : undefined;
  return mine?.status === "sending" || mine?.status === "refused" ? mine : (lane.scan ?? mine);
}

/** @param {Console<View>} desk @param {Lane | null} lane */
function news({ view }, lane) {
  const photo = latest(lane);
  if (!photo) return null;
  const { status, reason } = photo;
  if (status === "sending" && reason) {
    return notice(
      "judging",
      "clock",
      `Not sent yet: ${reason}. Keep this page open; it keeps trying.`,
    );
  }
  if (status === "sending" || status === "reading")
    return notice("plain", "clock", "Reading the photo…");
  if (status === "readable") {
    const owner =
      !lane && view.heat?.lanes.find((each) => each.competitor === shots.get(null)?.competitor);
    // Not green, and no tick: a solver who glimpses it must not take it for a verdict.
    return notice("solving", "camera", [
      h("b", {}, "Photo received"),
      owner && ` for ${owner.name}`,
    ]);
  }
  const headline = status === "refused" ? "Photo not taken in. " : "Take it again. ";
  return notice("wrong", "alert", [h("b", {}, headline), sentence(reason)]);
}

/** @param {Console<View>} desk @param {Lane | null} lane Null when the sheet's code is to say whose it is. */
export function camera(desk, lane) {
  const wanted = !lane || latest(lane)?.status !== "readable";
  return h(
    "div.camera",
    {},
    h(
      "button.big",
      { class: wanted && "main", onclick: () => choose(lane, true) },
      icon("camera"),
      "Take photo",
    ),
    h("button", { onclick: () => choose(lane, false) }, "Pick a file"),
    h("div.news", { role: "status" }, news(desk, lane)),
  );
}
