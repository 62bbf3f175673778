/** @import {Outbox} from "../wire/outbox.js" */

import { causeOf, request } from "../wire/access.js";

/** A plain link could not carry the token. @param {Outbox} outbox @param {string} path @param {string} name */
export async function saveAs(outbox, path, name) {
  try {
    const href = URL.createObjectURL(await request(path, { patience: 600_000 }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    outbox.refusal = causeOf(error);
  }
}
