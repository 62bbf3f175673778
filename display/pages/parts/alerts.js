// For staff who are looking at the solver, not the screen. Browsers allow both only after a first touch.

const BUZZ_MS = [400, 150, 400];

/** @type {AudioContext | null} */
let sound = null;
let missed = false;
let buzzing = false;

function wake() {
  sound ??= new AudioContext();
  // An iPhone suspends it for a call, or for its camera.
  if (sound.state !== "running") sound.resume().catch(() => {});
}
addEventListener("click", wake, true);
addEventListener("keydown", wake, true);

/** Whether the first touch or key has come. */
export function canSound() {
  return sound !== null;
}

/** An iPhone's browser cannot. */
export function canVibrate() {
  return "vibrate" in navigator;
}

export function beep() {
  play([880], 0.15);
}

/** @param {number[]} pitches One after another. @param {number} seconds Of each. */
export function play(pitches, seconds, loudness = 0.15) {
  if (!sound) return;
  for (const [place, pitch] of pitches.entries()) {
    const [tone, volume] = [sound.createOscillator(), sound.createGain()];
    const start = sound.currentTime + place * seconds * 1.3;
    tone.frequency.value = pitch;
    volume.gain.value = loudness;
    tone.connect(volume).connect(sound.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

/** There is one pattern for everything, since a solver can hear it. */
export function buzz() {
  missed = document.hidden;
  if (!sound || missed || buzzing) return;
  buzzing = true; // Once, however many things changed together.
  queueMicrotask(() => (buzzing = false));
  if (canVibrate()) navigator.vibrate(BUZZ_MS);
  else beep();
}

// A hidden page may not vibrate, as while the phone's camera is in front.
document.addEventListener("visibilitychange", () => missed && buzz());
