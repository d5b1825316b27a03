// Plotly draws axes and curves, as still pictures. Margins and ranges are ours, so that the canvas
// and the cursors line up with them without asking Plotly where anything is.

import { element } from "./dom.js";

/** The host calls this once it has loaded plotly.js. Until then the player works without axes and curves.
 * @type {(loaded: Plotly) => void} */
export let providePlotly;

/** @type {Promise<Plotly>} */
export const plotly = new Promise((resolve) => {
  providePlotly = resolve;
});

/** @template {object} Settings @param {Theme} theme @param {Settings} settings */
export function axis(theme, settings) {
  return {
    gridcolor: theme.colours.grid,
    zerolinecolor: theme.colours["muted-soft"],
    tickfont: { size: 11 * theme.scale },
    automargin: false,
    exponentformat: "e", // Plotly's own would write 5e-15 as "5f"
    minexponent: 5,
    ...settings,
  };
}

export class Figure {
  node = element("div", { "aria-hidden": "true" });
  #drawn = "";

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    signal.addEventListener("abort", async () => (await plotly).purge(this.node));
  }

  /** @param {object[]} traces @param {object} layout @param {Theme} theme */
  async plot(traces, layout, theme) {
    const wanted = JSON.stringify([traces, layout]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const base = {
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { family: theme.font, color: theme.colours.muted },
      showlegend: false,
    };
    const { react } = await plotly;
    if (!this.signal.aborted && wanted === this.#drawn)
      react(this.node, traces, { ...base, ...layout }, { staticPlot: true, typesetMath: false });
  }

  /** @param {{width: number, height: number, scale: number}} size */
  async picture(size) {
    const image = element("img", { src: await (await plotly).toImage(this.node, { format: "png", ...size }) });
    await image.decode();
    return image;
  }
}
