// Times and places as people say them.

/** @param {number} seconds */
function clockFace(seconds) {
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const front = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${front}:${two(seconds % 60)}`;
}

/** Rounds up, so that 0:00 shows only when the time has come. @param {number} ms */
export function countdown(ms) {
  return clockFace(Math.max(0, Math.ceil(ms / 1000)));
}

/** @param {number} ms */
export function elapsed(ms) {
  return clockFace(Math.max(0, Math.floor(ms / 1000)));
}

/** @param {number} place */
export function ordinal(place) {
  const teen = place % 100 >= 11 && place % 100 <= 13;
  return `${place}${(!teen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The server's causes are clauses. @param {string} cause */
export function sentence(cause) {
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/[.!?]$/.test(cause) ? "" : ".");
}

/** @param {number | null} value */
export function points(value) {
  return value === null ? "" : String(Math.round(value * 100) / 100);
}
