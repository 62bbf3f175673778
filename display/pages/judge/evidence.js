// What a judge looks at: the scan under the reading, its doubts enlarged, and the solution.

/** @import {Child} from "../parts/dom.js" */
/** @import {Doubt, Scan, Sheet} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { sentence } from "../parts/words.js";
import { picture } from "../wire/pictures.js";

const MOST_ENLARGED = 8;
const MOST_FAULTS = 5;

/** @param {string} path @param {string} alt */
function image(path, alt) {
  const { url, trouble } = picture(path);
  if (url) return h("img", { key: path, src: url, alt });
  return h("p.blank", {}, trouble ? sentence(trouble) : "Loading…");
}

/** @param {string} caption @param {Child[]} content */
function plate(caption, ...content) {
  return h("figure", {}, h("figcaption", {}, caption), h("div.plate", {}, content));
}

/** @param {Scan | undefined} scan @param {boolean} withReading */
function paper(scan, withReading) {
  if (!scan)
    return plate(
      "The sheet",
      h("p.blank", {}, "No photo has come. You can judge the paper by eye."),
    );
  if (!scan.straightened) return plate("The photo as it came", image(scan.photo, "The photo"));
  const overlay = withReading && scan.overlay && picture(scan.overlay).url;
  return plate(
    overlay ? "The sheet, under the scanner's reading" : "The sheet",
    image(scan.straightened, "The straightened sheet"),
    overlay && h("img", { key: overlay, src: overlay, alt: "The scanner's reading" }),
  );
}

/** One site with a little of its neighbours. @param {string | null} path @param {Doubt} doubt @param {string} alt */
function closeUp(path, { box: [left, top, right, bottom] }, alt) {
  const url = path && picture(path).url;
  const zoom = 1 / (1.6 * Math.max(right - left, bottom - top, 0.02));
  const vars = { zoom, x: (left + right) / 2, y: (top + bottom) / 2 };
  return url ? h("div.close-up", { vars }, h("img", { key: url, src: url, alt })) : null;
}

/** @param {Pick<Sheet, "solution">} sheet @param {Scan} scan */
function doubts(sheet, scan) {
  const more = scan.doubts.length - MOST_ENLARGED;
  return h(
    "ul.doubts",
    { "aria-label": "Doubts", tabindex: 0 },
    scan.doubts
      .slice(0, MOST_ENLARGED)
      .map((doubt) =>
        h(
          "li",
          {},
          closeUp(scan.straightened, doubt, `${doubt.site} on the sheet`),
          closeUp(sheet.solution, doubt, `${doubt.site} in the solution`),
          h("span", {}, h("b", {}, doubt.site), sheet.solution && ": sheet, solution"),
        ),
      ),
    more > 0 && h("li", {}, h("span", {}, `and ${more} more, marked on the sheet`)),
  );
}

/** @param {Pick<Sheet, "solution">} sheet @param {Scan | undefined} scan @param {boolean} withReading */
export function evidence(sheet, scan, withReading) {
  const sealed = h("p.blank", {}, "Sealed until the director opens the puzzles.");
  const faults = scan?.faults ?? [];
  return [
    h(
      "div.plates",
      {},
      paper(scan, withReading),
      plate("The solution", sheet.solution ? image(sheet.solution, "The solution") : sealed),
      scan && scan.doubts.length > 0 && doubts(sheet, scan),
    ),
    faults.length > 0 &&
      h(
        "ul.faults",
        { "aria-label": "Faults in the reading" },
        faults.slice(0, MOST_FAULTS).map((fault) => h("li", {}, sentence(fault))),
        faults.length > MOST_FAULTS && h("li", {}, `And ${faults.length - MOST_FAULTS} more.`),
      ),
  ];
}

/** Every picture of a sheet that will be shown. @param {Sheet} sheet */
export function picturesOf(sheet) {
  const ofScans = sheet.scans.flatMap((scan) =>
    scan.straightened ? [scan.straightened, scan.overlay] : [scan.photo],
  );
  return [sheet.solution, ...ofScans].filter((path) => path !== null);
}
