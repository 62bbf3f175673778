// The frame of every staff page: signing in, the bar on top, and word of what went wrong.

/** @import {Child} from "./dom.js" */
/** @import {DirectorView, View} from "../wire/views.js" */

import { insist, Refusal, requestJson, token } from "../wire/access.js";
import { Feed } from "../wire/feed.js";
import { Outbox } from "../wire/outbox.js";
import { photos, restorePhotos, unanswered } from "../wire/photos.js";
import { heard } from "../wire/watch.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { navigation } from "./navigation.js";
import { offline, show } from "./page.js";
import { confirm } from "./preview.js";
import { heatClock, heatsOf, heatTime } from "./race.js";
import { switchTheme } from "./theme.js";
import { notice } from "./widgets.js";
import { sentence } from "./words.js";

/**
 * @template V
 * @typedef {object} Console
 * @property {V} view
 * @property {number} time What deadlines are measured from.
 * @property {() => number} now The event's time when it is called, as for a tap.
 * @property {boolean} live
 * @property {Outbox} outbox
 * @property {{id: number, role: string, label: string, desks: number[]}} me
 * @property {() => void} redraw
 */

/** @typedef {Console<View>} Desk */

/** @param {string} title @param {string} advice */
function shut(title, advice) {
  return h("main.shut", {}, icon("lock"), h("h1", {}, title), h("p", {}, advice));
}

const NO_LINK = shut(
  "This page needs a link",
  "Ask the director for this device's QR code, and scan it.",
);
const REPLACED = shut(
  "This link no longer works",
  "Ask the director for a new QR code, and scan it.",
);
const CONNECTING = h(
  "main.shut",
  {},
  h("h1", {}, "Connecting…"),
  h("p", {}, "Is this device on the hall's network?"),
);

/**
 * @template {View} V
 * @param {{roles: string[], whenOffline: string, lasting?: boolean, still?: boolean}} kind A `still`
 *   page has no clock of its own.
 * @param {(desk: Console<V>) => (Child | Child[])} content
 */
export async function openConsole({ roles, whenOffline, lasting = false, still }, content) {
  if (!token) return show(null, () => NO_LINK);
  show(null, () => CONNECTING);
  const me = await insist(() => requestJson("/api/me")).catch(() => null);
  if (!me) return show(null, () => REPLACED);
  if (!roles.includes(me.role)) {
    return show(null, () =>
      shut(`This link is for a ${me.role}`, `Ask the director for a ${roles[0]}'s QR code.`),
    );
  }

  /** @type {Feed<V>} */
  const feed = new Feed(me.role === "competitor" ? null : token); // They are one of the crowd.
  const device = `${me.event}.${me.id}`;
  const outbox = new Outbox(lasting ? device : undefined);
  outbox.onpreview = (preview) => confirm(outbox, preview);
  restorePhotos(device);
  feed.waiting = () => outbox.waiting.length + photos.filter(unanswered).length;
  let replaced = false;
  feed.onturnedaway = () =>
    requestJson("/api/me").catch((error) => {
      replaced ||= error instanceof Refusal && error.status === 401;
      if (replaced) feed.stop();
    });

  const now = () => Math.round(feed.clock.now());
  const redraw = () => outbox.onchange();
  const page = () => {
    const { view, live } = feed;
    if (replaced) return REPLACED;
    if (!view) return CONNECTING;
    heard([live, signsOfChange(view)]);
    outbox.echoed(performance.now() - feed.clock.silence());
    const time = view.heat ? heatTime(view.heat, now()) : now();
    return [
      offline(feed, whenOffline),
      bar(view, me.label, time),
      navigation(me.role, "round" in view),
      ...[content({ view, time, now, live, outbox, me, redraw })].flat(),
      troubles(outbox, live),
    ];
  };
  const racing = () => heatsOf(feed.view ?? { heat: null }).some((it) => it.phase === "running");
  outbox.onchange = show(feed, page, { still: () => Boolean(still) && !racing() });
}

/** What in the feed tells that a fetched desk may be out of date. @param {View & Partial<DirectorView>} view */
function signsOfChange({ change_count, round, show: { schedule }, devices = [], screens = [] }) {
  const present = [...devices, ...screens].map((it) => it.connected);
  return [change_count, round, schedule, present];
}

/** @param {View} view @param {string} label @param {number} time */
function bar({ event, heat, side_by_side }, label, time) {
  const clock = heat && heatClock(heat, time);
  return h(
    "header.bar",
    {},
    h(
      "div",
      {},
      h("h1", {}, label),
      h("p.soft", {}, [event.name, (side_by_side ?? heat)?.name].filter(Boolean).join(" · ")),
    ),
    clock && h("p.clock", {}, clock.label, " ", h("b", {}, clock.face)),
    h(
      "button.quiet",
      { onclick: switchTheme, "aria-label": "Switch between light and dark" },
      icon("theme"),
    ),
  );
}

/** @param {Outbox} outbox @param {boolean} live */
function troubles(outbox, live) {
  const dismiss = h("button", { onclick: () => (outbox.refusal = "") }, "OK");
  return h(
    "div.troubles",
    { role: "alert" },
    live &&
      outbox.setback &&
      notice("judging", "clock", `Not sent yet: ${outbox.setback}. Trying again…`),
    outbox.refusal &&
      notice("wrong", "alert", [h("b", {}, "Not done. "), sentence(outbox.refusal)], dismiss),
  );
}
