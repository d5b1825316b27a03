"""P[f ≠ g]: the share of a cube on which a target f and a learned g differ, outside the target's margin.

`targets` and `lines` are (runs, d+1), each row (b, w). The cube reaches from `low` to 1 in each feature.
"""

import numpy as np

from pla_core.arrays import Floats
from pla_core.examples import row_lengths
from pla_core.fast.tiles import count_in_rows, parts


def by_area(targets: Floats, lines: Floats, margin: float, low: float) -> Floats:
    """Exact, for one or two features.

    >>> by_area(np.array([[0.0, 1, 0]]), np.array([[0.0, 1, 1]]), margin=0, low=-1).tolist()
    [0.25]
    """
    f, g = (np.pad(each, ((0, 0), (0, 3 - each.shape[1]))) for each in (_as_distances(targets), lines))
    square = np.array([[low, 1, 1, low], [low, low, 1, 1]])[..., None]
    above, below = (_cut(square, side * f - [margin, 0, 0]) for side in (1, -1))
    wrong = _area(_cut(above, -g)) + _area(_cut(below, g))
    return np.abs(wrong / (_area(above) + _area(below))).round(12)


def by_points(targets: Floats, lines: Floats, margin: float, X: Floats) -> Floats:
    """Estimated on those of the (N, d) points `X` that lie outside each target's margin."""
    points, shares = np.vstack([np.ones(len(X)), X.T]), []
    distances = _as_distances(targets)
    for some in parts(len(lines), len(X)):
        f, g = distances[some] @ points, lines[some] @ points
        outside = (f > margin) | (f < -margin)
        shares.append(count_in_rows(outside & ((f > 0) != (g > 0))) / count_in_rows(outside))
    return np.concatenate(shares)


def _as_distances(lines: Floats) -> Floats:
    return lines / row_lengths(lines[:, 1:])[:, None]


def _cut(polygons: Floats, lines: Floats) -> Floats:
    """The part of each polygon that its line scores above zero. Polygons are (2, corners, runs).

    A corner that is cut off moves onto the line, where it adds no area, so all keep equally many corners.
    """
    b, w = lines[:, 0], lines.T[1:, None]
    scores = b + (w * polygons).sum(axis=0)
    following, its_scores = np.roll(polygons, -1, axis=1), np.roll(scores, -1, axis=0)
    kept = np.where(scores > 0, polygons, -b * w / row_lengths(lines[:, 1:], at_zero=1.0) ** 2)
    crosses = (scores > 0) != (its_scores > 0)
    crossings = polygons + (following - polygons) * (scores / np.where(crosses, scores - its_scores, np.inf))
    return np.stack([kept, np.where(crosses, crossings, kept)], axis=2).reshape(2, -1, len(lines))


def _area(polygons: Floats) -> Floats:
    """By the shoelace formula."""
    x, y = polygons
    return np.asarray((x * np.roll(y, -1, axis=0) - y * np.roll(x, -1, axis=0)).sum(axis=0) / 2)
