"""The convex hull of points in the plane."""

import numpy as np

from pla_core.arrays import Floats


def convex_hull(points: Floats) -> Floats:
    """The corners in order around the hull, by quickhull."""
    left, right = (points[points[:, 0] == end] for end in (points[:, 0].min(), points[:, 0].max()))
    first, last = left[left[:, 1].argmin()], right[right[:, 1].argmax()]
    corners, edges = [], [(last, first, points), (first, last, points)]
    while edges:
        start, end, near = edges.pop()
        across, offsets = end - start, near - start
        outward = across[1] * offsets[:, 0] - across[0] * offsets[:, 1]
        if (outward > 0).any():
            corner, outside = near[outward.argmax()], near[outward > 0]
            edges += [(corner, end, outside), (start, corner, outside)]
        else:
            corners.append(start)
    return np.array(corners)
