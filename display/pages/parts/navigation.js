// The links between the staff's pages. Each carries the token, which a page keeps for itself.

import { token } from "../wire/access.js";
import { h } from "./dom.js";

const JUDGES = ["director", "judge"];

/** @type {[string, string, string[]][]} */
const PAGES = [
  ["/director", "Director", ["director"]],
  ["/setup", "Setup", ["director"]],
  ["/proctor", "Play-off desks", ["proctor"]],
  ["/people", "People", ["director"]],
  ["/rounds", "Rounds", [...JUDGES, "proctor"]],
  ["/marking", "Marking", JUDGES],
  ["/entry", "Entry by eye", JUDGES],
  ["/queries", "Queries", JUDGES],
  ["/standings?staff", "Standings", JUDGES],
  ["/playoffs", "Play-offs", ["director"]],
  ["/judge", "Play-off judge", JUDGES],
];

/** A proctor's phone has no room to spare in an event without rounds. @param {string} role @param {boolean} rounds */
export function navigation(role, rounds) {
  const pages = PAGES.filter(([, , roles]) => roles.includes(role));
  if (!pages.length || (!rounds && role !== "director")) return null;
  return h(
    "nav.pages",
    { "aria-label": "Pages" },
    pages.map(([path, name]) =>
      h(
        "a",
        {
          href: `${path}#${token}`,
          "aria-current": path.split("?")[0] === location.pathname && "page",
        },
        name,
      ),
    ),
  );
}
