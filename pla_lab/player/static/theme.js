// The palette lives in player.css. This reads it, for the canvas and for Plotly.

const NAMES = ["paper", "ink", "muted", "grid", "accent", "positive", "negative", "wrong", "pocket", "reference"];

function isDark(root) {
  const page = getComputedStyle(root).getPropertyValue("--st-background-color").trim();
  if (!page) return matchMedia("(prefers-color-scheme: dark)").matches;
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.fillStyle = page;
  return parseInt(context.fillStyle.slice(3, 5), 16) < 128;
}

export const withAlpha = (colour, alpha) =>
  `rgba(${[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16))},${alpha})`;

export function readTheme(root, density = devicePixelRatio) {
  root.dataset.theme = isDark(root) ? "dark" : "light";
  const style = getComputedStyle(root);
  const theme = { density, font: style.fontFamily, scale: Number(style.getPropertyValue("--scale")) };
  for (const name of NAMES) {
    theme[name] = style.getPropertyValue(`--${name}`).trim();
    theme[`${name}-soft`] = withAlpha(theme[name], 0.3);
  }
  return { ...theme, key: [root.dataset.theme, theme.scale, density].join() };
}

/** A figure with each "var(--name)" replaced by the colour that Plotly needs. */
export const coloured = (figure, theme) =>
  JSON.parse(JSON.stringify(figure).replace(/var\(--([\w-]+)\)/g, (_, name) => theme[name]));
