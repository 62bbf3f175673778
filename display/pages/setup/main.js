// Setting an event up, from its name to its printed booklets. Each step edits the event's files.

/** @import {Desk, Outline} from "./shapes.js" */

import { openConsole } from "../parts/console.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { loading, notice, outOfDate } from "../parts/widgets.js";
import { counted, sentence } from "../parts/words.js";
import { importCard, pickFile } from "../people/importing.js";
import { token } from "../wire/access.js";
import { acting, edit, overview, post, work } from "./edits.js";
import { listCard } from "./lists.js";
import { playoffCard } from "./playoff.js";
import { printing } from "./printing.js";
import { addList, field } from "./settings.js";

/** @param {Desk} desk @param {Outline} event */
function naming(desk, event) {
  const rename = async () => {
    const name = field("Name", "name", event.name, { required: true });
    const form = await ask({ title: "The event's name", yes: "Save" }, name);
    if (form) await edit(desk, { do: "name", name: form.get("name") });
  };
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
function people(desk, { competitors, teams }) {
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
        acting(desk, () => addList(event, "rounds")),
        "Add a round",
      ),
      h(
        "button",
        acting(desk, () => addList(event, "heats")),
        "Add a heat",
      ),
    ),
    !own.length && h("p.soft", {}, advice),
    own.map((list) => listCard(desk, event, list)),
  );
}

/** @param {Desk} desk */
function files(desk) {
  const read = async () => {
    const { problems } = await post("Reading the files…", "/api/setup/read");
    desk.outbox.refusal = problems.join("; ");
    if (!problems.length) work.notices.push("The event now follows its files.");
  };
  return h(
    "div.row",
    { key: "files" },
    h("p.soft", {}, "All this is kept in the event's folder. Its event.toml has further settings."),
    h("button", acting(desk, read), "Read the files again"),
  );
}

/** @param {Desk} desk */
function setup(desk) {
  const found = overview.follow("/api/setup");
  if (!found) return loading(overview.trouble);
  const { event, problems } = found;
  const dismiss = h("button", { onclick: () => (work.notices = []) }, "OK");
  return h(
    "main.setup",
    {},
    outOfDate(desk.live, overview.trouble),
    problems.map((problem) => notice("wrong", "alert", sentence(problem))),
    event && [
      h("div.first", { key: "first" }, naming(desk, event), people(desk, event)),
      h("div.people", { key: "import" }, importCard(desk)),
      lists(desk, event),
      playoffCard(desk, event),
      printing(desk, event),
    ],
    files(desk),
    h(
      "div.progress",
      { key: "progress", role: "status" },
      work.doing
        ? notice("solving", "clock", work.doing)
        : work.notices.length > 0 && notice("judging", "alert", work.notices.join(" "), dismiss),
    ),
  );
}

openConsole({ roles: ["director"], whenOffline: "Nothing can be changed. Reconnecting…" }, setup);
