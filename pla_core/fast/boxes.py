"""Bounding boxes around neighbouring rows, so that a count can skip the rows far from a line."""

from collections.abc import Iterator

import numpy as np

from pla_core.arrays import Bools, Floats, Ints
from pla_core.examples import Examples

Boxes = tuple[Floats, Floats]  # centres and half-widths, one row for each box


def neighbours_together(examples: Examples, size: int) -> Ints:
    """An order that takes one class and then the other, each up and down in strips across the plane."""
    strips = int(np.clip((examples.count / size / 2) ** 0.5, 1, 127))

    def level(column: int, levels: int) -> Ints:
        values = examples.signed[:, column] * examples.y
        sample = np.sort(values[:: 1 + len(values) // 1000])
        outliers = len(sample) // 200  # they must not set the grid
        low, span = sample[outliers], sample[-1 - outliers] - sample[outliers]
        return (np.clip(values - low, 0, span) / (span or 1) * (levels - 0.001)).astype(np.uint16)

    strip, height = level(1, strips), level(-1, 256)
    # The key's bits are the class, the strip, and the height, which runs downwards in every other strip.
    height ^= (strip & 1) * np.uint16(255)
    return np.argsort((examples.y > 0).astype(np.uint16) << 15 | strip << 8 | height, kind="stable")


def bounding_boxes(corners: Floats) -> Boxes:
    """From each box's lowest and highest corner."""
    low, high = corners[:, 0], corners[:, 1]
    # A little too wide, so that rounding cannot put a box on the wrong side.
    return (low + high) / 2, (high - low) / 2 + 1e-13 * np.maximum(high, -low)


def sides_of(boxes: Boxes, weights: Floats, tie: float) -> Iterator[tuple[Bools, Bools]]:
    """Box by box: under which weights all its rows are wrong, and under which the line may cut it."""
    columns = weights.T.copy()
    sizes = np.abs(columns)
    for centre, half_widths in zip(*boxes, strict=True):
        middle, reach = centre @ columns, half_widths @ sizes + tie
        yield middle < -reach, np.abs(middle) <= reach
