"""The weights of a run stay in a cone around their mean direction, so a count can skip the rows far from its edge.

Weights at the angle θ from the cone's axis put a row on the same side as the axis does, unless the cosine between
the row and the axis is within sin θ of zero.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints
from pla_core.fast.tiles import TILE_ROWS

SORTING_WORTH = 100  # sorting the rows takes as long as counting so many steps
FEWEST_ROWS = 2048

Band = tuple[Ints, int, Ints]  # rows to look at, how many the axis gets wrong, and the steps that may differ


def bands(units: Floats, columns: NDArray[np.float32], slack: float) -> Iterator[Band] | None:
    """The rows by their nearness to the axis's hyperplane, or None if that would not pay.

    `units` (K, d) and `columns` (d, N) have length 1, and `slack` covers the rounding of their products.
    """
    count, total = columns.shape[1], np.ones(len(units)) @ units
    if count < FEWEST_ROWS or len(units) <= SORTING_WORTH or total @ total < 1:
        return None
    axis = total / np.linalg.norm(total)
    sines = np.sqrt(1 - (units @ axis).clip(0, 1) ** 2) + slack
    coarse_axis = axis.astype(np.float32)
    sample = np.sort(np.abs(coarse_axis @ columns[:, :: count // 256]))
    share_near = np.searchsorted(sample, sines).mean() / len(sample)
    if len(units) * (0.9 - share_near) < SORTING_WORTH:
        return None
    return _bands(coarse_axis @ columns, sines, int(share_near * count))


def _bands(cosines: NDArray[np.float32], sines: Floats, usually_near: int) -> Iterator[Band]:
    # A rough order is enough, and bytes sort in one pass. The root spreads out the small cosines.
    order = np.argsort((np.sqrt(np.abs(cosines)) * 250).astype(np.uint8), kind="stable")
    cosines, begin = cosines.take(order), 0
    while begin < len(order):
        end = begin + min(TILE_ROWS, max(256, usually_near // 5, begin // 3) // 64 * 64)
        steps = np.flatnonzero(sines >= np.abs(cosines[begin:end]).min())
        yield (
            order[begin : end if len(steps) else begin],
            int(np.count_nonzero(cosines[begin:end] < 0)),
            steps,
        )
        begin = end
