// Scans and solutions need the token, which an <img> cannot send, so they are fetched.

import { causeOf, insist, request } from "./access.js";

/** @typedef {{url?: string, image?: HTMLImageElement, aspect?: number, trouble?: string}} Picture */

/** @type {Map<string, Picture>} */
const held = new Map();

/** Starts to fetch a picture, and gives what there is of it so far. @param {string} path */
export function picture(path) {
  const known = held.get(path);
  if (known) return known;
  /** @type {Picture} */
  const fresh = {};
  held.set(path, fresh);
  const wanted = () => held.get(path) === fresh;
  insist(
    async () => wanted() && request(path, { patience: 20_000 }),
    (cause) => (fresh.trouble = cause),
  ).then(
    async (blob) => {
      if (!blob) return;
      // Decoded beforehand, so that it is on the screen in the frame in which it is asked for.
      const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
      await image.decode().catch(() => {});
      if (!wanted()) return URL.revokeObjectURL(image.src);
      Object.assign(fresh, { image, url: image.src, aspect: image.width / image.height || 1 });
    },
    (error) => (fresh.trouble = causeOf(error)),
  );
  return fresh;
}

/** Frees every picture but these. @param {(string | null)[]} paths */
export function keepOnly(paths) {
  for (const [path, { url }] of held) {
    if (paths.includes(path)) continue;
    if (url) URL.revokeObjectURL(url);
    held.delete(path);
  }
}
