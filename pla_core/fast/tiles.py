"""Work in pieces that fit the processor's cache, and counting by packed bits."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Bools, Floats, Ints

# Small enough to stay in one core's cache, and for BLAS not to spread a narrow product over threads.
TILE_CELLS = 65_536
TILE_ROWS = 4096

Bits = NDArray[np.unsignedinteger]


def tiles(weights: Floats, rows: int) -> Iterator[Floats]:
    """A few steps' weights at a time, for scoring so many rows."""
    height = 1 + 2 * TILE_CELLS // (rows * (weights[0].size // weights.shape[-1]))
    return (weights[begin : begin + height] for begin in range(0, len(weights), height))


def count_in_rows(marks: Bools) -> Ints:
    """`marks.sum(axis=1)`, several times as fast."""
    return count_bits(np.packbits(marks, axis=1))


def count_bits(bits: Bits) -> Ints:
    return np.asarray(np.bitwise_count(bits).sum(axis=1, dtype=np.int64))


def set_bits(words: Bits) -> Iterator[tuple[Ints, Ints]]:
    """`np.nonzero`, some at a time, for a table of bits that are mostly zero, packed in words of 64."""
    filled = np.flatnonzero(words != 0)
    for some in (filled[begin : begin + 256] for begin in range(0, len(filled), 256)):
        word, bit = np.divmod(np.flatnonzero(np.unpackbits(words.take(some).view(np.uint8)).view(bool)), 64)
        yield np.divmod(some[word] * 64 + bit, 64 * words.shape[1])
