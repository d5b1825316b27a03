// A whole Plotly figure, on the pages that have no player. Streamlit's own chart would load a second
// plotly.js of four times the size, and build the figure anew at every change.

import { element } from "../drawing/dom.js";
import { plotly, providePlotly } from "../drawing/plots.js";

/** @typedef {{data: object[], layout: {height: number}, config: object}} Figure */

/** @type {WeakMap<HTMLElement, Chart>} */
const charts = new WeakMap();

export function loadPlotly() {
  import(new URL("plotly.js", import.meta.url).href).then((loaded) => providePlotly(loaded.default));
}

/** Streamlit calls this again whenever the figure or the theme changes.
 * @param {import("./streamlit.js").Component<[Figure]>} component */
export function showChart({ parentElement, data: [figure], setTriggerValue }) {
  const chart = charts.get(parentElement) ?? new Chart(parentElement);
  charts.set(parentElement, chart);
  chart.onClick = (trace) => setTriggerValue("clicked", trace);
  chart.show(figure);
}

class Chart {
  /** @type {(trace: number) => void} */
  onClick = () => {};
  #node = element("div", { class: "pla-figure" });
  /** @type {Figure | undefined} */
  #figure;
  #drawn = "";

  /** @param {HTMLElement} parent */
  constructor(parent) {
    loadPlotly();
    parent.append(this.#node);
    new ResizeObserver(() => this.#draw()).observe(this.#node);
  }

  /** @param {Figure} figure */
  show(figure) {
    this.#figure = figure;
    this.#node.style.height = `${figure.layout.height}px`;
    this.#draw();
  }

  async #draw() {
    const [{ react }, node] = [await plotly, this.#node];
    if (!node.clientWidth) return;
    const wanted = JSON.stringify([this.#figure, node.clientWidth, themeOf(node)]);
    if (wanted === this.#drawn) return; // a zoom outlasts reruns that leave the figure as it is
    const isFirst = !this.#drawn;
    this.#drawn = wanted;
    const [{ data, layout, config }, width, theme] = JSON.parse(wanted); // a copy, since Plotly writes into it
    const plot = await react(node, data, { ...layout, width, template: { layout: theme } }, config);
    if (isFirst) plot.on("plotly_click", ({ points }) => this.onClick(points[0].curveNumber));
  }
}

/** @param {HTMLElement} node */
function themeOf(node) {
  const style = getComputedStyle(node);
  const [paper, color, family] = ["background-color", "text-color", "font"].map((name) =>
    style.getPropertyValue(`--st-${name}`),
  );
  const faint = "rgba(128,128,128,0.2)";
  const axis = { automargin: true, gridcolor: faint, zerolinecolor: faint, exponentformat: "power" };
  return {
    paper_bgcolor: paper,
    plot_bgcolor: paper,
    font: { family, color, size: 12 },
    modebar: { bgcolor: paper, color: "#888", activecolor: color },
    hoverlabel: { bgcolor: paper, bordercolor: faint, font: { family, color } },
    xaxis: { ...axis, showgrid: false, zeroline: false, title: { standoff: 10 } },
    yaxis: { ...axis, ticklabelstandoff: 4, title: { standoff: 10 } },
  };
}
