"""The plane of a kernel run. The player adds up one table row for each pick to get the scores."""

import numpy as np

from pla_core import KernelRun
from pla_core.arrays import Floats, Ints
from pla_lab.data.progress import counted
from pla_lab.scenes.contract import FieldLayer, KernelSums, Plane
from pla_lab.scenes.moving import add_opening, directions, mark_pick, moving_plane, reach_of
from pla_lab.scenes.plane import mark_standing_pick, standing_points
from pla_lab.scenes.points import add_layer
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _

MOST_GRID_CELLS = 2_000_000
FINEST_GRID = 150
FARTHEST = 16  # the grid reaches this many times as far as the first view


def kernel_plane(subject: Subject, run: KernelRun) -> Plane:
    scene, wrong, picked, widths = subject.scene, [], [], []
    for row, (scores, mistakes) in zip([0, *run.picks], run.replay(subject.progress), strict=True):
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
        plane["scores"] = _sums(subject, *_effects(run, subject.picked, X))
        across = np.clip(picked, -0.98 * reach, 0.98 * reach)
        add_opening(subject, plane, X @ directions(X)[-1])
        mark_pick(subject, plane, np.column_stack([across, heights[[0, *run.picks]]]))
    plane["wrongBits"] = scene.column(np.array(wrong))
    return plane


def _effects(run: KernelRun, rows: Ints, X: Floats) -> tuple[Floats, Floats]:
    """In parts, since with many features it takes seconds."""
    parts = np.array_split(rows, min(len(rows), 1 + len(rows) * X.size // 200_000_000))
    effects, x0s = zip(*(run.effects(each, X) for each in counted(parts, len(parts))), strict=True)
    return np.vstack(effects), x0s[0]


def _sums(subject: Subject, effects: Floats, x0: Floats) -> KernelSums:
    fits_float32 = np.abs(effects).max(initial=0) < 1e30 and effects.size > MOST_GRID_CELLS // 8
    return {
        "effects": subject.scene.column(effects.astype(np.float32) if fits_float32 else effects),
        "x0": subject.scene.column(x0),
    }


def _field(subject: Subject, run: KernelRun, plane: Plane) -> FieldLayer:
    size = int(np.clip((MOST_GRID_CELLS / len(subject.picked)) ** 0.5, 10, FINEST_GRID))
    ranges = np.array(plane["bounds"])
    middle, half = ranges.mean(axis=1), np.diff(ranges)[:, 0] / 2
    if plane["equal"]:  # the plot shows more than the data along one axis, depending on its shape
        half = np.maximum(half, half[::-1] * [2.0, 1.3])
    # Even over the first view, and ever wider beyond it.
    outer = np.geomspace(0.05, FARTHEST, max(size // 10, 3)) + 1
    spread = np.concatenate([-outer[::-1], np.linspace(-1, 1, size - 2 * len(outer)), outer])
    xs, ys = middle[:, None] + half[:, None] * spread
    nodes = subject.report.prepared.scaling(np.column_stack([np.tile(xs, size), np.repeat(ys, size)]))
    effects, x0 = run.effects(subject.picked, nodes)
    sizes = np.abs(effects).sum(axis=0)
    # The view stops short of the grid's rim, and of where every bump has faded to nothing.
    faded = (sizes == 0).reshape(size, size)
    rim = next((k for k in range(1, len(outer)) if not faded[k:-k, k:-k].any()), len(outer))
    plane["limits"] = [xs[[rim, -1 - rim]].tolist(), ys[[rim, -1 - rim]].tolist()]
    if sizes.min() < 1e-30:
        # Bumps fade so fast that scores cannot be interpolated between nodes. Their ratios can, and keep the sign.
        effects, x0 = effects / np.maximum(sizes, 1e-280), x0 / np.maximum(sizes, 1e-280)
    sums = _sums(subject, effects, x0)
    return {"type": "field", "style": "boundary", "xs": xs.tolist(), "ys": ys.tolist(), **sums}
