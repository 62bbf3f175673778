// Keeps the screen on. A browser allows it only over HTTPS, and lets go whenever the page is hidden.

/** @type {WakeLockSentinel | null} */
let lock = null;
let asking = false;

export function isAwake() {
  return lock !== null && !lock.released;
}

async function take() {
  if (asking || isAwake() || document.hidden || !navigator.wakeLock) return;
  asking = true;
  // A low battery is a cause for refusal, and so on an iPhone is the want of a first touch.
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  asking = false;
}

export function keepAwake() {
  document.addEventListener("visibilitychange", take);
  addEventListener("click", take, true);
  take();
}
