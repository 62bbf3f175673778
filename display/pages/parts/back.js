/**
 * Lets the browser's Back go out of what was opened within a page, and not out of the page.
 * @template T
 * @param {(place: T | null) => void} goTo Null stands for the page as it was loaded.
 * @returns {(place: T | null) => void} Goes to a place, from which Back returns.
 */
export function withBack(goTo) {
  addEventListener("popstate", ({ state }) => goTo(state));
  return (place) => {
    if (JSON.stringify(place) !== JSON.stringify(history.state)) history.pushState(place, "");
    goTo(place);
  };
}
