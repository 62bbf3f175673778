// How well a device, a screen or a camera is connected, in a sign and words.

/** @import {Health, Survey} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { h } from "../parts/dom.js";
import { badge } from "../parts/widgets.js";
import { elapsed } from "../parts/words.js";
import { causeOf, request } from "../wire/access.js";
import { survey } from "./readiness.js";

const SLOW_MS = 1000;

/** @type {Record<string, Parameters<typeof badge>[0]>} */
const SIGNS = {
  well: { tone: "right", sign: "tick", words: "connected" },
  slow: { tone: "judging", sign: "alert", words: "slow" },
  lost: { tone: "wrong", sign: "cross", words: "lost" },
  away: { tone: "plain", sign: "dash", words: "away" },
  unknown: { tone: "plain", sign: "dash", words: "not known" },
};

/** @type {Record<Survey["cameras"][0]["state"], Parameters<typeof badge>[0]>} */
const CAMERA = {
  clear: { tone: "right", sign: "video", words: "filming" },
  covered: { tone: "right", sign: "video", words: "filming" },
  lost: { tone: "judging", sign: "alert", words: "cannot see the sheet" },
  off: { tone: "wrong", sign: "cross", words: "stopped" },
};

/** @param {Desk} desk @param {string} name @param {Partial<Health>} health @param {string} about */
export function described(
  desk,
  name,
  { connected, trip_ms: trip, heard_at: heard, waiting },
  about,
) {
  const slow = (trip ?? 0) >= SLOW_MS;
  const facts = [
    about,
    trip && (slow ? `round trip about ${trip / 1000} s` : `round trip under ${trip} ms`),
    heard && `last heard ${elapsed(desk.now() - heard)} ago`,
  ];
  return h(
    "div",
    {},
    h("b", {}, h("bdi", {}, name)),
    " ",
    badge(
      SIGNS[
        !desk.live ? "unknown" : connected ? (slow ? "slow" : "well") : heard ? "lost" : "away"
      ],
    ),
    Boolean(waiting) && badge({ tone: "judging", sign: "clock", words: `${waiting} unsent` }),
    h("p.soft", {}, facts.filter(Boolean).join(" · ")),
  );
}

/** @param {Desk} desk */
export function publicScreens(desk) {
  const forget = (/** @type {string} */ name) =>
    request(`/api/director/screen?${new URLSearchParams({ name })}`, { method: "DELETE" }).catch(
      (error) => (desk.outbox.refusal = causeOf(error)),
    );
  return desk.view.screens.map(({ name, ...health }) =>
    h(
      "li",
      { key: `screen ${name}` },
      described(desk, name, health, "public screen"),
      !health.connected &&
        h(
          "button.quiet",
          { "aria-label": `Forget ${name}`, onclick: () => forget(name) },
          "Forget",
        ),
    ),
  );
}

/** @param {Desk} desk */
export function cameras({ live }) {
  return (survey.value?.cameras ?? []).map(({ desk, state }) =>
    h(
      "li",
      { key: `camera ${desk}` },
      h(
        "div",
        {},
        h("b", {}, `Camera at desk ${desk}`),
        " ",
        badge(live ? CAMERA[state] : SIGNS.unknown),
      ),
    ),
  );
}
