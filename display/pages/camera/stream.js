// Sends a desk's frames, each when the last has been answered, through any loss of connection.

/** @import {Lens} from "./lens.js" */
/** @import {Tunnel} from "../wire/tunnel.js" */

import { token } from "../wire/access.js";
import { openSocket } from "../wire/tunnel.js";

const FRAME_MS = 200;
const ANSWER_MS = 10_000;
const SLOW_MS = 3000;
const RETRY_MS = 1000;
const REPLACED = 4001;

/** @typedef {"starting" | "clear" | "covered" | "lost" | "offline" | "stalled" | "replaced"} Status */

/** @param {number} ms */
const rest = (ms) => new Promise((done) => setTimeout(done, ms));

export class Stream {
  advice = "";
  /** @type {Status} */
  #status = "starting";
  #sentAt = Infinity;
  #stopped = false;
  /** @type {WebSocket | Tunnel | null} */
  #socket = null;

  /** @param {number} desk @param {Lens} lens */
  constructor(desk, lens) {
    this.desk = desk;
    this.lens = lens;
    this.#keep();
  }

  /** @returns {Status} */
  get status() {
    return performance.now() - this.#sentAt > SLOW_MS ? "offline" : this.#status;
  }

  stop() {
    this.#stopped = true;
    this.#socket?.close();
    this.lens.close();
  }

  async #keep() {
    await this.lens.open();
    while (!this.#stopped && !this.lens.trouble) {
      await this.#send();
      this.#socket?.close();
      if (this.#status === "stalled" && !document.hidden && !this.#stopped) await this.lens.open();
      await rest(RETRY_MS);
    }
    this.lens.close();
  }

  /** Until the connection or the camera fails. */
  async #send() {
    const take = () => this.lens.frame();
    // A camera that makes no pictures must not take the desk from one that does.
    if (!(await take())) return this.#set("stalled");
    if (this.#stopped) return;
    const socket = (this.#socket = openSocket(`/api/camera?desk=${this.desk}`, token ?? ""));
    socket.addEventListener("close", (event) => {
      if (/** @type {CloseEvent} */ (event).code !== REPLACED) return;
      this.#set("replaced");
      this.stop();
    });
    if (!(await next(socket, "open"))) return this.#set("offline");
    while (socket.readyState === WebSocket.OPEN) {
      const began = performance.now();
      const frame = await take();
      if (!frame) return this.#set("stalled");
      if (socket.readyState !== WebSocket.OPEN) break;
      socket.send(frame);
      this.#sentAt = performance.now();
      const message = await next(socket, "message");
      if (!(message instanceof MessageEvent)) break;
      const { state, advice } = JSON.parse(message.data);
      this.#set(state, advice);
      await rest(began + FRAME_MS - performance.now());
    }
    this.#set("offline");
  }

  /** @param {Status} status */
  #set(status, advice = "") {
    if (this.#stopped) return;
    [this.#status, this.advice, this.#sentAt] = [status, advice, Infinity];
  }
}

/** Null if the socket closes or stays silent. @param {WebSocket | Tunnel} socket @param {"open" | "message"} kind @returns {Promise<Event | null>} */
function next(socket, kind) {
  return new Promise((done) => {
    const timer = setTimeout(() => done(null), ANSWER_MS);
    socket.onclose = () => done(null);
    socket[`on${kind}`] = (/** @type {Event} */ event) => {
      clearTimeout(timer);
      done(event);
    };
  });
}
