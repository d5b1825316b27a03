// The plot: Plotly's axes beneath, and a canvas exactly over the plotting area for all that moves.

import { clearedPen } from "../drawing/canvas.js";
import { div, element, Later, setText, watchSize } from "../drawing/dom.js";
import { mark } from "../drawing/marks.js";
import { axis, Figure } from "../drawing/plots.js";
import { drawBox } from "./box.js";
import { FlatCamera, SpaceCamera } from "./cameras.js";
import { cut, lineOf } from "./geometry.js";
import { drawLayer } from "./layers.js";
import { Points, sheetsFor } from "./points.js";
import { StartLine } from "./start.js";

const DENSE = 1000; // more points than this would hide the lines, and their rings would hide the classes
const REST_MS = 200;
const LINES = ["line", "borders", "votes"];

/** @type {(plane: Wire.Plane) => Camera} */
const cameraFor = (plane) => (plane.projection === "space" ? new SpaceCamera(plane) : new FlatCamera(plane));

export class Plane {
  canvas = element("canvas", { "aria-hidden": "true" });
  note = div("pla-note");
  /** @type {Pixel | null} where the keyboard points */
  cursor = null;
  tool = "look";
  margin = { l: 0, b: 0, t: 6, r: 8 };
  size = { width: 0, height: 0 };
  /** @type {DraggedLine | undefined} */
  #dragged;
  #subject = "";
  #axesStale = true;
  #fillsWidth = false;
  #opens = false; // the points stand where they do before there is a boundary to measure from
  #viewMoves = false;

  /** @param {Scene} scene @param {Theme} theme @param {{step: number, swing: number}} playhead @param {AbortSignal} signal */
  constructor(scene, theme, playhead, signal) {
    this.scene = scene;
    this.theme = theme;
    this.playhead = playhead;
    this.camera = cameraFor(scene.spec.plane);
    this.points = new Points(scene, sheetsFor(theme));
    this.nextDrawing = new Later(signal);
    this.rest = new Later(signal);
    this.axes = new Figure(signal);
    this.axes.node.className = "pla-axes";
    const attributes = { class: "pla-surface", "data-testid": "plane", role: "application", tabindex: "0" };
    this.surface = element("div", attributes, this.canvas, this.note);
    this.node = div("pla-plane", this.axes.node, this.surface);
    watchSize(this.node, () => this.#layOut(), signal);
  }

  /** @param {Scene} scene @param {Theme} theme */
  show(scene, theme) {
    const { plane, controls, words } = scene.spec;
    this.points = new Points(scene, theme.key === this.theme.key ? this.points.sheets : sheetsFor(theme));
    this.scene = scene;
    this.theme = theme;
    this.surface.setAttribute("aria-label", words.plane);
    // The view holds still through edits and new settings, and starts afresh for other data.
    const refits = plane.followsData || this.points.standing.moves;
    const subject = JSON.stringify([controls?.data, plane.projection, refits && plane.bounds]);
    if (subject === this.#subject) this.#layOut();
    else this.fit();
    this.#subject = subject;
  }

  /** @param {string} tool */
  setTool(tool) {
    this.tool = tool;
    this.surface.dataset.tool = tool;
  }

  /** @param {Draft[]} edits */
  preview(edits) {
    this.points.preview(edits);
    this.#dragged = edits.filter((edit) => edit.type === "start").at(-1);
    this.drawSoon();
  }

  /** At step 0, the line that the visitor can drag. While w = 0 there is none, and the Move tool offers one. */
  get startLine() {
    const { scene, camera, tool } = this;
    const { start } = scene.spec.plane;
    if (!start || !(camera instanceof FlatCamera) || this.playhead.step > 0) return undefined;
    const line = this.#dragged?.line ?? (this.#hasNoLine(0) ? undefined : scene.values("line", 0));
    const canGrab = tool === "move" || (tool === "add" && line);
    return canGrab ? new StartLine(start, camera, line, this.#dragged?.foot) : undefined;
  }

  fit() {
    this.camera = cameraFor(this.scene.spec.plane);
    this.#layOut();
  }

  /** @param {boolean} on */
  fillWidth(on) {
    this.#fillsWidth = on;
    this.#layOut();
  }

  #viewChanged() {
    this.points.stale = true;
    this.#axesStale = true;
    this.drawSoon();
  }

  /** The visitor has dragged or zoomed, and may go on. */
  viewMoved() {
    this.#viewMoves = true;
    this.#viewChanged();
    this.rest.after(REST_MS, () => {
      this.#viewMoves = false;
      this.drawSoon();
    });
  }

  /** @param {number} scale */
  async axesPicture(scale) {
    return this.camera instanceof FlatCamera ? this.axes.picture({ ...this.size, scale }) : null;
  }

  drawSoon() {
    this.nextDrawing.inFrame(() => this.draw());
  }

  draw() {
    const { scene, camera, theme, points } = this;
    const { step, swing } = this.playhead;
    const { pickAt, quiet, opening } = scene.spec.plane;
    const waiting = (step === 0 && quiet) || [];
    const layers = scene.spec.plane.layers.filter(({ style }) => !waiting.includes(style));
    this.nextDrawing.cancel();
    this.#axesStale ||= this.#opens !== Boolean(opening && step === 0);
    this.#opens = Boolean(opening && step === 0);
    if (this.#axesStale) this.#drawAxes();
    const pen = clearedPen(this.canvas, camera.width, camera.height, theme.density);
    const frame = {
      pen,
      camera,
      theme,
      scene,
      step,
      swing,
      viewMoves: this.#viewMoves,
      start: step === 0 ? this.#dragged : undefined,
    };
    const paste = (/** @type {HTMLCanvasElement} */ picture) =>
      pen.drawImage(picture, 0, 0, picture.width / theme.density, picture.height / theme.density);
    const current = layers.find((layer) => layer.type === "line" && layer.style === "current");
    const line = current?.type === "line" ? lineOf(frame, current) : null;
    points.goTo(step);

    /** @type {((index: number) => boolean) | undefined} */
    let inFront;
    if (camera instanceof SpaceCamera) drawBox(frame);
    if (camera instanceof SpaceCamera && line) {
      const [side, [xs, ys, zs]] = [camera.seesPositiveSide(line), points.standing.at];
      const onViewersSide = (i = 0) => line[0] + line[1] * xs[i] + line[2] * ys[i] + line[3] * zs[i] > 0 === side;
      paste(points.picture(camera, (i) => !onViewersSide(i), points.sheets.behind));
      inFront = onViewersSide;
    }
    const [noLine, dense] = [!frame.start && this.#hasNoLine(step), points.count > DENSE];
    const onTop = (/** @type {Wire.Layer} */ { type }) =>
      type === "marks" || (dense && !inFront && LINES.includes(type));
    const drawn = this.#opens || (noLine && points.standing.moves) ? [] : layers;
    for (const layer of drawn) if (!onTop(layer)) drawLayer(frame, layer);
    // Only Python can say which points a dragged line gets wrong.
    const ringed = !frame.start && (this.tool === "pick" || (scene.shows("ring") && !waiting.includes("ring")));
    const pictures = [points.picture(camera, inFront), ...(ringed ? [points.rings(camera)] : [])];
    (dense ? pictures.reverse() : pictures).forEach(paste);
    for (const layer of drawn) if (onTop(layer)) drawLayer(frame, layer);
    points.number(pen, theme);
    if (pickAt && scene.shows("picked") && step > 0 && step === scene.stepOf(step)) {
      const radius = Math.max(points.radius, 4) * (scene.spec.alpha ? 1.2 : 1);
      mark(pen, theme, "picked", camera.project(scene.values(pickAt, step)), radius);
    }
    if (this.cursor) mark(pen, theme, "probe", this.cursor, 6);
    const [{ startLine }, { words }] = [this, scene.spec];
    startLine?.draw(pen, theme);
    const awaitsPlay = waiting.length > 0 && !frame.start && scene.spec.steps > 0 && this.tool !== "pick";
    if (noLine && startLine) setText(this.note, words.dragStart);
    else setText(this.note, awaitsPlay ? words.noLineYet : noLine ? words.noLine : this.#remark(line));
    if (this.note.textContent && !this.#viewMoves) this.note.classList.toggle("pla-low", points.crowdTop(camera));
  }

  #layOut() {
    const [{ scale }, { projection }] = [this.theme, this.scene.spec.plane];
    const [l, b] = projection === "space" ? [6, 6] : [projection === "line" ? 8 : 52 * scale, 40 * scale];
    Object.assign(this.margin, { l: Math.round(l), b: Math.round(b) });
    this.size = { width: this.node.clientWidth, height: this.node.clientHeight };
    const width = Math.max(20, this.size.width - this.margin.l - this.margin.r);
    const height = Math.max(20, this.size.height - this.margin.b - this.margin.t);
    const box = { left: this.margin.l, top: this.margin.t, width, height };
    for (const [side, pixels] of Object.entries(box)) this.surface.style.setProperty(side, `${pixels}px`);
    if (this.camera instanceof FlatCamera) this.camera.fillsWidth = this.#fillsWidth;
    this.camera.resize(width, height);
    this.#viewChanged();
  }

  #drawAxes() {
    const { theme, camera } = this;
    const { axisTitles, projection, ticks, opening } = this.scene.spec.plane;
    this.#axesStale = false;
    this.axes.node.hidden = camera instanceof SpaceCamera;
    if (camera instanceof SpaceCamera || this.size.width < 40) return;
    const [xaxis, yaxis] = camera.ranges.map((range, i) =>
      axis(theme, { range, title: { text: axisTitles[i], standoff: 6, font: { size: 13 * theme.scale } } }),
    );
    if (projection === "line") Object.assign(yaxis, { showgrid: false, showticklabels: false });
    if (ticks) Object.assign(xaxis, { tickvals: [...ticks.keys()], ticktext: ticks, showgrid: false, zeroline: false });
    if (opening && this.#opens) {
      const title = { ...xaxis.title, text: opening.title };
      Object.assign(xaxis, { title, showticklabels: false, showgrid: false, zeroline: false });
    }
    this.axes.plot([], { ...this.size, margin: { ...this.margin }, xaxis, yaxis }, theme);
  }

  /** @param {number} step */
  #hasNoLine(step) {
    const { margins } = this.scene.spec.plane;
    return margins && this.scene.values(margins.weights, step).every((weight, i) => i === 0 || weight === 0);
  }

  /** @param {number[] | null} line */
  #remark(line) {
    const { words } = this.scene.spec;
    if (line && !this.scene.spec.plane.lift && cut(this.camera, line).length < 2) return words.lineAway;
    return this.camera instanceof SpaceCamera ? words.turn : "";
  }
}
