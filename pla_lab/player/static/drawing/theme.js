// The palette lives in player.css. This reads it, for the canvas and for Plotly.

import { channels, penOf, withAlpha } from "./canvas.js";
import { element } from "./dom.js";
import { CLASS_COLOURS } from "./marks.js";

const NAMES = ["paper", "ink", "muted", "grid", "accent", "positive", "negative", "wrong", "pocket", "reference"];

export const prefersDark = () => matchMedia("(prefers-color-scheme: dark)");

/** A host that has themes of its own sets --page-background.
 * @param {HTMLElement} root */
function isDark(root) {
  const page = getComputedStyle(root).getPropertyValue("--page-background").trim();
  if (!page) return prefersDark().matches;
  const pen = penOf(element("canvas"));
  pen.fillStyle = page; // reads back as "#rrggbb", however it was written
  return channels(pen.fillStyle)[1] < 128;
}

/** @param {HTMLElement} root @returns {Theme} */
export function readTheme(root, density = devicePixelRatio) {
  root.dataset.theme = isDark(root) ? "dark" : "light";
  const style = getComputedStyle(root);
  const scale = Number(style.getPropertyValue("--scale"));
  /** @type {Record<string, string>} */
  const colours = {};
  for (const name of [...NAMES, ...CLASS_COLOURS]) {
    colours[name] = style.getPropertyValue(`--${name}`).trim();
    colours[`${name}-soft`] = withAlpha(colours[name], 0.3);
  }
  return { colours, density, scale, font: style.fontFamily, key: [root.dataset.theme, scale, density].join() };
}

/** A figure with each "var(--name)" replaced by the colour that Plotly needs.
 * @type {<T>(figure: T, theme: Theme) => T} */
export const coloured = (figure, theme) =>
  JSON.parse(JSON.stringify(figure).replace(/var\(--([\w-]+)\)/g, (_, name) => theme.colours[name]));
