"""Builds scenes, and reads them back through the player's own modules."""

import base64

import numpy as np

from pla_core import Settings
from pla_lab.analysis import limits
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, prepare
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup
from tests.scenes.node import in_node

_PLAY = """
const [{ Scene }, { Standing }] = [await load("scene/scene.js"), await load("scene/standing.js")];
const [{ KernelScores }, { Polynomials }] = [await load("scene/sums.js"), await load("plane/polynomials.js")];
return given.map(([content, steps]) => {
  const scene = new Scene(Buffer.from(content, "base64"));
  const { spec } = scene;
  const [standing, panels] = [new Standing(scene), spec.tabs.flatMap((tab) => tab.panels)];
  const field = spec.plane.layers.find((layer) => layer.type === "field");
  const all = [...Array(spec.steps + 1).keys()];
  return { spec, rows: [...standing.rows], steps: (steps ?? all).map((step) => {
    standing.goTo(step);
    const fill = (text) => scene.fill(text, step);
    const points = [...standing.labels.keys()].map((i) => standing.point(i));
    const scoreAt = (name, point) =>
      new Polynomials(spec.plane, { locate: () => point }, { columns: 1, rows: 1, cell: [1, 1] })
        .at(scene.values(name, step))[0];
    const flat = ["line", "flat"].includes(spec.plane.projection);
    const lines = flat ? spec.plane.layers.flatMap((layer) => layer.lines ?? layer.line ?? []) : [];
    const texts = panels.filter(({ type, when }) => type === "text" && (!when || scene.value(when, step)));
    return {
      values: Object.fromEntries(Object.keys(spec.series).map((name) => [name, scene.shown(name, step)])),
      sentence: scene.sentence(step),
      readouts: Object.fromEntries(spec.readouts.map(({ name, value }) => [name, fill(value)])),
      facts: spec.facts.map(({ text }) => fill(text)),
      keys: panels.flatMap(({ keys = [] }) => keys.map(({ text }) => fill(text))),
      texts: texts.map(({ text }) => fill(text)),
      table: panels.flatMap(({ columns = [] }) => columns.map((each) => (step < each.fromStep ? "" : fill(each.text)))),
      matrices: panels.flatMap(({ grids = [] }) => grids.map((grid) => grid.slice(1).map((row) => row.slice(1).map(fill)))),
      matrixTitle: fill(panels.find(({ grids }) => grids)?.title ?? ""),
      rings: [...standing.wrong],
      points,
      drawnScores: Object.fromEntries(lines.map((name) => [name, points.map((point) => scoreAt(name, point))])),
      fieldScores: field && [...new KernelScores(scene, field).at(step).entries()].filter(([node]) => node % 2477 === 0),
      alphas: spec.alpha && [...scene.columns[spec.plane.points.slot]].map((slot) => scene.alphas(step)[slot] ?? 0),
    };
  }) };
});
"""


def played(*scenes, steps=None):
    """For each encoded scene: its spec, and what it shows at these steps, or at every step."""
    return in_node(_PLAY, [(base64.b64encode(each).decode(), steps) for each in scenes])


def shown(page="Playground", steps=None, **settings):
    """What a page shows under these settings."""
    (scene,) = played(Session(Setup(settings, page)).scene(), steps=steps)
    return scene


def report_of(X, y, preparation=None, names=None, **settings):
    """With `names`, y holds places among them."""
    X, y = np.array(X, float), np.array(y)
    data = Dataset.of_signs(X, y)
    if names:
        data = Dataset(X, y, names, data.features, "label", *names[:2], data.ids)
    prepared = prepare(data, PreparationSettings(**preparation or {}))
    return RunReport(prepared, Settings(**settings), limits.PAGE)
