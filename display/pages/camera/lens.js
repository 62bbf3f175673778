// The phone's camera: a preview, and frames that are never older than the request for them.

/** @typedef {{width: number, height: number, mostPixels: number, quality: number}} Fineness */

/** For five frames a second. @type {Fineness} */
const LIGHT = { width: 1600, height: 1200, mostPixels: 1_250_000, quality: 0.75 };
const STALLED_MS = 3000;

/** @type {Record<string, string>} */
const CAUSES = {
  NotAllowedError: "The camera is blocked. Allow it in this browser's settings for the site.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close that app.",
};

export class Lens {
  /** Why the camera cannot be opened. */
  trouble = "";
  /** @type {MediaStream | null} */
  #stream = null;
  #canvas = document.createElement("canvas");
  #fineness;

  constructor(fineness = LIGHT) {
    this.#fineness = fineness;
  }

  async open() {
    this.close();
    const { width, height } = this.#fineness;
    try {
      this.#stream = await navigator.mediaDevices.getUserMedia({
        video: { facingMode: "environment", width: { ideal: width }, height: { ideal: height } },
      });
      this.trouble = "";
    } catch (error) {
      const name = error instanceof DOMException ? error.name : "";
      this.trouble = CAUSES[name] ?? "The camera cannot be opened.";
    }
  }

  close() {
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = null;
  }

  /** The next picture that the camera makes, or null if it makes none. @returns {Promise<Blob | null>} */
  async frame() {
    const video = await this.next();
    return video && this.picture(video);
  }

  /** The preview, once it has moved on to a new frame. */
  async next() {
    const video = document.querySelector("video");
    if (!video || !this.#stream) return null;
    if (video.srcObject !== this.#stream) video.srcObject = this.#stream;
    video.muted = true;
    if (video.paused) video.play().catch(() => {});
    return (await advanced(video)) ? video : null;
  }

  /** @param {HTMLVideoElement} video @returns {Promise<Blob | null>} */
  async picture(video) {
    const { mostPixels, quality } = this.#fineness;
    const { videoWidth, videoHeight } = video;
    const scale = Math.min(1, Math.sqrt(mostPixels / (videoWidth * videoHeight)));
    const width = (this.#canvas.width = Math.round(videoWidth * scale));
    const height = (this.#canvas.height = Math.round(videoHeight * scale));
    const context = this.#canvas.getContext("2d");
    if (!context) return null;
    context.imageSmoothingQuality = "high";
    context.drawImage(video, 0, 0, width, height);
    return new Promise((done) => this.#canvas.toBlob(done, "image/jpeg", quality));
  }
}

/** A locked phone or a call leaves the last picture standing. @param {HTMLVideoElement} video @returns {Promise<boolean>} */
function advanced(video) {
  return new Promise((done) => {
    setTimeout(() => done(false), STALLED_MS);
    const moved = () => done(video.videoWidth > 0);
    if (typeof video.requestVideoFrameCallback === "function")
      video.requestVideoFrameCallback(moved);
    else video.addEventListener("timeupdate", moved, { once: true });
  });
}
