import { Clock } from "./clock.js";

const PING_MS = 1000;
const STALE_MS = 4000;
const VERSION = 1;

/**
 * One role's view of the event, kept current over a websocket that reconnects for ever.
 * @template V
 */
export class Feed {
  /** @type {V | null} */
  view = null;
  clock = new Clock();
  onchange = () => {};
  /** Called when a connection ends before its first message, as it does for a replaced token. */
  onturnedaway = () => {};
  /** How many taps and scans the page has yet to send. The director's desk shows it. */
  waiting = () => 0;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {number | null} */
  #seq = null;
  /** When we last asked for something that has not come. @type {number | null} */
  #waitingSince = null;
  /** @type {number | null} */
  #trip = null;
  #timer = 0;
  #token;
  #query;

  /**
   * @param {string | null} token Null for the public view.
   * @param {{screen?: string}} [options] A screen with a name is listed on the director's desk.
   */
  constructor(token, { screen } = {}) {
    this.#token = token;
    this.#query = screen ? `?${new URLSearchParams({ screen })}` : "";
    this.#timer = setInterval(() => this.#beat(), PING_MS);
    document.addEventListener("visibilitychange", () => this.#timer && this.#beat());
    this.#connect();
  }

  get live() {
    return this.#seq !== null && this.clock.silence() < STALE_MS;
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#drop();
  }

  #beat() {
    const waited = this.#waitingSince === null ? 0 : performance.now() - this.#waitingSince;
    if (waited > STALE_MS) this.#drop();
    if (!this.#socket) this.#connect();
    else if (this.#seq !== null) this.#ping();
  }

  #ping() {
    this.#waitingSince ??= performance.now();
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    const health = { trip: this.#trip, waiting: Math.min(this.waiting(), 9999) };
    this.#socket.send(JSON.stringify({ type: "ping", sent: performance.now(), ...health }));
  }

  #connect() {
    const origin = location.origin.replace(/^http/, "ws");
    const socket = this.#token
      ? new WebSocket(`${origin}/api/feed`, ["hall", this.#token])
      : new WebSocket(`${origin}/feed${this.#query}`);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => {
      if (this.#seq === null) this.onturnedaway();
      this.#drop();
    };
    this.#socket = socket;
    this.#waitingSince = performance.now();
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#seq = this.#waitingSince = null;
    this.onchange();
  }

  /** @param {any} message */
  #receive(message) {
    this.#waitingSince = null;
    if (message.type === "snapshot") {
      // The server was upgraded under this page, and has the page that understands it.
      if (message.version !== VERSION) return location.reload();
      this.view = message.view;
      this.#seq = message.seq;
      this.clock.set(message.now, message.rate, null);
      this.#ping();
    } else if (message.type === "change") {
      if (this.#seq === null || message.seq !== this.#seq + 1) return this.#drop();
      this.#seq = message.seq;
      for (const [path, value] of message.changes) this.view = changed(this.view, path, value);
    } else if (message.type === "clock") {
      const trip = message.sent === null ? null : performance.now() - message.sent;
      this.clock.set(message.now, message.rate, trip);
      this.#trip = trip ?? this.#trip;
    }
    this.onchange();
  }
}

/** @param {any} whole @param {(string | number)[]} path @param {unknown} value */
function changed(whole, [step, ...rest], value) {
  if (step === undefined) return value;
  whole[step] = changed(whole[step], rest, value);
  return whole;
}
