/** Stands in for the feed's WebSocket where the browser is refused one. It uses long polling. */
export class PollingSocket {
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {(() => void) | null} */
  onclose = null;

  #session = "";
  #closing = new AbortController();
  #path;
  #token;

  /** @param {string} path @param {URLSearchParams} query @param {string | null} token */
  constructor(path, query, token) {
    this.#path = `${path}/poll`;
    this.#token = token;
    this.#poll(query);
  }

  /** The answer comes among the other messages. @param {string} ping */
  send(ping) {
    this.#get(new URLSearchParams({ session: this.#session, ping }));
  }

  close() {
    this.#closing.abort();
  }

  /** @param {URLSearchParams} query */
  async #poll(query) {
    for (let text; (text = await this.#get(query));) {
      const { session, messages } = JSON.parse(text);
      this.#session = session;
      query = new URLSearchParams({ session });
      for (const message of messages) this.onmessage?.({ data: JSON.stringify(message) });
    }
  }

  /** A request that fails ends the connection, and gives null. @param {URLSearchParams} query */
  async #get(query) {
    try {
      const response = await fetch(`${this.#path}?${query}`, {
        headers: this.#token ? { Authorization: `Bearer ${this.#token}` } : {},
        cache: "no-store",
        signal: this.#closing.signal,
      });
      if (response.ok) return await response.text();
    } catch {
      // The network has failed, which is handled as a refusal is.
    }
    this.onclose?.();
    return null;
  }
}
