// Photos of sheets, for the station and the proctor. A file input works on plain HTTP, where a
// live camera does not.

/** @import {Console} from "./console.js" */
/** @import {Photo} from "../wire/photos.js" */
/** @import {Lane, View} from "../wire/views.js" */

import { addPhoto, photos, sendPhotos, unanswered } from "../wire/photos.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { offer } from "./offer.js";
import { heatsOf, lanesOf } from "./race.js";
import { notice } from "./widgets.js";
import { counted, sentence } from "./words.js";

/** @typedef {{status: Photo["status"] | "reading", reason: string} & Partial<Pick<Photo, "kept" | "owner" | "booklet" | "shows" | "name">>} News */

// Outside the page's tree, since the view may change while the phone's camera is in front.
const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
document.body.append(chooser);

/** The photos that could not be read, for each raised hand. @type {Map<number, Set<number>>} */
const spoilt = new Map();

/** @param {Console<View>} desk @param {Lane | null} lane @param {boolean} fresh */
function choose(desk, lane, fresh) {
  const [competitor, submission] = [lane?.competitor ?? null, lane?.submission ?? null];
  chooser.accept = fresh ? "image/*" : "image/*,.heic,.tif,.tiff,.pdf";
  if (fresh) chooser.setAttribute("capture", "environment");
  else chooser.removeAttribute("capture");
  chooser.multiple = !lane && !fresh;
  chooser.value = "";
  chooser.onchange = () => {
    const files = [...(chooser.files ?? [])];
    files.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    // A play-off's photo may wait for its hand, and must hold up no other.
    const inTurn = !lane && (files.length > 1 || !isRacing(desk.view));
    for (const file of files) {
      const label = { competitor, submission, takenAt: desk.now(), turn: inTurn ? nextTurn() : 0 };
      addPhoto(file, fresh ? { ...label, take: "photo" } : { ...label, name: file.name });
    }
  };
  chooser.click();
}

let turns = 0;
export const nextTurn = () => ++turns;

/** @param {View} view */
export function isRacing(view) {
  const judging = lanesOf(view).some((lane) => lane.status === "judging");
  return judging || heatsOf(view).some(({ phase }) => phase === "running" || phase === "paused");
}

/** A photo goes after the taps that were made before it. @param {Console<View>} desk */
export function deliverPhotos({ live, outbox, now }) {
  if (live && !outbox.waiting.length) sendPhotos(now);
}

/** This device's own news of a hand's photo, or else what the server says. @param {Lane} lane @returns {News | undefined} */
function latest(lane) {
  const ofThisHand = (/** @type {Photo} */ { competitor, submission, takenAt }) =>
    competitor === lane.competitor &&
    (submission === null ? takenAt >= (lane.last?.at ?? 0) : submission === lane.submission);
  const mine = photos.filter(ofThisHand).at(-1);
  if (mine && !unanswered(mine) && lane.scan?.status === "readable") return lane.scan;
  // With no owner, it never became a scan, and the server has nothing to say of it.
  return mine && mine.owner === null ? mine : (lane.scan ?? mine);
}

/** @param {Console<View>} desk @param {News} photo @param {boolean} named */
function told({ view, live }, { status, reason, kept, owner, booklet, shows, name }, named) {
  if (booklet && status === "readable") {
    const what = booklet === "stored" ? name : (shows ?? name);
    const received = [h("b", {}, "Received"), what ? `: ${what}. ` : ". "];
    return notice("solving", "camera", [...received, reason && sentence(reason)]);
  }
  if (status === "unreadable" || status === "refused") {
    const advised = reason.includes("take it again") ? "Not readable. " : "Take it again. ";
    const headline = status === "refused" ? "Photo not taken in. " : advised;
    // Never red, green or a tick: a solver who glimpses it must not take it for a verdict.
    return notice("judging", "alert", [h("b", {}, headline), sentence(reason)]);
  }
  if (status === "readable") {
    const lane = named && lanesOf(view).find((each) => each.competitor === owner);
    const received = [h("b", {}, "Photo received"), lane && ` for ${lane.name}`];
    return notice("solving", "camera", [...received, reason && `. ${sentence(reason)}`]);
  }
  if (status === "reading" || (live && !reason))
    return notice("plain", "clock", "Reading the photo…");
  return notice("plain", "clock", [
    h("b", {}, kept ? "Photo kept on this phone. " : "Keep this page open. "),
    live ? sentence(reason) : "It goes when the connection is back.",
  ]);
}

/** @param {Lane} lane */
function lastResort({ submission, scan }) {
  if (!submission || scan?.status !== "unreadable") return null;
  const tries = (spoilt.get(submission) ?? new Set()).add(scan.id);
  spoilt.set(submission, tries);
  return tries.size > 1 && h("p", {}, "Or carry the sheet to a judge, who can decide by eye.");
}

/** Each that failed is told of, since it may be another sheet's. @param {Console<View>} desk */
function newsOfAny(desk) {
  const mine = photos.filter((photo) => photo.competitor === null && photo.take !== "stand");
  const [queued, all] = [mine.filter(unanswered), mine.filter((it) => !unanswered(it))];
  // A stack's pages are many, and its troubles are listed with its round.
  const answered = all.filter((it) => !it.booklet || it === all.at(-1));
  return [
    ...[...answered, ...queued.slice(-1)].map((photo) => told(desk, photo, true)),
    queued.length > 1 && h("p", {}, `${counted(queued.length, "photo")} to send.`),
  ];
}

/** @param {Console<View>} desk @param {Lane | null} lane Null when the sheet's code is to say whose it is. */
export function camera(desk, lane) {
  const photo = lane && latest(lane);
  const wanted = !photo || photo.status === "unreadable" || photo.status === "refused";
  const offered = lane && wanted && offer(desk, lane);
  return h(
    "div.camera",
    {},
    h(
      "button.big",
      { class: wanted && "main", onclick: () => choose(desk, lane, true) },
      icon("camera"),
      "Take photo",
    ),
    h("button", { onclick: () => choose(desk, lane, false) }, "Pick a file"),
    h(
      "div.news",
      { role: "status" },
      !lane && newsOfAny(desk),
      lane &&
        !photo &&
        !offered &&
        h("p.soft", {}, "From above, with the whole sheet in view and no flash."),
      lane && photo && [told(desk, photo, false), wanted && lastResort(lane)],
    ),
    // Last, so that its coming moves no button.
    offered,
  );
}
