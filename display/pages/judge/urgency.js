/** @import {Sheet} from "../wire/views.js" */

/** With less than this left, a sheet with no legible photo must be judged by eye. */
const BY_EYE_MS = 30_000;

/** Whether a judge can and must act on it now. @param {Sheet} sheet @param {number} time */
export function pressing({ needs_judge, scans, release_at }, time) {
  return needs_judge && (scans.some((scan) => scan.straightened) || release_at - time <= BY_EYE_MS);
}

/**
 * Those that wait for a judge, then those that the scanner has passed, then those whose photo is
 * still to come, then the decided. Within each kind, the earliest deadline is first.
 * @param {Sheet[]} sheets @param {number} time
 */
export function byUrgency(sheets, time) {
  const kind = (/** @type {Sheet} */ sheet) => {
    if (sheet.decision) return 3;
    if (pressing(sheet, time)) return 0;
    return sheet.needs_judge ? 2 : 1;
  };
  return [...sheets].sort((a, b) => kind(a) - kind(b) || a.release_at - b.release_at);
}
