// A browser may refuse storage. The pages then still work, until they are reloaded.

/** @param {"localStorage" | "sessionStorage"} store @param {string} key */
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(`hall.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} store @param {string} key @param {unknown} value */
export function remember(store, key, value) {
  try {
    window[store].setItem(`hall.${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
