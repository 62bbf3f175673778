/** Real time since a moment, sleep included. */
export class Stopwatch {
  #steady = performance.now();
  #wall = Date.now();

  /** The steady clock stands still while a phone sleeps. Setting the phone's clock looks the same. */
  get slept() {
    return Date.now() - this.#wall - (performance.now() - this.#steady) > 1000;
  }

  get ms() {
    return this.slept ? Date.now() - this.#wall : performance.now() - this.#steady;
  }
}

/** The event's clock as this device sees it. It is worked out from the time, never from ticks. */
export class Clock {
  rate = 1;
  #then = 0;
  #told = new Stopwatch();
  #bestTrip = Infinity;

  now() {
    return this.#then + this.rate * this.silence();
  }

  /** Real milliseconds since the server last told the time. */
  silence() {
    return this.#told.ms;
  }

  /** Whether the server should be asked again. */
  get unsure() {
    return this.#told.slept;
  }

  /**
   * @param {number} now The server's time when it wrote the message.
   * @param {number} rate
   * @param {number | null} trip The round trip, if the message answers a ping.
   */
  set(now, rate, trip) {
    const guess = this.now();
    // On poor Wi-Fi a slow answer says less than a quick one did, unless it contradicts it.
    const keep =
      trip !== null &&
      trip > this.#bestTrip &&
      rate === this.rate &&
      guess >= now &&
      guess <= now + rate * trip;
    if (!keep) this.#bestTrip = trip ?? Infinity;
    this.#then = keep ? guess : now + (rate * (trip ?? 0)) / 2;
    this.rate = rate;
    this.#told = new Stopwatch();
  }
}
