// For staff who are looking at the solver, not the screen. Browsers allow both only after a first touch.

/** @type {AudioContext | null} */
let sound = null;

function wake() {
  sound ??= new AudioContext();
}
addEventListener("click", wake);
addEventListener("keydown", wake);

export function canSound() {
  return sound !== null;
}

export function beep() {
  if (!sound) return;
  const [tone, volume] = [sound.createOscillator(), sound.createGain()];
  tone.frequency.value = 880;
  volume.gain.value = 0.15;
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.15);
}

export function buzz() {
  if (sound) navigator.vibrate?.([200, 100, 200]);
}
