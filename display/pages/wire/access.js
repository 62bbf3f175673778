// This device's token, and requests that carry it.

import { recall, remember } from "./storage.js";

/** Takes the token off the address bar, where an onlooker could read it. */
function takeToken() {
  const key = `token${location.pathname}`;
  // A tab keeps its own, so that one laptop can hold several desks.
  const found =
    location.hash.slice(1) || recall("sessionStorage", key) || recall("localStorage", key);
  history.replaceState(null, "", location.pathname + location.search);
  if (typeof found !== "string" || !/^[\w.~-]+$/.test(found)) return null;
  remember("sessionStorage", key, found);
  remember("localStorage", key, found);
  return found;
}

export const token = takeToken();
addEventListener("hashchange", () => location.reload());

const CLAIM = "Hall-Server";
/** The signed term of the latest server to take over. An earlier one stops when it is shown this. */
let claim = "";

/** @param {Response} response */
function follow(response) {
  const offered = response.headers.get(CLAIM) ?? "";
  if (parseInt(offered) > (parseInt(claim) || 0)) claim = offered;
}

addEventListener("reconnected", () => {
  if (token) fetch("/api/server", { headers: { [CLAIM]: claim } }).then(follow, () => {});
});

export function freshKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The status of a link that no longer works. */
export const REPLACED = 401;

/** The server understood and said no, so asking again will not help. */
export class Refusal extends Error {
  /** @param {string} cause @param {number} status */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

/** The server cannot do it just now, and said why. */
export class Setback extends Error {}

/**
 * @param {string} path
 * @param {{method?: string, body?: Blob, json?: unknown, key?: string, patience?: number}} options
 */
export async function request(path, { method, body, json, key, patience = 4000 } = {}) {
  const headers = new Headers({ Authorization: `Bearer ${token}`, [CLAIM]: claim });
  if (key) headers.set("Idempotency-Key", key);
  if (json) headers.set("Content-Type", "application/json");
  method ??= body || json ? "POST" : "GET";
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(path, {
      method,
      body: json ? JSON.stringify(json) : body,
      headers,
      signal: giveUp.signal,
    });
    follow(response);
    const content = await response.blob();
    if (response.ok) return content;
    const cause = causeIn(await content.text()) ?? `the server answered ${response.status}`;
    const passing = response.status >= 500 || [408, 429].includes(response.status);
    throw passing ? new Setback(cause) : new Refusal(cause, response.status);
  } finally {
    clearTimeout(timer);
    dispatchEvent(new CustomEvent("answered", { detail: method }));
  }
}

/** @param {Parameters<typeof request>} what */
export async function requestJson(...what) {
  return JSON.parse(await (await request(...what)).text());
}

/** @param {string} text @returns {string | undefined} */
function causeIn(text) {
  try {
    return JSON.parse(text).error;
  } catch {
    return undefined;
  }
}

/** @param {unknown} error */
export function causeOf(error) {
  const told = error instanceof Refusal || error instanceof Setback;
  return told ? error.message : "the server does not answer";
}

/**
 * Tries until the server accepts or refuses.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(cause: string) => void} onSetback
 */
export async function insist(attempt, onSetback = () => {}) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      onSetback(causeOf(error));
      await new Promise((done) => setTimeout(done, 500 + 500 * Math.random()));
    }
  }
}
