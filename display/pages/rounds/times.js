// A finish time, typed from a booklet's cover.

/** @import {Outbox} from "../wire/outbox.js" */

import { choice, field } from "../parts/buttons.js";
import { askUntilTaken } from "../parts/dialog.js";

/** @param {Outbox} outbox @param {string} round @param {{entrant: number, name: string}} whose */
export function typeTime(outbox, round, { entrant, name }) {
  const content = [
    field("Minutes and seconds", "time", { placeholder: "41:30", required: true }),
    choice("The cover gives", "counts", [
      ["left", "The time left"], // First, since that is what printed covers ask for.
      ["used", "The time used"],
    ]),
  ];
  askUntilTaken(outbox, { title: `${name}'s finish time`, yes: "Record" }, content, (form) => {
    const [time, left] = [String(form.get("time")), form.get("counts") === "left"];
    return outbox.send({ kind: "enter_finish_time", round, entrant, time, left });
  });
}
