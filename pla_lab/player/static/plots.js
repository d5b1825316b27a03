// Plotly draws axes and curves, as still pictures. Margins and ranges are ours, so that the canvas
// and the cursors line up with them without asking Plotly where anything is.

export const plotly = Promise.withResolvers();

export function axis(theme, settings) {
  return {
    gridcolor: theme.grid,
    zerolinecolor: theme["muted-soft"],
    tickfont: { size: 11 * theme.scale },
    automargin: false,
    ...settings,
  };
}

export async function plot(node, traces, layout, theme) {
  const Plotly = await plotly.promise;
  const base = {
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: theme.font, color: theme.muted },
    showlegend: false,
  };
  return Plotly.react(node, traces, { ...base, ...layout }, { staticPlot: true, typesetMath: false });
}
