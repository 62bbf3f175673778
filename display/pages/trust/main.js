// How to make a phone trust the event's own certificate.

/** @import {Child} from "../parts/dom.js" */

import { h } from "../parts/dom.js";
import { show } from "../parts/page.js";

/** @param {string} title @param {string} why @param {Child[]} steps */
function guide(title, why, ...steps) {
  return h(
    "section.card",
    { "aria-label": title },
    h("h2", {}, title),
    h("p", {}, why),
    h(
      "ol.steps",
      {},
      steps.map((step) => h("li", {}, step)),
    ),
  );
}

const download = h("a.button", { href: "/authority.crt" }, "Download the certificate");

const guides = [
  guide(
    "iPhone and iPad",
    "Passing the warning is enough. To be rid of it, in Safari:",
    download,
    "Choose Allow. Open Settings, tap Profile Downloaded, then Install.",
    "In Settings, go to General, About, Certificate Trust Settings, and switch on Puzzle Hall.",
    "Scan your QR code again.",
  ),
  guide(
    "Android",
    "Passing the warning is enough. To be rid of it:",
    download,
    "In Settings, search for CA certificate, choose Install anyway, and pick the downloaded file.",
  ),
  h(
    "p.soft",
    {},
    "The certificate works only for private networks such as this hall's, and ends within 30 days. ",
    "Remove it afterwards in Settings: under VPN & Device Management on an iPhone, or User ",
    "credentials on Android.",
  ),
];

// The page may have come over plain HTTP from a server that has one.
const offered = (await fetch("/authority.crt")).ok;

show(null, () =>
  h(
    "main.trust",
    {},
    h("h1", {}, "Trust this server"),
    offered ? guides : h("p", {}, "This server has no certificate of its own to install."),
  ),
);
