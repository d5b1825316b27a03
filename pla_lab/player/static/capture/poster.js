// One frame for export: the plot with its readouts above, and its legend and sentence beneath.

import { clearedPen, label, penOf } from "../drawing/canvas.js";
import { drawKey } from "../drawing/marks.js";

export const DENSITY = 2;
const LINE_PIXELS = 22;
const PANEL_PIXELS = 340;
// A line may break after a space, and after any Chinese character.
const WORDS = /[^\s\u2e80-\uffef]*[\s\u2e80-\uffef]|.+/g;

/** @typedef {{text: string, mark?: string}} Piece */

/** Lay out pieces from left to right, starting a new line when one does not fit.
 * @param {Pen} pen @param {Piece[]} pieces @param {number} room */
function flow(pen, pieces, room) {
  let [left, line] = [0, 0];
  return pieces.map((piece) => {
    const width = pen.measureText(piece.text).width + (piece.mark ? 34 : 0);
    if (left > 0 && left + width > room) [left, line] = [0, line + 1];
    left += width;
    return { ...piece, left: left - width, line };
  });
}

/** @param {HTMLCanvasElement} canvas @param {import("../plane/plane.js").Plane} plane
 * @param {HTMLImageElement | null} axes @param {Panel} [panel] */
export function drawPoster(canvas, plane, axes, panel) {
  const [{ scene, size, margin, camera }, { step }] = [plane, plane.playhead];
  const width = size.width + (panel ? PANEL_PIXELS : 0);
  const theme = { ...plane.theme, scale: 1 };
  const measure = Object.assign(penOf(canvas), { font: `13px ${theme.font}` });
  const readouts = scene.spec.readouts.map(({ label, value, suffix }) => ({
    text: `${label} ${scene.fill(value, step)} ${suffix}      `.replace(" °", "°"),
  }));
  const words = (scene.sentence(step).match(WORDS) ?? []).map((text) => ({ text }));
  const entries = [
    ...scene.spec.plane.legend.filter(({ mark }) => scene.shows(mark)),
    { text: scene.spec.plane.sampled },
  ];
  const [above, legend, sentence] = [readouts, entries, words].map((pieces) => flow(measure, pieces, width - 24));
  // Every frame of a video must be the same size, so the texts get the room of their longest step.
  const narrow = width < 560;
  const plotTop = 8 + (narrow ? 2 : 1) * LINE_PIXELS;
  const legendTop = plotTop + size.height;
  const sentenceTop = legendTop + (legend[legend.length - 1].line + 1) * LINE_PIXELS + 4;
  const height = sentenceTop + (narrow ? 5 : 3) * LINE_PIXELS + 6;

  const pen = clearedPen(canvas, width, height, DENSITY);
  pen.fillStyle = theme.colours.paper;
  pen.fillRect(0, 0, width, height);
  if (axes) pen.drawImage(axes, 0, plotTop, size.width, size.height);
  plane.draw();
  pen.drawImage(plane.canvas, margin.l, plotTop + margin.t, camera.width, camera.height);
  label(pen, theme, plane.note.textContent ?? "", [margin.l + 10, plotTop + 22], { colour: "muted", align: "left" });
  pen.save();
  pen.translate(size.width + 8, plotTop);
  panel?.paint?.(pen, PANEL_PIXELS - 20, size.height, step);
  pen.restore();
  [above, legend, sentence].forEach((pieces, i) => {
    for (const { text, mark, left, line } of pieces) {
      const middle = [8, legendTop, sentenceTop][i] + (line + 0.5) * LINE_PIXELS;
      if (mark) drawKey(pen, theme, mark, [22 + left, middle]);
      label(pen, theme, text, [12 + left + (mark ? 24 : 0), middle], { align: "left" });
    }
  });
}
