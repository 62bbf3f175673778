import { Clock, Stopwatch } from "./clock.js";
import { PollingSocket } from "./polling.js";
import { websockets } from "./tunnel.js";

const TICK_MS = 1000;
const STALE_MS = 4000;
const VERSION = 1;

// Thousands of spectators share the server, so each is patient, and acts at its own moment.
const QUICK_PINGS = 3;
const CROWD_PING_MS = 60_000;
const CROWD_PATIENCE_MS = 10_000;
const CROWD_RETRY_MS = 3000;

/**
 * One role's view of the event, kept current over a websocket that reconnects for ever.
 * Until a websocket has worked, every other try is by long polling.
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

  /** @type {WebSocket | PollingSocket | null} */
  #socket = null;
  #pollNext = false;
  /** @type {"connecting" | "catching up" | "following"} */
  #state = "connecting";
  /** Where to resume from. @type {{stream: string, seq: number} | null} */
  #bookmark = null;
  #heard = new Stopwatch();
  /** When we last asked for something that has not come. @type {number | null} */
  #waitingSince = null;
  /** @type {number | null} */
  #trip = null;
  #crowd = false;
  #pings = 0;
  #pingAt = 0;
  #failures = 0;
  #timer = 0;
  #retry = 0;
  #token;
  #screen;

  /**
   * @param {string | null} token Null for the public view.
   * @param {{screen?: string}} [options] A screen with a name is listed on the director's desk.
   */
  constructor(token, { screen } = {}) {
    this.#token = token;
    this.#screen = screen;
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    const wake = () => {
      if (!this.#timer || document.hidden) return;
      this.#pingAt = 0;
      if (this.#socket) this.#tick();
      else this.#connect();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    this.#connect();
  }

  get live() {
    return this.#state === "following" && this.#heard.ms < STALE_MS;
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#drop();
  }

  #tick() {
    const now = performance.now();
    const connecting = this.#state === "connecting";
    const patience = connecting && this.#crowd ? CROWD_PATIENCE_MS : STALE_MS;
    if (now - (this.#waitingSince ?? now) > patience) this.#drop();
    // The server beats every 2 s, so a spectator need only ask when a beat is missed.
    const doubtful = this.clock.unsure || this.#heard.ms > STALE_MS - TICK_MS;
    if (!this.#crowd || doubtful || now >= this.#pingAt) this.#ping();
  }

  #ping() {
    if (!this.#socket || this.#state === "connecting") return;
    const sent = performance.now();
    this.#waitingSince ??= sent;
    this.#pingAt =
      ++this.#pings < QUICK_PINGS ? 0 : sent + CROWD_PING_MS * (0.75 + Math.random() / 2);
    if (this.#socket instanceof WebSocket && this.#socket.readyState !== WebSocket.OPEN) return;
    const health = { trip: this.#trip, waiting: Math.min(this.waiting(), 9999) };
    this.#socket.send(JSON.stringify({ type: "ping", sent, ...health }));
  }

  #connect() {
    clearTimeout(this.#retry);
    const path = this.#token ? "/api/feed" : "/feed";
    const url = new URL(path, location.origin.replace(/^http/, "ws"));
    for (const [name, value] of Object.entries({ screen: this.#screen, ...this.#bookmark }))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const polls = this.#pollNext && !websockets.work;
    this.#pollNext = !polls;
    const socket = polls
      ? new PollingSocket(path, url.searchParams, this.#token)
      : new WebSocket(url, this.#token ? ["hall", this.#token] : []);
    socket.onmessage = (/** @type {{data: string}} */ event) => {
      websockets.work ||= !polls;
      this.#receive(JSON.parse(event.data));
    };
    socket.onclose = () => {
      if (this.#state === "connecting") this.onturnedaway();
      this.#drop();
    };
    this.#socket = socket;
    this.#crowd = !this.#token && !this.#screen;
    this.#pings = 0;
    this.#waitingSince = performance.now();
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#waitingSince = null;
    this.#state = "connecting";
    const longest = Math.min(++this.#failures * TICK_MS, this.#crowd ? CROWD_RETRY_MS : TICK_MS);
    clearTimeout(this.#retry);
    if (this.#timer)
      this.#retry = setTimeout(() => this.#connect(), longest * (0.2 + 0.8 * Math.random()));
    this.onchange();
  }

  /** After a gap, nothing that the page holds is trusted. */
  #restart() {
    this.#bookmark = null;
    this.#drop();
  }

  /** @param {any} message */
  #receive(message) {
    this.#waitingSince = null;
    this.#heard = new Stopwatch();
    if (message.type === "snapshot") {
      // The server was upgraded under this page, and has the page that understands it.
      if (message.version !== VERSION) return location.reload();
      if (this.view) dispatchEvent(new Event("reconnected"));
      this.view = message.view;
      this.#bookmark = { stream: message.stream, seq: message.seq };
      this.#state = "following";
      this.clock.set(message.now, message.rate, null);
      this.#ping();
    } else if (message.type === "resumed") {
      // The answer comes after all that was missed, and only then is the view live.
      this.#state = "catching up";
      this.#ping();
    } else if (message.type === "change") {
      if (!this.#bookmark || message.seq !== this.#bookmark.seq + 1) return this.#restart();
      this.view = changed(this.view, message.changes);
      this.#bookmark.seq = message.seq;
    } else if (message.type === "beat") {
      if (message.seq !== this.#bookmark?.seq) return this.#restart();
    } else if (message.type === "ease") {
      this.#crowd = true;
    } else if (message.type === "clock") {
      const trip = message.sent === null ? null : performance.now() - message.sent;
      this.clock.set(message.now, message.rate, trip);
      this.#trip = trip ?? this.#trip;
      this.#state = "following";
      this.#failures = 0;
    }
    this.onchange();
  }
}

/** @param {any} whole It is altered. @param {[(string | number)[], unknown][]} changes */
export function changed(whole, changes) {
  return changes.reduce((it, [path, value]) => set(it, path, value), whole);
}

/** @param {any} whole @param {(string | number)[]} path @param {unknown} value */
function set(whole, [step, ...rest], value) {
  if (step === undefined) return value;
  whole[step] = set(whole[step], rest, value);
  return whole;
}
