// Scans and solutions need the token, which an <img> cannot send, so they are fetched.

import { causeOf, insist, request } from "./access.js";

/** @type {Map<string, {url?: string, refusal?: string}>} */
const held = new Map();

/** Starts to fetch a picture, and gives what there is of it so far. @param {string} path */
export function picture(path) {
  let entry = held.get(path);
  if (!entry) {
    const fresh = (entry = /** @type {{url?: string, refusal?: string}} */ ({}));
    held.set(path, fresh);
    insist(async () =>
      held.get(path) === fresh ? request(path, { patience: 20_000 }) : null,
    ).then(
      (blob) => blob && held.get(path) === fresh && (fresh.url = URL.createObjectURL(blob)),
      (error) => (fresh.refusal = causeOf(error)),
    );
  }
  return entry;
}

/** Frees every picture but these. @param {(string | null)[]} paths */
export function keepOnly(paths) {
  for (const [path, { url }] of held) {
    if (paths.includes(path)) continue;
    if (url) URL.revokeObjectURL(url);
    held.delete(path);
  }
}
