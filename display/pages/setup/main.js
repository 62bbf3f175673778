// Setting an event up, from its name to its printed booklets.

/** @import {Desk} from "../parts/console.js" */
/** @import {Form} from "../parts/forms.js" */
/** @import {Outline} from "../wire/views.js" */

import { openConsole } from "../parts/console.js";
import { h } from "../parts/dom.js";
import { settle } from "../parts/forms.js";
import { loading, outOfDate } from "../parts/widgets.js";
import { counted } from "../parts/words.js";
import { importCard, pickFile } from "../people/importing.js";
import { token } from "../wire/access.js";
import { dropZone } from "./booklets.js";
import { acting, give, outline, post, progress, work } from "./edits.js";
import { listCard } from "./lists.js";
import { playoffCard } from "./playoff.js";
import { printing } from "./printing.js";
import { addList, NAME } from "./settings.js";
import { totalsCard } from "./totals.js";
import { trialCard } from "./trial.js";

/** @param {Desk} desk @param {Outline} event */
function naming(desk, event) {
  /** @type {Form["command"]} */
  const command = (_, { name }) => ({ kind: "name_event", name });
  const form = { title: "The event's name", questions: [NAME], saved: event, command };
  const rename = () => settle(desk, form, give);
  return h(
    "section.card",
    { key: "name", "aria-label": "Name" },
    h("h2", {}, "1. Name"),
    h(
      "div.row",
      {},
      h("p", {}, h("bdi", {}, event.name)),
      h("button", acting(desk, rename), "Rename"),
    ),
  );
}

/** @param {Desk} desk @param {Outline} event */
function people(desk, { people: { length: competitors }, teams }) {
  const counts = counted(competitors, "competitor") + (teams ? `, ${counted(teams, "team")}` : "");
  const advice =
    "A CSV or Excel file with a column called Name. Country, team and desk are optional.";
  return h(
    "section.card",
    { key: "people", "aria-label": "People" },
    h("h2", {}, "2. People"),
    h(
      "div.row",
      {},
      competitors ? h("p", {}, counts) : h("p.soft", {}, advice),
      h(
        "button",
        { ...acting(desk, () => pickFile(desk)), class: !competitors && "main" },
        "Import a roster…",
      ),
      h("a.button", { href: `/people#${token}` }, competitors ? "Edit" : "Type them in"),
    ),
  );
}

/** @param {Desk} desk @param {Outline} event */
function lists(desk, event) {
  const advice =
    "In a round everyone solves a booklet, which is marked afterwards. A heat is a race, judged live, for people whom you name.";
  const own = event.lists.filter((list) => list.kind !== "playoff.heats");
  return h(
    "section.card",
    { key: "lists", "aria-label": "Rounds and heats" },
    h(
      "div.row",
      {},
      h("h2", {}, "3. Rounds and heats"),
      h(
        "button",
        acting(desk, () => addList(desk, event, "rounds")),
        "Add a round",
      ),
      h(
        "button",
        acting(desk, () => addList(desk, event, "heats")),
        "Add a heat",
      ),
    ),
    !own.length && h("p.soft", {}, advice),
    dropZone(desk, event),
    own.map((list) => listCard(desk, event, list)),
  );
}

/** @param {Desk} desk */
function files(desk) {
  const read = async () => {
    const { problems } = await post(desk, "Reading the files…", "read");
    desk.outbox.refusal = problems.join("; ");
    if (!problems.length) work.notices.push("The edits to the files are taken up.");
  };
  return h(
    "div.row",
    { key: "files" },
    h(
      "p.soft",
      {},
      "Changes here go into the event's log, and History can undo them. Edits to event.toml, the roster and puzzle files are merged with them.",
    ),
    h("button", acting(desk, read), "Read the files again"),
  );
}

/** @param {Desk} desk */
function setup(desk) {
  const event = outline.follow("/api/setup");
  if (!event) return loading(outline.trouble);
  return h(
    "main.setup",
    {},
    outOfDate(desk.live, outline.trouble),
    h("div.first", { key: "first" }, naming(desk, event), people(desk, event)),
    h("div.people", { key: "import" }, importCard(desk)),
    lists(desk, event),
    totalsCard(desk, event),
    playoffCard(desk, event),
    trialCard(desk, event),
    printing(desk, event),
    files(desk),
    progress(),
  );
}

openConsole(
  { roles: ["director"], whenOffline: "Nothing can be changed. Reconnecting…", still: true },
  setup,
);
