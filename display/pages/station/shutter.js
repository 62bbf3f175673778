// When to take a picture of pages that are being turned. It is `scanner/reading/film/shutter.py`
// over again, since it must work with no server.

const [WIDTH, HEIGHT] = [128, 96];
const STILL_S = 0.3;
const STILL_FRAMES = 3;
/** Of the mean brightness. */
const STEP = 0.1;
/** Of the pixels: more than a thumb's tremble. */
const MOVED = 0.01;
const RETRIES = 2;

const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
const context = canvas.getContext("2d", { willReadFrequently: true });

/** @param {CanvasImageSource} frame @returns {Float32Array} Small, and grey. */
export function glimpse(frame) {
  if (!context) return new Float32Array();
  context.imageSmoothingQuality = "medium";
  context.drawImage(frame, 0, 0, WIDTH, HEIGHT);
  const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
  return new Float32Array(WIDTH * HEIGHT).map(
    (_, n) => 0.299 * data[4 * n] + 0.587 * data[4 * n + 1] + 0.114 * data[4 * n + 2],
  );
}

/** Fires once each time that the picture has moved and come to rest. */
export class Shutter {
  /** @type {Float32Array | null} */
  #rest = null;
  #since = 0;
  #frames = 0;
  #shots = 0;
  #due = true;

  /** @param {Float32Array} glimpsed @param {number} seconds */
  fires(glimpsed, seconds) {
    const mean = glimpsed.reduce((sum, grey) => sum + grey, 0) / glimpsed.length;
    const [level, rest] = [glimpsed.map((grey) => grey / (mean + 8)), this.#rest];
    const changed = rest && level.filter((grey, n) => Math.abs(grey - rest[n]) > STEP);
    if (!changed || changed.length > MOVED * level.length) {
      [this.#rest, this.#since, this.#frames] = [level, seconds, 0];
      [this.#due, this.#shots] = [true, 0];
    }
    this.#frames++;
    if (!this.#due || this.#frames < STILL_FRAMES || seconds - this.#since < STILL_S) return false;
    this.#due = false;
    this.#shots++;
    return true;
  }

  /** After a bad take, as the camera may have been finding its focus. */
  tryAgain() {
    this.#due ||= this.#shots > 0 && this.#shots <= RETRIES;
  }
}
