// Which sheet is before the judge. A key must never fall on a sheet that they have not seen.

/** @import {Sheet} from "../wire/views.js" */

/** How long a sheet must have been on show before a key counts, by how it came there. */
const SETTLE_MS = { picked: 250, next: 500, unasked: 1500 };

export class Bench {
  /** @type {Sheet | undefined} */
  sheet;
  /** What the judge did not do or expect, such as another's decision on the sheet that was here. */
  news = "";
  #undecided = false;
  /** @type {number | null} */
  #scan = null;
  #showing = "";
  #settle = SETTLE_MS.next;
  #seenAt = Infinity;

  /**
   * The sheet stays until it is decided or gone, however urgent the others become.
   * @param {Sheet[]} sheets Most urgent first.
   * @param {(sheet: Sheet) => boolean} sent Whether this judge has decided it.
   */
  follow(sheets, sent) {
    const open = (/** @type {Sheet} */ sheet) => !sheet.decision && !sent(sheet);
    const was = this.sheet;
    const same = sheets.find((sheet) => sheet.submission === was?.submission);
    if (same && (open(same) || !this.#undecided)) {
      this.sheet = same;
      this.#undecided = open(same);
      return;
    }
    // The judge's eyes may be on the paper of a sheet that is taken from them.
    const taken = was && this.#undecided && !sent(was);
    if (taken) {
      this.news = same?.decision
        ? `${same.decision.by} has marked ${was.name}'s sheet ${same.decision.verdict}.`
        : `${was.name}'s sheet has left: its verdict is out, or the hand was undone.`;
    }
    const next = sheets.find(open);
    this.#place(next, taken ? SETTLE_MS.unasked : SETTLE_MS.next);
    this.#undecided = true;
  }

  /** @param {Sheet | undefined} sheet */
  pick(sheet) {
    this.#place(sheet, SETTLE_MS.picked);
    this.#undecided = false;
    this.news = "";
  }

  /** @param {Sheet | undefined} sheet @param {number} settle */
  #place(sheet, settle) {
    this.sheet = sheet;
    this.#scan = null;
    this.#settle = settle;
    this.#seenAt = Infinity;
  }

  /** Call it at each drawing. A new photo or reading has to be seen afresh. @param {boolean} visible Whether the sheet's picture is on the screen. */
  drawn(visible) {
    const { sheet, scan } = this;
    const showing = [sheet?.submission, scan?.id, scan?.verdict].join();
    if (showing !== this.#showing || !visible) this.#seenAt = Infinity;
    this.#showing = showing;
    if (!visible || this.#seenAt < Infinity) return;
    this.#seenAt = performance.now() + this.#settle;
    this.#settle = SETTLE_MS.next;
  }

  /** @param {number} at When the key was pressed, which on a busy page is before it is handled. */
  seenBy(at) {
    return at >= this.#seenAt;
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
    this.#settle = SETTLE_MS.picked;
  }
}
