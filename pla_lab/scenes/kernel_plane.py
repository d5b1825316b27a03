"""The plane of a kernel run. The player adds up one table row for each pick to get the scores."""

import numpy as np

from pla_core.arrays import Floats
from pla_core.kernel_run import KernelRun
from pla_lab.analysis.report import RunReport
from pla_lab.scenes.plane import (
    add_layer,
    mark_pick,
    moving_plane,
    reach_of,
    second_direction,
    support_table,
)
from pla_lab.scenes.points import Drawn, choose, still_plane
from pla_lab.scenes.scene import Scene, Spec
from pla_lab.text.i18n import _

MOST_GRID_CELLS = 2_000_000
FINEST_GRID = 140


def kernel_plane(scene: Scene, report: RunReport, run: KernelRun) -> tuple[Spec, Drawn]:
    data, drawn = report.prepared.train, choose(report.prepared, every_training_row=True)
    wrong, picked, widths = [], [], []
    for row, (scores, mistakes) in zip([0, *run.picks], run.replay(), strict=True):
        wrong.append(np.packbits(mistakes, bitorder="little"))
        picked.append(scores[row])
        widths.append(np.abs(scores).max())
    scene.series("w0", run.w0s)

    if len(data.features) == 2:
        plane = still_plane(scene, drawn, data) | {"followsData": True}
        layer = _field(scene, report, run, plane)
        add_layer(plane, layer, _("boundary"), _("The curve on which the score is zero."))
        mark_pick(scene, plane, support_table(report, data.X), via="slot")
    else:
        X, reach = report.prepared.scaling(drawn.X), reach_of(np.array(widths))
        heights = X @ second_direction(X)
        plane = moving_plane(scene, report, drawn, heights, _("score"), reach)
        plane["scores"] = _sums(scene, report, run, drawn.X)
        mark_pick(scene, plane, np.column_stack([np.clip(picked, -reach, reach), heights[[0, *run.picks]]]))
    plane["wrongBits"] = scene.column(np.array(wrong))
    return plane, drawn


def _sums(scene: Scene, report: RunReport, run: KernelRun, X: Floats) -> Spec:
    effects, x0 = run.effects(report.support, report.prepared.scaling(X))
    fits_float32 = np.abs(effects).max(initial=0) < 1e30 and effects.size > MOST_GRID_CELLS // 8
    return {
        "effects": scene.column(effects.astype(np.float32) if fits_float32 else effects),
        "x0": scene.column(x0),
    }


def _field(scene: Scene, report: RunReport, run: KernelRun, plane: Spec) -> Spec:
    size = min(FINEST_GRID, int((MOST_GRID_CELLS / max(1, len(report.support))) ** 0.5))
    ranges = np.array(plane["bounds"])
    middle, half = ranges.mean(axis=1), np.diff(ranges)[:, 0] / 2
    if plane["equal"]:  # the plot shows more than the data along one axis, depending on its shape
        half = np.maximum(half, half[::-1] * [2.0, 1.3])
    xs, ys = np.linspace(middle - half, middle + half, size).T
    nodes = np.column_stack([np.tile(xs, size), np.repeat(ys, size)])
    extent = {"size": size, "low": (middle - half).tolist(), "high": (middle + half).tolist()}
    return {"type": "field", "style": "boundary", **extent, **_sums(scene, report, run, nodes)}
