// The plot: Plotly's axes beneath, and a canvas exactly over the plotting area for all that moves.

import { drawBox } from "./box.js";
import { FlatCamera, SpaceCamera } from "./cameras.js";
import { clearedContext, div, element, setText } from "./dom.js";
import { LAYERS, cut, lineOf, score } from "./layers.js";
import { mark } from "./marks.js";
import { axis, plot } from "./plots.js";
import { Points } from "./points.js";

export class Plane {
  points = new Points();
  cursor = null; // where the keyboard points, in pixels

  constructor(redraw) {
    this.redraw = redraw;
    this.axes = element("div", { class: "pla-axes", "aria-hidden": "true" });
    this.canvas = element("canvas", { "aria-hidden": "true" });
    this.note = div("pla-note");
    this.hint = div("pla-hint");
    const attributes = { class: "pla-surface", "data-testid": "plane", role: "application", tabindex: "0" };
    this.surface = element("div", attributes, this.canvas, this.note, this.hint);
    this.node = div("pla-plane", this.axes, this.surface);
    new ResizeObserver(() => this.scene && this.layOut()).observe(this.node);
  }

  show(scene, theme) {
    const { projection, bounds, followsData } = scene.plane;
    if (scene.id !== this.scene?.id) this.points.show(scene);
    Object.assign(this, { scene, theme, inSpace: projection === "space" });
    this.surface.ariaLabel = scene.words.plane;
    // The view holds still through edits and new settings, and starts afresh for other data.
    const subject = JSON.stringify([scene.controls?.data, projection, (followsData || projection === "moving") && bounds]);
    if (subject !== this.subject) this.fit();
    else this.layOut();
    this.subject = subject;
  }

  fit() {
    this.camera = new (this.inSpace ? SpaceCamera : FlatCamera)(this.scene.plane);
    this.layOut();
  }

  layOut() {
    const { scale } = this.theme;
    const [l, b] = this.inSpace ? [6, 6] : [this.scene.plane.projection === "line" ? 8 : 52 * scale, 40 * scale];
    this.margin = { l: Math.round(l), b: Math.round(b), t: 6, r: 8 };
    this.size = { width: this.node.clientWidth, height: this.node.clientHeight };
    const width = Math.max(20, this.size.width - this.margin.l - this.margin.r);
    const height = Math.max(20, this.size.height - this.margin.b - this.margin.t);
    const box = { left: this.margin.l, top: this.margin.t, width, height };
    for (const [side, pixels] of Object.entries(box)) this.surface.style[side] = `${pixels}px`;
    this.camera.resize(width, height);
    this.viewChanged();
  }

  viewChanged() {
    this.points.stale = this.axesStale = true;
    this.redraw();
  }

  drawAxes() {
    const { theme, scene } = this;
    this.axesStale = false;
    this.axes.hidden = this.inSpace;
    if (this.inSpace || this.size.width < 40) return;
    const [xaxis, yaxis] = this.camera.ranges.map((range, i) =>
      axis(theme, { range, title: { text: scene.plane.axisTitles[i], standoff: 6, font: { size: 13 * theme.scale } } }),
    );
    if (scene.plane.projection === "line") Object.assign(yaxis, { showgrid: false, showticklabels: false });
    const layout = { ...this.size, margin: this.margin, xaxis, yaxis };
    const wanted = JSON.stringify(layout);
    if (wanted !== this.drawnAxes) plot(this.axes, [], layout, theme);
    this.drawnAxes = wanted;
  }

  draw(step, swing) {
    const { scene, camera, theme, points, inSpace } = this;
    if (this.axesStale) this.drawAxes();
    const context = clearedContext(this.canvas, camera.width, camera.height, theme.density);
    const frame = { context, camera, theme, scene, step, swing, inSpace };
    const paste = (picture) => context.drawImage(picture, 0, 0, picture.width / theme.density, picture.height / theme.density);
    const { layers, pickAt } = scene.plane;
    const current = layers.find((layer) => layer.style === "current");
    const line = current && lineOf(frame, current);
    points.goTo(step);

    let inFront = null;
    if (inSpace) drawBox(frame);
    if (inSpace && line) {
      const side = camera.seesPositiveSide(line);
      inFront = (i) => score(line, [points.at[0][i], points.at[1][i], points.at[2][i]]) > 0 === side;
      paste(points.picture(camera, theme, "behind", (i) => !inFront(i)));
    }
    const noLine = this.hasNoLine(step);
    // In a dense cloud the points would hide the lines, and the rings would hide the classes.
    const dense = points.labels.length > 1000;
    const onTop = (layer) => layer.type === "marks" || (dense && !inSpace && layer.type === "line");
    const drawn = noLine && points.moves ? [] : layers;
    for (const layer of drawn) if (!onTop(layer)) LAYERS[layer.type](frame, layer);
    const pictures = [points.picture(camera, theme, "points", inFront), points.rings(camera, theme)];
    (dense ? pictures.reverse() : pictures).forEach(paste);
    for (const layer of drawn) if (onTop(layer)) LAYERS[layer.type](frame, layer);
    const radius = Math.max(points.radius(theme), 4) * (scene.alpha ? 1.2 : 1);
    if (pickAt && step > 0) mark(context, theme, "picked", camera.project(scene.values(pickAt, step)), radius);
    if (this.cursor) mark(context, theme, "probe", this.cursor, 6);
    setText(this.note, noLine ? scene.words.noLine : this.remark(line));
  }

  hasNoLine(step) {
    const { margins } = this.scene.plane;
    return margins && this.scene.values(margins.weights, step).slice(1).every((weight) => weight === 0);
  }

  remark(line) {
    const { words } = this.scene;
    if (line && cut(this.camera, line).length < 2) return words.lineAway;
    return this.inSpace ? words.turn : "";
  }
}
