// Handing out, replacing and stopping the links that sign devices in.

/** @import {ListedDevice, Role} from "../wire/views.js" */
/** @import {Desk} from "./heat.js" */

import { field } from "../parts/buttons.js";
import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { lanesOf } from "../parts/race.js";
import { makeLink } from "../parts/link.js";
import { notice } from "../parts/widgets.js";
import { causeOf, request } from "../wire/access.js";
import { cameras, described, publicScreens } from "./health.js";

/** @type {Role[]} */
const ROLES = ["proctor", "station", "judge", "director", "audience", "commentator"];
const NAMES = new Map([["audience", "an audience screen"]]);
const MOST_DESKS = 5000;
const AT_DESKS = ["proctor", "station"];

/** @param {string} role */
function aDevice(role) {
  return NAMES.get(role) ?? `a ${role}`;
}

/** From such as "1-20, 25". Null if it is not that. @param {string} text */
function deskNumbers(text) {
  const desks = [];
  for (const part of text.replace(/\s*(?:-|–|to)\s*/g, "-").match(/[^\s,;]+/g) ?? []) {
    const [, first, last = first] = /^(\d{1,5})(?:-(\d{1,5}))?$/.exec(part) ?? [];
    if (!(+first >= 1 && +last >= +first && desks.length + +last - +first < MOST_DESKS))
      return null;
    for (let at = +first; at <= +last; at += 1) desks.push(at);
  }
  return desks;
}

/** As "desks 1-20, 25". @param {number[]} desks */
function deskRanges(desks) {
  /** @type {number[][]} */
  const runs = [];
  for (const at of [...desks].sort((a, b) => a - b)) {
    const run = runs[runs.length - 1];
    if (run?.[1] === at - 1) run[1] = at;
    else runs.push([at, at]);
  }
  const words = runs.map(([first, last]) => (first === last ? first : `${first}-${last}`));
  return `desk${desks.length > 1 ? "s" : ""} ${words.join(", ")}`;
}

/** @param {Desk} desk @param {Role} role */
async function add(desk, role) {
  const lanes = AT_DESKS.includes(role) ? lanesOf(desk.view) : [];
  const taken = desk.view.devices.map((device) => device.label);
  const title = role[0].toUpperCase() + role.slice(1);
  let number = 1;
  while (taken.includes(`${title} ${number}`)) number += 1;
  const content = [
    field("Name of the device", "label", {
      value: `${title} ${number}`,
      required: true,
      maxlength: 40,
    }),
    ["audience", "commentator"].includes(role) &&
      notice("judging", "eye", "It shows the puzzles and the desks. No solver may see it."),
    lanes.length > 0 &&
      h(
        "fieldset",
        {},
        h("legend", {}, "Its desks (tick none for all)"),
        lanes.map((lane) =>
          h(
            "label.choice",
            {},
            h("input", { type: "checkbox", name: "desk", value: lane.desk }),
            h("bdi", {}, lane.name),
          ),
        ),
      ),
    AT_DESKS.includes(role) &&
      field(lanes.length ? "Or by number" : "Its desks (none for all)", "numbers", {
        placeholder: "1-20, 25",
        maxlength: 200,
      }),
  ];
  await askUntilTaken(
    desk.outbox,
    { title: `A link for ${aDevice(role)}`, yes: "Make the link" },
    content,
    (form) => {
      const label = String(form.get("label")).trim();
      const typed = deskNumbers(String(form.get("numbers") ?? ""));
      if (!typed) {
        desk.outbox.refusal = `write the desks like 1-20, 25, and at most ${MOST_DESKS} of them`;
        return false;
      }
      const desks = [...new Set([...form.getAll("desk").map(Number), ...typed])];
      return makeLink(desk.outbox, { role, label, desks });
    },
  );
}

/** @param {Desk} desk @param {ListedDevice} device */
async function replace(desk, { id, role, label, desks }) {
  const warning = h("p", {}, "The old link stops working at once.");
  if (!(await ask({ title: `Replace the link for ${label}?`, yes: "Replace" }, warning))) return;
  const link = await makeLink(desk.outbox, { role, label, desks, replaces: id });
  // The director's own link has just stopped, so this page must take the new one at once.
  if (link && id === desk.me.id) location.hash = new URL(link).hash;
}

/** @param {Desk} desk @param {ListedDevice} device */
async function stop(desk, { id, label }) {
  const warning = h("p", {}, "Its link stops working at once.");
  if (!(await ask({ title: `Remove ${label}?`, yes: "Remove" }, warning))) return;
  await request(`/api/devices/${id}`, { method: "DELETE" }).catch((error) => {
    desk.outbox.refusal = causeOf(error);
  });
}

/** @param {Desk} desk @param {ListedDevice} device */
function entry(desk, device) {
  const own = device.id === desk.me.id;
  const names = device.desks.map((at) => lanesOf(desk.view).find((it) => it.desk === at)?.name);
  const desks = names.every(Boolean) ? names.join(", ") : deskRanges(device.desks);
  const reach = AT_DESKS.includes(device.role) ? ` for ${desks || "all desks"}` : "";
  return h(
    "li",
    { key: device.id },
    described(desk, device.label, device, own ? "this device" : device.role + reach),
    h(
      "button.quiet",
      { "aria-label": `New link for ${device.label}`, onclick: () => replace(desk, device) },
      "New link",
    ),
    !own &&
      h(
        "button.quiet",
        { "aria-label": `Remove ${device.label}`, onclick: () => stop(desk, device) },
        "Remove",
      ),
  );
}

/** @param {Desk} desk */
export function devices(desk) {
  return h(
    "section.card",
    { "aria-label": "Devices" },
    h("h2", {}, "Devices"),
    h(
      "div.row",
      {},
      ROLES.map((role) =>
        h(
          "button",
          { "aria-label": `Add ${aDevice(role)}`, onclick: () => add(desk, role) },
          `+ ${role}`,
        ),
      ),
    ),
    h(
      "ul.list",
      {},
      desk.view.devices.map((device) => entry(desk, device)),
      publicScreens(desk),
      cameras(desk),
    ),
  );
}
