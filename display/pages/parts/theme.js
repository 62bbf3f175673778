// Light or dark: `?theme=` first, then the last choice on this page, then the device's setting.

import { recall, remember } from "../wire/storage.js";

const key = `theme${location.pathname}`;
const root = document.documentElement;

/** @param {string} [usual] */
export function applyTheme(usual) {
  const chosen = new URLSearchParams(location.search).get("theme") ?? recall("localStorage", key);
  root.dataset.theme =
    chosen ?? usual ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
}

export function switchTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("localStorage", key, root.dataset.theme);
}
