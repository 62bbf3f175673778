// What a judge looks at: the scan under the reading, its doubts enlarged, and the solution.

/** @import {Child} from "../parts/dom.js" */
/** @import {Doubt, Scan, Sheet} from "../wire/views.js" */

import { h } from "../parts/dom.js";
import { notice } from "../parts/widgets.js";
import { sentence } from "../parts/words.js";
import { picture } from "../wire/pictures.js";

const MOST_ENLARGED = 8;
/** More than these are shown smaller, in two columns. */
const FEW = 3;
const MOST_FAULTS = 5;
const MOST_BESIDE = 2;

/** @param {string} path @param {string} alt */
function image(path, alt) {
  const { url, trouble } = picture(path);
  if (url) return h("img", { key: path, src: url, alt });
  return h("p.blank", {}, trouble ? sentence(trouble) : "Loading…");
}

/** @param {Child} caption @param {Child[]} content */
function plate(caption, ...content) {
  return h("figure", {}, h("figcaption", {}, caption), h("div.plate", {}, content));
}

/** @param {Scan | undefined} scan @param {boolean} withReading @param {string} [when] */
function paper(scan, withReading, when) {
  if (!scan)
    return plate(
      "The sheet",
      h("p.blank", {}, "No photo has come. You can judge the paper by eye."),
    );
  if (!scan.straightened) return plate("The photo as it came", image(scan.photo, "The photo"));
  const overlay = withReading && scan.overlay && picture(scan.overlay).url;
  const usual = overlay ? "The sheet, under the scanner's reading" : "The sheet";
  return plate(
    when ? h("b", {}, `The sheet ${when}: ${scan.verdict}`) : usual,
    image(scan.straightened, "The straightened sheet"),
    overlay && h("img", { key: overlay, src: overlay, alt: "The scanner's reading" }),
  );
}

/** A page on which the answer may be drawn again. @param {string} path */
function beside(path) {
  const { url } = picture(path);
  const enlarge = url && h("a", { href: url, target: "_blank" }, "Enlarge");
  const caption = h("span", {}, "A page beside it", url && " · ", enlarge);
  return plate(caption, image(path, "A page beside the sheet"));
}

/**
 * One site in a frame, with a little of its neighbours.
 * @param {string | null} path @param {Doubt} doubt @param {number} aspect @param {string} caption @param {string} alt
 */
function closeUp(path, { box: [left, top, right, bottom] }, aspect, caption, alt) {
  const url = path && picture(path).url;
  const [across, down] = [right - left, (bottom - top) / aspect];
  const zoom = 1 / (1.7 * Math.max(across, down, 0.02));
  const centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const vars = { zoom, ...centre, across: across * zoom, down: down * zoom };
  return (
    url &&
    h(
      "figure",
      {},
      h("div.close-up", { vars }, h("img", { key: url, src: url, alt })),
      h("figcaption", {}, caption),
    )
  );
}

/** @param {Pick<Sheet, "solution">} sheet @param {Scan} scan */
function doubts(sheet, scan) {
  const more = scan.doubts.length - MOST_ENLARGED;
  const aspect = (scan.straightened && picture(scan.straightened).aspect) || 1;
  const entry = (/** @type {Doubt & {read?: string}} */ doubt) =>
    h(
      "li",
      {},
      h("span", {}, doubt.site, doubt.read && [", read as ", h("b", {}, doubt.read)]),
      closeUp(scan.straightened, doubt, aspect, "Sheet", `${doubt.site} on the sheet`),
      closeUp(sheet.solution, doubt, aspect, "Solution", `${doubt.site} in the solution`),
    );
  return h(
    "ul.doubts",
    { "aria-label": "Doubts", tabindex: 0, class: scan.doubts.length > FEW && "many" },
    scan.doubts.slice(0, MOST_ENLARGED).map(entry),
    more > 0 && h("li", {}, h("span", {}, `and ${more} more, marked on the sheet`)),
  );
}

/** @param {Pick<Sheet, "solution"> & Partial<Pick<Sheet, "scans" | "taken">>} sheet @param {Scan | undefined} scan @param {boolean} withReading */
export function evidence(sheet, scan, withReading) {
  const sealed = h("p.blank", {}, "Sealed until the director opens the puzzles.");
  const faults = scan?.faults ?? [];
  const pages = scan?.beside.slice(-MOST_BESIDE) ?? [];
  const { scans = [], taken = {} } = sheet;
  const other = scans.find((it) => it.id in taken && it.verdict !== scan?.verdict);
  return [
    other && notice("judging", "alert", "Judge the paper as it was at the hand."),
    scan?.notation && h("p.notation", {}, "Notation read: ", h("b", {}, scan.notation)),
    scan &&
      scan.taught_by.length > 0 &&
      h(
        "p.notation",
        {},
        `Read beside this competitor's handwriting on scans ${scan.taught_by.join(", ")}.`,
      ),
    h(
      "div.plates",
      { vars: { plates: 2 + pages.length + Number(Boolean(other)) } },
      other && paper(other, withReading, taken[other.id]),
      paper(scan, withReading, scan && taken[scan.id]),
      pages.map(beside),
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

/** Whether there is nothing more to wait for before a judge can look. @param {Scan | undefined} scan */
export function loaded(scan) {
  if (!scan) return true;
  const { url, trouble } = picture(scan.straightened ?? scan.photo);
  return Boolean(url || trouble);
}

/** Every picture of a sheet that will be shown. @param {Sheet} sheet */
export function picturesOf(sheet) {
  const ofScans = sheet.scans.flatMap((scan) =>
    scan.straightened ? [scan.straightened, scan.overlay] : [scan.photo],
  );
  return [sheet.solution, ...ofScans].filter((path) => path !== null);
}
