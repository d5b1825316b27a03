"""The plane of a kernel run. The player adds up one table row for each pick to get the scores."""

import numpy as np

from pla_core import KernelRun
from pla_core.arrays import Floats
from pla_lab.scenes.contract import FieldLayer, KernelSums, Plane
from pla_lab.scenes.moving import directions, mark_pick, moving_plane, reach_of
from pla_lab.scenes.plane import mark_standing_pick, standing_points
from pla_lab.scenes.points import add_layer
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _

MOST_GRID_CELLS = 2_000_000
FINEST_GRID = 140


def kernel_plane(subject: Subject, run: KernelRun) -> Plane:
    scene, wrong, picked, widths = subject.scene, [], [], []
    for row, (scores, mistakes) in zip([0, *run.picks], run.replay(), strict=True):
        wrong.append(np.packbits(mistakes, bitorder="little"))
        picked.append(scores[row])
        widths.append(np.abs(scores).max())
    scene.series("w0", run.w0s)

    if len(subject.data.features) == 2:
        plane = standing_points(subject)
        plane["followsData"] = True
        add_layer(
            plane, _field(subject, run, plane), _("boundary"), _("The curve on which the score is zero.")
        )
        mark_standing_pick(subject, plane)
    else:
        X, reach = subject.report.prepared.scaling(subject.drawn.X), reach_of(np.array(widths))
        heights = X @ directions(X)[0]
        plane = moving_plane(subject, heights, _("score"), reach)
        plane["scores"] = _sums(subject, run, subject.drawn.X)
        across = np.clip(picked, -0.98 * reach, 0.98 * reach)
        mark_pick(scene, plane, np.column_stack([across, heights[[0, *run.picks]]]))
    plane["wrongBits"] = scene.column(np.array(wrong))
    return plane


def _sums(subject: Subject, run: KernelRun, X: Floats) -> KernelSums:
    effects, x0 = run.effects(subject.picked, subject.report.prepared.scaling(X))
    fits_float32 = np.abs(effects).max(initial=0) < 1e30 and effects.size > MOST_GRID_CELLS // 8
    return {
        "effects": subject.scene.column(effects.astype(np.float32) if fits_float32 else effects),
        "x0": subject.scene.column(x0),
    }


def _field(subject: Subject, run: KernelRun, plane: Plane) -> FieldLayer:
    size = min(FINEST_GRID, int((MOST_GRID_CELLS / len(subject.picked)) ** 0.5))
    ranges = np.array(plane["bounds"])
    middle, half = ranges.mean(axis=1), np.diff(ranges)[:, 0] / 2
    if plane["equal"]:  # the plot shows more than the data along one axis, depending on its shape
        half = np.maximum(half, half[::-1] * [2.0, 1.3])
    xs, ys = np.linspace(middle - half, middle + half, size).T
    sums = _sums(subject, run, np.column_stack([np.tile(xs, size), np.repeat(ys, size)]))
    low, high = (middle - half).tolist(), (middle + half).tolist()
    return {"type": "field", "style": "boundary", "size": size, "low": low, "high": high, **sums}
