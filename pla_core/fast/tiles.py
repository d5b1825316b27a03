"""Work in pieces that fit the processor's cache, and counting by packed bits."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Bools, Ints

# Small enough to stay in one core's cache, and for BLAS not to spread a narrow product over threads.
TILE_CELLS = 65_536
TILE_ROWS = 4096


def parts(count: int, cells_each: int) -> Iterator[slice]:
    """Slices of `count` things, with as many in each as fill a tile."""
    size = 1 + TILE_CELLS // cells_each
    return (slice(begin, begin + size) for begin in range(0, count, size))


def count_in_rows(marks: Bools) -> Ints:
    """`marks.sum(axis=1)`, several times as fast."""
    return count_bits(np.packbits(marks, axis=1))


def count_bits(bits: NDArray[np.unsignedinteger]) -> Ints:
    """In each row. A matrix product adds short rows faster than `sum` does."""
    return (np.bitwise_count(bits).astype(np.float64) @ np.ones(bits.shape[1])).astype(np.int64)
