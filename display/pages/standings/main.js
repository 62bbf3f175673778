// The standings, for anyone. With their links, the director and judges see through a freeze.

/**
 * @typedef {string | number | null} Cell
 * @typedef {{role: string, tie_breaks: string[], choices: Record<string, string>, totals?: TotalsDesk}} Staff
 * @typedef {{key: string, title: string, headings: string[], provisional: string[], rows: Cell[][]}} Table
 * @typedef {{event: string, frozen: boolean, tie_breaks: string, rules: string, tables: {key: string, title: string}[], table: Table, staff?: Staff}} Standings
 */

/** @import {Preview, TotalsDesk, View} from "../wire/views.js" */

import { ask, askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { saveAs } from "../parts/download.js";
import { navigation } from "../parts/navigation.js";
import { offline, show } from "../parts/page.js";
import { confirm } from "../parts/preview.js";
import { nothingYet, notice, outOfDate } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";
import { token } from "../wire/access.js";
import { Feed } from "../wire/feed.js";
import { Outbox } from "../wire/outbox.js";
import { heard, Watch } from "../wire/watch.js";
import { adjust, rulings } from "./totals.js";

const WORDS = ["Name", "Country", "Team", "Kind"];
const WORKING = "How it came about";

// A remembered token must not unfreeze a projector, so the staff's view is asked for by name.
const query = new URLSearchParams(location.search);
const unfrozen = Boolean(token) && query.has("staff");
let key = query.get("table") ?? "";
/** @type {Feed<View>} */
const feed = new Feed(unfrozen ? token : null);
/** A whole hall hears of a change at once, and must not ask at once. @type {Watch<Standings>} */
const watched = new Watch({ patience: 10_000, delayMs: 2000 * Math.random() });

let exporting = false;

const outbox = new Outbox();
const draw = show(feed, page, { still: () => true });
outbox.onchange = draw;
outbox.onpreview = (/** @type {Preview} */ preview) => confirm(outbox, preview);

function current() {
  if (unfrozen && watched.trouble && watched.refused) {
    query.delete("staff");
    location.replace(`?${query}`);
  }
  const { view, live } = feed;
  heard([live, view?.event, view?.show.edition, view?.change_count, view?.heat?.settled]);
  const path = `/api/standings${unfrozen ? "/unfrozen" : ""}?table=${encodeURIComponent(key)}`;
  return watched.follow(path, watched.value);
}

/** @param {Event} event */
function choose(event) {
  key = /** @type {HTMLSelectElement} */ (event.target).value;
  query.set("table", key);
  history.replaceState(null, "", `?${query}`);
  draw();
}

async function reveal() {
  const words = { title: "Reveal the standings?", yes: "Reveal" };
  if (await ask(words, h("p", {}, "Every screen and phone will show the real results at once."))) {
    outbox.send({ kind: "reveal_standings" });
  }
}

async function download() {
  [exporting, outbox.refusal] = [true, ""];
  draw();
  await saveAs(outbox, "/api/standings/export", "results.zip");
  exporting = false;
  draw();
}

/** @param {Staff} staff */
async function setTieBreaks({ tie_breaks, choices }) {
  const steps = Array.from({ length: Math.max(3, tie_breaks.length) }, (_, step) =>
    h(
      "label",
      {},
      step ? "Then " : "First ",
      h(
        "select",
        { name: "step" },
        Object.entries({ "": "Share the rank", ...choices }).map(([value, words]) =>
          h("option", { value, selected: value === tie_breaks[step] }, words),
        ),
      ),
    ),
  );
  await askUntilTaken(
    outbox,
    { title: "What separates equal totals?", yes: "Save" },
    steps,
    (fields) => {
      return outbox.send({
        kind: "set_tie_breaks",
        tie_breaks: fields.getAll("step").map(String).filter(Boolean),
      });
    },
  );
}

/** @param {Standings} standings */
function controls({ staff, frozen }) {
  if (!staff) return [];
  const open = h("a.button", { href: "/standings", target: "_blank" }, "Open the public page");
  const { totals } = staff;
  if (!totals) return [open];
  return [
    frozen
      ? h("button.main", { key: "reveal", onclick: reveal }, "Reveal")
      : h("button.main", { onclick: () => outbox.send({ kind: "freeze_standings" }) }, "Freeze"),
    h("button", { onclick: () => setTieBreaks(staff) }, "Tie-breaks"),
    h("button", { onclick: () => adjust(outbox, totals) }, "Adjust totals"),
    h("button", { onclick: download, disabled: exporting }, "Download the results"),
    open,
  ];
}

/** @param {Table} table */
function grid({ headings, provisional, rows }) {
  if (!rows.length) return nothingYet("Nobody here yet", "Points appear as booklets are marked.");
  const styles = headings.map((it) =>
    it === WORKING
      ? "words working"
      : WORDS.includes(it)
        ? "words"
        : ["Total", "Points"].includes(it)
          ? "total"
          : "",
  );
  const head = headings.map((it, at) =>
    h("th", { class: styles[at], scope: "col" }, provisional.includes(it) ? `${it}*` : it),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell, at) => h("td", { class: styles[at] }, cell)),
    ),
  );
  return h(
    "div.scroll",
    { tabindex: 0, role: "region", "aria-label": "Standings" },
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

function page() {
  const view = current();
  if (!view) {
    const advice = watched.trouble
      ? sentence(watched.trouble)
      : "Is this device on the hall's network?";
    return h("main.shut", {}, h("h1", {}, "Connecting…"), h("p", {}, advice));
  }
  const { table } = view;
  const frozen = view.staff
    ? "Frozen for the public. This page shows the real standings: keep it off the projector."
    : "The standings are frozen until the ceremony.";
  const doubts = `Provisional: the marking of ${table.provisional.join(", ")} is not final.`;
  return [
    offline(feed, "This may be out of date."),
    view.staff && navigation(view.staff.role, true),
    h(
      "main.standings",
      {},
      h("h1", {}, view.event),
      h(
        "div.row",
        {},
        h(
          "select",
          { "aria-label": "Table", onchange: choose },
          view.tables.map((it) =>
            h("option", { key: it.key, value: it.key, selected: it.key === table.key }, it.title),
          ),
        ),
        controls(view),
      ),
      outOfDate(feed.live, watched.trouble),
      outbox.setback && notice("judging", "clock", `Not sent yet: ${outbox.setback}.`),
      exporting && notice("plain", "clock", "Making the files…"),
      outbox.refusal && notice("wrong", "alert", sentence(outbox.refusal)),
      view.frozen && notice("solving", "lock", frozen),
      table.provisional.length > 0 && notice("judging", "clock", doubts),
      view.staff?.totals && rulings(outbox, view.staff.totals),
      grid(table),
      h("p.soft", {}, `${view.rules} ${view.tie_breaks}`.trim()),
    ),
  ];
}
