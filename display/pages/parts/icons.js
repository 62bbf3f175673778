// Signs are drawn here, not taken from a font, so that they look the same on every device.

import { h } from "./dom.js";

const PATHS = {
  tick: "M4 13l5.5 5.5L20 6.5",
  cross: "M6 6l12 12M18 6L6 18",
  back: "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 010 11H10",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  hand: "M8 13V5.5M12 11V3.5M16 11.5V5M20 9v6a7 7 0 01-7 7h-1c-4 0-5.5-3-8.5-8.5M3.5 13.5L8 16",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3.5 2",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  pause: "M8.5 5v14M15.5 5v14",
  camera: "M3 8h4l2-3h6l2 3h4v12H3zM12 10a3.5 3.5 0 100 7 3.5 3.5 0 000-7",
  alert: "M12 3l10 18H2zM12 10v4.5M12 17.8v.2",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  screen: "M3 4h18v12H3zM8 20h8M12 16v4",
  video: "M3 7h12v10H3zM15 11l6-3.5v9L15 13",
  eye: "M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7S2 12 2 12M12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13M15.5 15.5L21 21",
  print: "M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8.5a5 5 0 010 7",
  cup: "M7 4h10v6a5 5 0 01-10 0zM7 6H3.5c0 3 1.5 5 4 5.5M17 6h3.5c0 3-1.5 5-4 5.5M12 15v5M8 20h8",
  horn: "M3 10v4h4l11 5V5L7 10zM8 14.5L9.5 20M21.5 10.5v3",
  up: "M12 19V5M6 11l6-6 6 6",
  dash: "M6 12h12",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: PATHS[name] }),
  );
}
