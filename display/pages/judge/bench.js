// Which sheet is before the judge. A key must never fall on a sheet that they have not seen.

/** @import {Sheet} from "../wire/views.js" */

/** A key pressed sooner than this after the sheet changed by itself was meant for the last one. */
const SETTLE_MS = 500;

export class Bench {
  /** @type {Sheet | undefined} */
  sheet;
  /** Another judge's decision on the sheet that was here. */
  news = "";
  #undecided = false;
  #since = 0;
  /** @type {number | null} */
  #scan = null;

  /**
   * The sheet stays until it is decided or gone, however urgent the others become.
   * @param {Sheet[]} sheets Most urgent first.
   * @param {(sheet: Sheet) => boolean} sent Whether this judge has decided it.
   */
  follow(sheets, sent) {
    const open = (/** @type {Sheet} */ sheet) => !sheet.decision && !sent(sheet);
    const same = sheets.find((sheet) => sheet.submission === this.sheet?.submission);
    if (same && (open(same) || !this.#undecided)) {
      this.sheet = same;
      this.#undecided = open(same);
      return;
    }
    if (same?.decision && !sent(same)) {
      this.news = `${same.decision.by} has marked ${same.name}'s sheet ${same.decision.verdict}.`;
    }
    const next = sheets.find(open);
    if (next || this.sheet) this.#since = performance.now();
    this.#place(next);
    this.#undecided = true;
  }

  /** @param {Sheet | undefined} sheet */
  pick(sheet) {
    this.#place(sheet);
    this.#undecided = false;
    this.#since = 0;
    this.news = "";
  }

  /** @param {Sheet | undefined} sheet */
  #place(sheet) {
    this.sheet = sheet;
    this.#scan = null;
  }

  get settled() {
    return performance.now() - this.#since >= SETTLE_MS;
  }

  /** The photo asked for, or else the latest that could be read. */
  get scan() {
    const scans = [...(this.sheet?.scans ?? [])].reverse();
    return (
      scans.find((scan) => scan.id === this.#scan) ??
      scans.find((scan) => scan.straightened) ??
      scans.at(0)
    );
  }

  nextScan() {
    const scans = this.sheet?.scans ?? [];
    this.#scan =
      scans[(scans.findIndex((scan) => scan === this.scan) + 1) % scans.length]?.id ?? null;
  }
}
