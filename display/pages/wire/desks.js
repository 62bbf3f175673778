/** @import {Tunnel} from "./tunnel.js" */

import { openSocket } from "./tunnel.js";

const BEAT_MS = 1000;
const STALE_MS = 4000;

/**
 * @typedef {object} Filmed What a desk's camera shows.
 * @property {number | null} competitor
 * @property {number | null} puzzle An index into the heat's puzzles.
 * @property {number | null} sheet It differs for each puzzle, a reserve included.
 * @property {"clear" | "covered" | "lost" | "off"} state
 * @property {number | null} progress
 * @property {[number, number, number, number] | null} mistake
 * @property {string} [picture] The latest frame of this competitor's sheet of this puzzle.
 */

/** The desk cameras, over a websocket that is open only while someone looks at them. */
export class Desks {
  /** @type {Map<number, Filmed>} */
  #filmed = new Map();
  /** The newest frame that waits for an older one to be decoded. @type {Map<number, Blob | null>} */
  #waiting = new Map();
  /** @type {WebSocket | Tunnel | null} */
  #socket = null;
  /** @type {string | null} */
  #path = null;
  #heard = 0;
  #triedAt = 0;
  #token;

  /** @param {string} token */
  constructor(token) {
    this.#token = token;
    setInterval(() => this.#beat(), BEAT_MS);
  }

  /** Whether the cameras are wanted and have been silent for too long. */
  get lost() {
    return this.#path !== null && performance.now() - this.#heard > STALE_MS;
  }

  /** @param {number[] | null} desks Empty for all, and null for none. */
  follow(desks) {
    const path = desks && `/api/desks${desks.length ? `?desks=${desks.join(",")}` : ""}`;
    if (path === this.#path) return;
    this.#drop();
    for (const desk of this.#filmed.keys()) {
      if (!desks || (desks.length && !desks.includes(desk))) this.#forget(desk);
    }
    if (this.#path === null) this.#heard = performance.now();
    this.#path = path;
    this.#connect();
  }

  /** Nothing that may be out of date is given. @param {number} desk */
  at(desk) {
    return this.lost ? undefined : this.#filmed.get(desk);
  }

  #beat() {
    if (this.lost) {
      for (const desk of this.#filmed.keys()) this.#forget(desk);
      if (performance.now() - this.#triedAt > STALE_MS) this.#drop();
    }
    if (!this.#socket) this.#connect();
  }

  #connect() {
    if (this.#path === null) return;
    const socket = openSocket(this.#path, this.#token);
    socket.onmessage = (/** @type {MessageEvent} */ { data }) => {
      this.#heard = performance.now();
      if (typeof data === "string") return this.#told(JSON.parse(data));
      const jpeg = new Blob([new Uint8Array(data, 2)], { type: "image/jpeg" });
      this.#show(new DataView(data).getUint16(0), jpeg);
    };
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#triedAt = performance.now();
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    const socket = this.#socket;
    // The browser logs an error for a socket that is closed before it opens.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
    this.#socket = null;
  }

  /** @param {{type: string, desk: number} & Filmed} message */
  #told({ type, desk, ...news }) {
    if (type !== "desk") return;
    const old = this.#filmed.get(desk);
    const sameSheet = old?.competitor === news.competitor && old?.sheet === news.sheet;
    if (old && sameSheet && news.state !== "off") return void Object.assign(old, news);
    this.#forget(desk);
    this.#filmed.set(desk, news);
  }

  /** @param {number} desk */
  #forget(desk) {
    release(this.#filmed.get(desk)?.picture);
    this.#filmed.delete(desk);
    if (this.#waiting.has(desk)) this.#waiting.set(desk, null);
  }

  /**
   * A frame is decoded before it is shown, so that nothing flickers. A slow screen skips frames.
   * @param {number} desk @param {Blob} jpeg
   */
  async #show(desk, jpeg) {
    if (this.#waiting.has(desk)) return void this.#waiting.set(desk, jpeg);
    this.#waiting.set(desk, null);
    const filmed = this.#filmed.get(desk);
    const image = Object.assign(new Image(), { src: URL.createObjectURL(jpeg) });
    const whole = await image.decode().then(
      () => true,
      () => false,
    );
    if (whole && filmed && filmed === this.#filmed.get(desk)) {
      release(filmed.picture);
      filmed.picture = image.src;
    } else release(image.src);
    const next = this.#waiting.get(desk);
    this.#waiting.delete(desk);
    if (next) this.#show(desk, next);
  }
}

/** The page may be loading it still. @param {string | undefined} url */
function release(url) {
  if (url) setTimeout(() => URL.revokeObjectURL(url), STALE_MS);
}
