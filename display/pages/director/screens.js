// What each screen shows, switched from the director's desk; announcements; the podium's reveal.

/** @import {Desk} from "./heat.js" */
/** @import {Cue, Scene, Show} from "../wire/views.js" */

import { order } from "../parts/buttons.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { badge } from "../parts/widgets.js";
import { countdown, ordinal } from "../parts/words.js";
import { cueFor } from "../screen/cues.js";

/** @typedef {{label: string, scene: Scene, table: string}} Choice */
/** @typedef {{name: string, connected: boolean, trip_ms?: number | null, shared?: boolean, audience?: boolean}} Screen */

/** @type {Choice} */
const CAMERAS = { label: "Desk cameras", scene: "desks", table: "" };
const SLOW_MS = 500;
const DEPTHS = [3, 1, 5, 6, 8, 10];

let award = "official";
let depth = DEPTHS[0];

/** @param {(fields: FormData, form: HTMLFormElement) => unknown} act */
function submitted(act) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    act(new FormData(form), form);
  };
}

/** @param {Event} event */
function chosen(event) {
  return /** @type {HTMLSelectElement} */ (event.target).value;
}

/** The scenes that this event has a use for. @param {Show} show @returns {Choice[]} */
function mainChoices({ schedule, tables, playoff }) {
  const rounds = schedule.length > 0;
  const offered = {
    auto: "Automatic",
    race: "Race",
    clock: rounds && "Clock",
    schedule: rounds && "Schedule",
    standings: rounds && "Standings",
    teams: rounds && tables.some(({ key }) => key === "teams") && "Teams",
    ladder: playoff && "Ladder",
    podium: "Podium",
  };
  return Object.entries(offered).flatMap(([scene, label]) =>
    label ? [{ label, scene: /** @type {Scene} */ (scene), table: "" }] : [],
  );
}

/** @param {Show} show @param {boolean} audience @returns {Choice[]} */
function everyChoice(show, audience) {
  const tables = show.schedule.length || show.playoff ? show.tables : [];
  const each = (/** @type {Scene} */ scene, /** @type {string} */ word) =>
    tables.map(({ key, title }) => ({ label: `${word}: ${title}`, scene, table: key }));
  return [
    ...mainChoices(show),
    ...(audience ? [CAMERAS] : []),
    ...each("standings", "Standings").filter(({ table }) => !["overall", "teams"].includes(table)),
    ...each("podium", "Podium"),
  ];
}

/** @param {Cue} cue @param {Omit<Choice, "label">} choice */
function same(cue, { scene, table }) {
  return cue.scene === scene && cue.table === table;
}

/** @param {Show} show @param {Omit<Choice, "label">} choice */
function everywhere(show, choice) {
  return [cueFor({ show }, ""), ...show.cues].every((cue) => same(cue, choice));
}

/** Screens of one name share a cue, and so a row. @param {Desk} desk @returns {Screen[]} */
function known({ view }) {
  const named = /** @type {{screens?: Screen[]}} */ (view).screens ?? [];
  const audience = view.devices
    .filter(({ role }) => role === "audience")
    .map(({ label, connected }) => ({ name: label, connected, audience: true }));
  return [...audience, ...named];
}

/** @param {Screen} screen */
function health({ connected, trip_ms: trip, shared }) {
  if (!connected) return badge({ tone: "wrong", sign: "cross", words: "Not connected" });
  if (shared) return badge({ tone: "judging", sign: "alert", words: "Several have this name" });
  if (trip && trip > SLOW_MS) {
    return badge({ tone: "judging", sign: "alert", words: `Slow: ${Math.round(trip)} ms` });
  }
  return badge({ tone: "right", sign: "tick", words: "Connected" });
}

/** @param {Desk} desk @param {Screen} screen */
function screenRow({ view: { show }, outbox, live }, screen) {
  const { name, audience = false } = screen;
  const [cue, choices] = [cueFor({ show }, name), everyChoice(show, audience)];
  const current = choices.find((it) => same(cue, it));
  const onsubmit = submitted((fields) => {
    const { scene, table } =
      choices.find(({ label }) => label === fields.get("scene")) ?? choices[0];
    const desks = (String(fields.get("desks") ?? "").match(/\d+/g) ?? []).map(Number);
    outbox.send({ kind: "cue_scene", screen: name, scene, table, desks });
  });
  const option = (/** @type {Choice} */ it) =>
    h("option", { key: it.label, selected: it === current }, it.label);
  const desks = cue.desks.join(", ");
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("p", {}, h("b", {}, name), " ", health(screen)),
      h("p.soft", {}, `${audience ? "Audience" : "Public"} · ${(current ?? choices[0]).label}`),
    ),
    // The keys bring the fields up to date when the cue changes, here or at another desk.
    h(
      "form.row",
      { onsubmit },
      h(
        "select",
        { key: current?.label, name: "scene", "aria-label": `Scene for ${name}` },
        choices.map(option),
      ),
      audience &&
        h("input", {
          key: desks,
          type: "text",
          name: "desks",
          value: desks,
          placeholder: "All desks",
          pattern: "[0-9, ]*",
          title: "Desk numbers, such as 1, 3",
          "aria-label": `Desks for ${name}`,
        }),
      h("button", { disabled: !live, "aria-label": `Show on ${name}` }, "Show"),
    ),
  );
}

/** @param {Desk} desk */
function switches(desk) {
  const { show } = desk.view;
  const all = mainChoices(show).map((it) =>
    order(
      desk,
      it.label,
      { kind: "cue_scene", scene: it.scene },
      { "aria-pressed": String(everywhere(show, it)) },
    ),
  );
  const listed = known(desk);
  const mistakes = order(
    desk,
    `Point out mistakes to the audience: ${show.mistakes ? "on" : "off"}`,
    { kind: "show_mistakes", shown: !show.mistakes },
    { "aria-pressed": String(show.mistakes) },
  );
  return [
    h("div.row", { role: "group", "aria-label": "On every screen" }, h("b", {}, "All:"), all),
    listed.length
      ? h(
          "ul.cued",
          {},
          listed.map((it) => screenRow(desk, it)),
        )
      : h(
          "p.soft",
          {},
          "No screen is connected. Open /screen?name=Left on the projector's computer.",
        ),
    listed.some((it) => it.audience) && mistakes,
  ];
}

/** @param {Desk} desk */
function announcements(desk) {
  const made = desk.view.show.announcement;
  const left = made?.until ? made.until - desk.now() : Infinity;
  const onsubmit = submitted(async (fields, form) => {
    const for_ms = Number(fields.get("minutes")) * 60_000 || null;
    const sent = await desk.outbox.send({
      kind: "announce",
      text: String(fields.get("text")),
      for_ms,
    });
    if (sent) form.reset();
  });
  const lengths = [2, 10, 30].map((it) => h("option", { value: it }, `For ${it} min`));
  return [
    h("h3", {}, "Announcement"),
    h(
      "form.row",
      { key: "announce", onsubmit },
      h("input.words", {
        placeholder: "Shown over every scene",
        type: "text",
        name: "text",
        required: true,
        maxlength: 200,
        autocomplete: "off",
        "aria-label": "Announcement",
      }),
      h(
        "select",
        { name: "minutes", "aria-label": "How long it stays" },
        lengths,
        h("option", { value: 0 }, "Until cleared"),
      ),
      h("button", { disabled: !desk.live }, "Announce"),
    ),
    made &&
      left > 0 &&
      h(
        "div.notice.solving",
        { key: "announced" },
        icon("horn"),
        h("p", {}, h("bdi", {}, made.text), made.until && ` (${countdown(left)} left)`),
        order(desk, "Clear", { kind: "clear_announcement" }),
      ),
  ];
}

/** @param {Desk} desk */
function reveal(desk) {
  const { show } = desk.view;
  if (!show.schedule.length && !show.playoff) return [];
  const { key, title, steps } = show.tables.find((it) => it.key === award) ?? show.tables[0];
  const [last, step] = [steps.at(-1), desk.view.undo_reveal[key]];
  const next = last ? last.place - 1 : depth;
  /** @type {Omit<Choice, "label">} */
  const podium = { scene: "podium", table: key };
  const staged = show.cues.some((cue) => same(cue, podium));
  const onclick = async () => {
    const question = { title: `Reveal ${ordinal(next)} place?`, yes: "Reveal" };
    const detail = h("p", {}, `${title}. It is public from then on, whatever the screens show.`);
    if (!last && !(await ask(question, detail))) return;
    desk.outbox.send({ kind: "reveal_place", table: key, place: next });
  };
  return [
    h("h3", {}, "Podium"),
    h(
      "div.row",
      { key: "award" },
      h(
        "select",
        { "aria-label": "Award", onchange: (/** @type {Event} */ it) => (award = chosen(it)) },
        show.tables.map((it) =>
          h("option", { key: it.key, value: it.key, selected: it.key === key }, it.title),
        ),
      ),
      !last &&
        h(
          "select",
          {
            key: "depth",
            "aria-label": "Places",
            onchange: (/** @type {Event} */ it) => (depth = Number(chosen(it))),
          },
          DEPTHS.map((it) =>
            h(
              "option",
              { value: it, selected: it === depth },
              it > 1 ? `Top ${it}` : "Winner only",
            ),
          ),
        ),
      order(
        desk,
        "Put on every screen",
        { kind: "cue_scene", ...podium },
        { "aria-pressed": String(everywhere(show, podium)) },
      ),
    ),
    h(
      "div.row",
      { key: "reveal" },
      h(
        "button.main",
        { key: "reveal", disabled: !desk.live || !staged || !next, onclick },
        icon("cup"),
        next ? `Reveal ${ordinal(next)}` : "All revealed",
      ),
      last && step && order(desk, `Take back ${ordinal(last.place)}`, { kind: "undo", step }),
      !staged && next > 0 && h("span.soft", {}, "Put this podium on a screen first."),
    ),
    last &&
      h(
        "ol",
        { "aria-label": "Revealed" },
        [...steps]
          .reverse()
          .map(({ place, winners }) =>
            h("li", {}, h("b", {}, ordinal(place)), " ", winners.map((it) => it.name).join(", ")),
          ),
      ),
    !show.frozen &&
      h(
        "p.soft",
        { key: "thawed" },
        "The standings are not frozen, so anyone can look the places up.",
      ),
  ];
}

/** @param {Desk} desk */
export function screens(desk) {
  return h(
    "section.card.cues",
    { key: "screens", "aria-label": "Screens" },
    h("h2", {}, "Screens"),
    switches(desk),
    announcements(desk),
    reveal(desk),
  );
}
