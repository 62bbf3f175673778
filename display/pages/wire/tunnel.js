// The desk cameras' sockets. Past a certificate's warning Safari opens no websocket, so there
// their messages go by plain requests.

/** The feed finds out whether websockets work here. */
export const websockets = { work: false };

/** @param {string} path @param {string} token @returns {WebSocket | Tunnel} */
export function openSocket(path, token) {
  if (!websockets.work) return new Tunnel(path, token);
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path, ["hall", token]);
  socket.binaryType = "arraybuffer";
  return socket;
}

/** As much of a WebSocket as the pages use. */
export class Tunnel extends EventTarget {
  /** @type {number} */
  readyState = WebSocket.CONNECTING;
  /** @type {((event: Event) => void) | null} */
  onopen = null;
  /** @type {((event: MessageEvent) => void) | null} */
  onmessage = null;
  /** @type {((event: CloseEvent) => void) | null} */
  onclose = null;

  #url;
  #headers;

  /** @param {string} path @param {string} token */
  constructor(path, token) {
    super();
    this.#url = new URL(path, location.origin);
    this.#url.pathname += "/poll";
    this.#headers = { Authorization: `Bearer ${token}` };
    this.#poll().catch(() => this.#end());
  }

  /** @param {Blob | string} body */
  send(body) {
    const sending = fetch(this.#url, { method: "POST", headers: this.#headers, body });
    sending.then((answer) => answer.ok || this.#end()).catch(() => this.#end());
  }

  close() {
    if (this.readyState === WebSocket.OPEN) this.send("");
    this.#end(1000);
  }

  async #poll() {
    for (;;) {
      const answer = await fetch(this.#url, { headers: this.#headers, cache: "no-store" });
      const { session, messages } = await answer.json();
      if (!answer.ok || this.readyState === WebSocket.CLOSED) return this.#end();
      if (this.readyState === WebSocket.CONNECTING) {
        this.#url.search = `session=${session}`;
        this.readyState = WebSocket.OPEN;
        this.onopen?.(new Event("open"));
      }
      for (const { text, binary, close } of messages) {
        if (close) return this.#end(close);
        const data = text ?? Uint8Array.from(atob(binary), (it) => it.charCodeAt(0)).buffer;
        this.onmessage?.(new MessageEvent("message", { data }));
      }
      if (this.readyState === WebSocket.CLOSED) return;
    }
  }

  #end(code = 1006) {
    if (this.readyState === WebSocket.CLOSED) return;
    this.readyState = WebSocket.CLOSED;
    const event = new CloseEvent("close", { code });
    this.dispatchEvent(event);
    this.onclose?.(event);
  }
}
