/** @import {Outbox} from "../wire/outbox.js" */

import { causeOf, requestJson } from "../wire/access.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { notice } from "./widgets.js";

/**
 * Makes a device's link and shows its code. It asks only once: a second answer would be a second link.
 * @param {Outbox} outbox @param {{role: string, label: string} & Record<string, unknown>} wish
 * @returns {Promise<string | null>} The link.
 */
export async function makeLink(outbox, wish) {
  try {
    const { link, qr } = await requestJson("/api/devices", { json: wish });
    const advice = `Scan it with the ${wish.role}'s device, out of the solvers' sight.`;
    await ask(
      { title: `The link for ${wish.label}`, yes: "Done", no: null },
      h("img.qr", { src: qr, alt: "The link as a QR code" }),
      h("a.link", { href: link, target: "_blank", rel: "noopener" }, link),
      h("p.soft", {}, `${advice} It is shown only now.`),
      ["localhost", "127.0.0.1"].includes(new URL(link).hostname) &&
        notice("judging", "alert", "This address works only on the server's own computer."),
    );
    return link;
  } catch (error) {
    outbox.refusal = causeOf(error);
    return null;
  }
}
