// The plot as a picture or a video, with its legend, readouts and sentence.

import { clearedContext, element } from "./dom.js";
import { KEY_RADIUS, label, mark } from "./marks.js";
import { plotly } from "./plots.js";

const DENSITY = 2;
const LINE_PIXELS = 22;
const VIDEO_TYPES = ["video/mp4;codecs=avc1", "video/webm"];
const LONGEST_VIDEO_SECONDS = 20;

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lay out pieces from left to right, starting a new line when one does not fit. */
function flow(pieces, width) {
  let [left, line] = [0, 0];
  return pieces.map((piece) => {
    if (left > 0 && left + piece.width > width) [left, line] = [0, line + 1];
    left += piece.width;
    return { ...piece, left: left - piece.width, line };
  });
}

export class Capture {
  canvas = document.createElement("canvas");

  constructor(player) {
    this.player = player;
  }

  async axesImage() {
    const { axes, size, inSpace } = this.player.plane;
    if (inSpace) return null;
    const src = await (await plotly.promise).toImage(axes, { format: "png", ...size, scale: DENSITY });
    const image = element("img", { src });
    await image.decode();
    return image;
  }

  compose(axes) {
    const { scene, plane, timeline } = this.player;
    const theme = { ...this.player.theme, scale: 1 };
    const { step, swing } = timeline;
    const measure = Object.assign(this.canvas.getContext("2d"), { font: `13px ${theme.font}` });
    const lay = (pieces) =>
      flow(pieces.map((each) => ({ ...each, width: measure.measureText(each.text).width + (each.mark ? 34 : 0) })), plane.size.width - 24);
    const readout = ({ label, value, suffix }) => ({ text: `${label} ${scene.fill(value, step)} ${suffix}      `.replace(" °", "°") });
    const words = [...new Intl.Segmenter(scene.language, { granularity: "word" }).segment(scene.sentence(step))];
    const above = lay(scene.readouts.map(readout));
    const legend = lay([...scene.plane.legend, { text: scene.plane.sampled }]);
    const sentence = lay(words.map(({ segment }) => ({ text: segment })));
    // Every frame of a video must be the same size, so the texts get the room of their longest step.
    const narrow = plane.size.width < 560;
    const plotTop = 8 + (narrow ? 2 : 1) * LINE_PIXELS;
    const sentenceTop = plotTop + plane.size.height + (legend.at(-1).line + 1) * LINE_PIXELS + 4;
    const height = sentenceTop + (narrow ? 4 : 2) * LINE_PIXELS + 6;

    const context = clearedContext(this.canvas, plane.size.width, height, DENSITY);
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, plane.size.width, height);
    if (axes) context.drawImage(axes, 0, plotTop, plane.size.width, plane.size.height);
    plane.draw(step, swing);
    context.drawImage(plane.canvas, plane.margin.l, plotTop + plane.margin.t, plane.camera.width, plane.camera.height);
    label(context, theme, plane.note.textContent, [plane.margin.l + 10, plotTop + 22], { colour: "muted", align: "left" });
    for (const [pieces, top] of [[above, 8], [legend, plotTop + plane.size.height], [sentence, sentenceTop]]) {
      for (const { text, mark: style, left, line } of pieces) {
        const middle = top + (line + 0.5) * LINE_PIXELS;
        if (style) mark(context, theme, style, [22 + left, middle], KEY_RADIUS[style] ?? 2.2);
        label(context, theme, text, [12 + left + (style ? 24 : 0), middle], { align: "left" });
      }
    }
  }

  async picture() {
    const axes = await this.axesImage();
    const { density } = this.player;
    this.player.setDensity(DENSITY);
    this.compose(axes);
    this.player.setDensity(density);
    const name = `perceptron-update-${this.player.timeline.step}.png`;
    this.canvas.toBlob((blob) => download(blob, name));
  }

  /** Plays the whole run, at the chosen speed or as much faster as fits, and records it. */
  async video() {
    const { timeline, scene } = this.player;
    if (this.recording) return (this.recording = false);
    const mimeType = VIDEO_TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
    if (!mimeType) return this.player.announce(scene.words.noVideo);
    this.recording = true;
    const [axes, { step, speed }, parts] = [await this.axesImage(), timeline, []];
    const nextFrame = async () => {
      await new Promise(requestAnimationFrame);
      this.compose(axes);
    };
    const hold = async (seconds) => {
      for (const end = performance.now() + 1000 * seconds; this.recording && performance.now() < end; ) await nextFrame();
    };
    this.player.setDensity(DENSITY);
    timeline.seek(0);
    this.compose(axes);
    const recorder = new MediaRecorder(this.canvas.captureStream(30), { mimeType, videoBitsPerSecond: 4e6 });
    recorder.ondataavailable = ({ data }) => parts.push(data);
    const stopped = new Promise((resolve) => (recorder.onstop = resolve));
    this.player.announce(scene.words.recording);
    recorder.start();
    await hold(0.6);
    timeline.speed = Math.max(speed, scene.steps / LONGEST_VIDEO_SECONDS);
    timeline.play();
    while (this.recording && timeline.playing) await nextFrame();
    await hold(1.2);
    recorder.stop();
    await stopped;
    const [type] = mimeType.split(";");
    if (this.recording) download(new Blob(parts, { type }), `perceptron.${type.slice(6)}`);
    this.recording = false;
    this.player.setDensity(undefined);
    timeline.speed = speed;
    timeline.seek(step);
    this.player.announce("");
  }
}
