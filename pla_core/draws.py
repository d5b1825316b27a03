"""Random numbers that can be looked up: draw k of a seed is a hash of the two.

So a run draws the same numbers alone or among thousands, however many it asks for at a time, and
under every version of numpy, which its own generators do not promise.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Floats, Ints

Bits = NDArray[np.uint64]

ORDER, START, SPLIT, FOLDS = range(4)  # one independent stream for each purpose


def _mix(bits: Bits) -> Bits:
    """SplitMix64's output function (Steele, Lea and Flood, 2014), in place."""
    bits ^= bits >> np.uint64(30)
    bits *= np.uint64(0xBF58476D1CE4E5B9)
    bits ^= bits >> np.uint64(27)
    bits *= np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return bits


def streams(seeds: ArrayLike, purpose: int) -> Bits:
    """One stream for each seed, as a column."""
    return _mix(np.asarray(seeds, dtype=np.uint64).reshape(-1, 1) + np.uint64((purpose + 1) << 32))


def skipped(stream: Bits, positions: Ints) -> Bits:
    """The stream whose first draw is this one's draw at `positions`."""
    return stream + positions.astype(np.int64, copy=False).view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)


def draw(stream: Bits, positions: Ints) -> Bits:
    return _mix(skipped(stream, positions))


def uniform(stream: Bits, positions: Ints, below: float = 1) -> Floats:
    """Numbers from 0 up to `below`."""
    bits = draw(stream, positions)
    bits >>= np.uint64(11)
    numbers = bits.view(np.int64).astype(np.float64)
    numbers *= below * 2.0**-53
    return numbers


def whole_numbers(stream: Bits, count: int, below: int) -> Ints:
    """The first `count` draws of each stream, from 0 to `below` − 1."""
    return uniform(stream, np.arange(count), below).astype(np.intp)


def permutations(stream: Bits, count: int) -> Ints:
    """One permutation of 0 … count − 1 for each stream."""
    # The index rides in the low bits of its random key, since sorting values is faster than argsort.
    index = np.arange(count, dtype=np.int64)
    low_bits = np.uint64((1 << count.bit_length()) - 1)
    keys = draw(stream, index) & ~low_bits | index.view(np.uint64)
    keys.sort()
    return (keys & low_bits).view(np.int64)
