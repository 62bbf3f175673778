// Photos on their way to the server. Each is kept, with the time that it was taken, until it is answered.

/** @import {ScanAnswer} from "./views.js" */

import { causeOf, freshKey, Refusal, REPLACED, requestJson } from "./access.js";
import { shelf } from "./shelf.js";
import { recall, remember } from "./storage.js";

const MOST_BYTES = 32 * 2 ** 20;
/** A browser opens six connections to a server, and taps must find one free. */
const AT_ONCE = 3;
/** Its tap may be held up in another phone. In the end the server gives the photo to the director. */
const NO_HAND_YET = 425;

const STACK_MS = 3_600_000;

/** Tells this device from others that use the same link. */
export const source = String(recall("localStorage", "source") ?? Math.floor(Math.random() * 1e9));
remember("localStorage", "source", source);

let prefix = "";

/**
 * @typedef {object} Label
 * @property {number | null} competitor Null when the sheet's code is to say whose it is.
 * @property {number | null} submission The raised hand, if this phone knew its number.
 * @property {number} takenAt On the event's clock.
 * @property {string} [name]
 * @property {"stand" | "photo" | "insist"} [take] Set while the paper is still under the camera.
 * @property {number} [turn] Such photos go one by one, so that a back stays beside its front.
 *
 * @typedef {object} Progress
 * @property {string} key
 * @property {"waiting" | "sending" | "readable" | "unreadable" | "refused"} status
 * @property {string} reason For a readable photo, advice on taking the next.
 * @property {boolean} kept Whether it would outlast a reload.
 * @property {Blob | null} picture
 * @property {number | null} owner Whose the server took it to be.
 * @property {number} notBefore
 * @property {ScanAnswer["booklet"]} [booklet] What became of it, if it is of a round.
 * @property {string} [shows]
 *
 * @typedef {Label & Progress} Photo
 */

/** Oldest first. @type {Photo[]} */
export const photos = [];

/** @param {Photo} photo */
export const unanswered = (photo) => photo.status === "waiting" || photo.status === "sending";

/** @param {Photo} photo */
const isStack = ({ picture, turn, take }) => turn && !take && (picture?.size ?? 0) > MOST_BYTES;

/** @param {string} key @param {Label} label @param {Blob} picture @param {boolean} kept @returns {Photo} */
function waiting(key, label, picture, kept) {
  const fresh = { reason: "", owner: null, notBefore: 0 };
  return { ...label, ...fresh, key, picture, kept, status: "waiting" };
}

/** Takes up those that this device had left to send, under whichever link. @param {string} device */
export async function restorePhotos(device) {
  prefix = `${device} `;
  const records = await shelf.all(prefix);
  const left = records.filter(({ key }) => !photos.some((photo) => photo.key === key));
  photos.push(...left.map(({ key, label, bytes }) => waiting(key, label, new Blob([bytes]), true)));
  photos.sort((a, b) => a.takenAt - b.takenAt || (a.turn ?? 0) - (b.turn ?? 0));
}

addEventListener("beforeunload", (event) => {
  if (photos.some((photo) => unanswered(photo) && !photo.kept)) event.preventDefault();
});

/** @param {Blob} file @param {Label} label */
export async function addPhoto(file, label) {
  const answered = (/** @type {Photo} */ it) =>
    it.competitor === label.competitor && !unanswered(it);
  photos.splice(0, Infinity, ...photos.filter((it) => !answered(it)));
  const photo = waiting(prefix + freshKey(), label, file, false);
  photos.push(photo);
  if (isStack(photo)) return; // Too large to copy, and it stays where it was picked.
  if (file.size > MOST_BYTES) {
    return settle(photo, "unreadable", "it is over 32 MiB; set the camera to a smaller size");
  }
  // Bytes, not the file, which the phone's camera may delete.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!unanswered(photo)) return;
  if (!bytes) return settle(photo, "unreadable", "this phone could not open the picture");
  photo.picture = new Blob([bytes]);
  photo.kept = await shelf.put({ key: photo.key, label, bytes });
  if (!unanswered(photo)) shelf.remove(photo.key);
}

/** Those of a hand that was taken back must not join the next. @param {number} competitor @param {number} since */
export function discardPhotos(competitor, since) {
  for (const photo of photos.filter((it) => it.competitor === competitor && it.takenAt >= since)) {
    settle(photo, "refused", "");
    photos.splice(photos.indexOf(photo), 1);
  }
}

/** Starts those whose turn it is. Call it only while the event's time is known. @param {() => number} now */
export function sendPhotos(now) {
  const next = (/** @type {Photo} */ photo) => unanswered(photo) || sendPhotos(now);
  const free = AT_ONCE - photos.filter((photo) => photo.status === "sending").length;
  const first = photos.find((it) => it.turn && unanswered(it));
  const ready = photos.filter((it) => it.status === "waiting" && (!it.turn || it === first));
  const due = ready.filter((it) => it.notBefore <= performance.now());
  due.sort((a, b) => a.notBefore - b.notBefore);
  for (const photo of due.slice(0, free)) send(photo, now()).then(() => photo.turn && next(photo));
}

/** The server knows a picture by its bytes, so a repeat has no second effect. @param {Photo} photo @param {number} now */
async function send(photo, now) {
  const { picture, competitor, submission } = photo;
  if (!picture) return;
  photo.status = "sending";
  const query = new URLSearchParams(competitor === null ? {} : { competitor: String(competitor) });
  // Its hand, or else its age, keeps a photo that was held up from joining a later attempt.
  if (submission !== null) query.set("submission", String(submission));
  query.set("age_ms", String(Math.max(0, now - photo.takenAt)));
  // Without a competitor it may be a round's page.
  if (competitor === null) {
    query.set("source", source);
    if (photo.name) query.set("name", [...photo.name].slice(-60).join(""));
    if (photo.take) query.set("take", photo.take);
  }
  const patience = Math.min(120_000, 30_000 + picture.size / 100);
  try {
    if (isStack(photo)) {
      await requestJson(`/api/stacks?${query}`, { body: picture, patience: STACK_MS });
      photo.booklet = "stored";
      return settle(photo, "readable", "");
    }
    /** @type {ScanAnswer} */
    const told = await requestJson(`/api/scans?${query}`, { body: picture, patience });
    Object.assign(photo, { owner: told.competitor, booklet: told.booklet, shows: told.shows });
    if (told.readable) settle(photo, "readable", told.advice ?? "");
    else settle(photo, "unreadable", told.reason);
  } catch (error) {
    if (!unanswered(photo)) return;
    const cause = causeOf(error);
    if (error instanceof Refusal && ![NO_HAND_YET, REPLACED].includes(error.status))
      return settle(photo, "refused", cause);
    Object.assign(photo, { status: "waiting", reason: cause, notBefore: performance.now() + 1000 });
  }
}

/** @param {Photo} photo @param {Photo["status"]} status @param {string} reason */
function settle(photo, status, reason) {
  Object.assign(photo, { status, reason, picture: null });
  shelf.remove(photo.key);
  dispatchEvent(new CustomEvent("settled", { detail: photo }));
}
