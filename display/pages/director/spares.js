// Giving out spare booklets. The history shows who has which, and undoes a slip.

/** @import {Desk} from "./heat.js" */

import { field } from "../parts/buttons.js";
import { askUntilTaken } from "../parts/dialog.js";
import { h } from "../parts/dom.js";

const NUMBER = { type: "number", min: 1, max: 65535 };

/** @param {Desk} desk */
async function give(desk) {
  const content = [
    field("The spare's number, at the top of its pages", "spare", { ...NUMBER, required: true }),
    field("The competitor's number (leave empty to take the spare back)", "competitor", NUMBER),
  ];
  await askUntilTaken(
    desk.outbox,
    { title: "Give out a spare booklet", yes: "Record" },
    content,
    (form) => {
      const [spare, competitor] = [Number(form.get("spare")), Number(form.get("competitor"))];
      return desk.outbox.send(
        competitor ? { kind: "give_spare", spare, competitor } : { kind: "take_back_spare", spare },
      );
    },
  );
}

/** @param {Desk} desk */
export function spares(desk) {
  return h("button", { disabled: !desk.live, onclick: () => give(desk) }, "Spare booklets");
}
