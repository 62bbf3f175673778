// The keys that every projected screen answers to.

/** @import {Loudspeaker} from "./sounds.js" */

import { switchTheme } from "../parts/theme.js";

/** @param {Loudspeaker} loudspeaker @param {Record<string, () => void>} [more] */
export function listenForKeys(loudspeaker, more = {}) {
  addEventListener("click", () => loudspeaker.unblock());
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "s" && !loudspeaker.blocked) loudspeaker.toggle();
    loudspeaker.unblock();
    if (key === "t") switchTheme();
    if (key === "f") document.documentElement.requestFullscreen();
    more[key]?.();
  });
}
