// For the director: what judges made of the scanner's own verdicts, puzzle by puzzle.

/** @import {Console} from "../parts/console.js" */
/** @import {MarkedRound, Trust, View} from "../wire/views.js" */

import { order, press } from "../parts/buttons.js";
import { h } from "../parts/dom.js";
import { saveAs } from "../parts/download.js";
import { itemName } from "./desk.js";

const HEADS = ["Puzzle", "Marked with no judge", "Spot-checked", "Overturned", "Found otherwise"];

/** @param {Console<View>} desk @param {MarkedRound} round */
export function trustTable(desk, round) {
  if (!round.trust.some((it) => it.unreviewed || it.distrusted)) return null;
  const sum = (/** @type {"checked" | "overturned"} */ name) =>
    round.trust.reduce((total, it) => total + it[name], 0);
  /** @param {Trust} it @param {number} index */
  const row = ({ unreviewed, checked, overturned, others, distrusted }, index) =>
    h(
      "tr",
      { key: index },
      h("th", { scope: "row" }, itemName(round, index + 1)),
      [unreviewed, checked].map((it) => h("td", {}, it)),
      [overturned, others].map((it) => h("td", {}, it ? h("span.badge.wrong", {}, it) : 0)),
      h(
        "td",
        {},
        !round.finalised &&
          order(desk, distrusted ? "Give back to the scanner" : "Send all to judges", {
            kind: "distrust_scanner",
            round: round.id,
            puzzle: round.items[index].puzzle,
            distrust: !distrusted,
          }),
      ),
    );
  const heads = HEADS.map((it) => h("th", {}, it));
  return h(
    "details.trust",
    { key: "trust" },
    h(
      "summary",
      {},
      `The scanner: ${sum("overturned")} overturned of ${sum("checked")} spot-checked`,
    ),
    h(
      "div.scrolls",
      { tabindex: 0, role: "group", "aria-label": "Trust by puzzle" },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, heads, h("td"))),
        h("tbody", {}, round.trust.map(row)),
      ),
    ),
    press("Export the judged crops, without names", () =>
      saveAs(desk.outbox, "/api/marking/crops", "crops.zip"),
    ),
  );
}
