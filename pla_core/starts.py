"""The starts: the weights before the first update."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pla_core import draws
from pla_core.arrays import Floats, Ints
from pla_core.declare import Choice
from pla_core.examples import Examples, row_lengths
from pla_core.messages import InputError, Message

if TYPE_CHECKING:
    from pla_core.settings import Settings


def typed_start(settings: "Settings", width: int) -> tuple[float, ...]:
    """The (b, w₁, …) of `settings.start`, checked against the data."""
    start = settings.start or ()
    if len(start) != width:
        raise InputError(
            "The start needs {count:,} numbers, b and then w, but has {given:,}.",
            count=width,
            given=len(start),
            unfit="start",
        )
    if start[0] and not settings.x0:
        raise InputError("With x₀ = 0 there is no bias, so the start's b must be 0.", unfit="start")
    return start


def _random(examples: Examples, seeds: Ints) -> Floats:
    return 2 * draws.uniform(draws.streams(seeds, draws.START), np.arange(examples.width)) - 1


def _least_squares(examples: Examples, seeds: Ints) -> Floats:
    """X̃·w̃ = y, which is (y·X̃)·w̃ = 1. Of several solutions, the shortest."""
    rows, ones = examples.signed / examples.scale, np.ones(examples.count)
    sizes = row_lengths(rows.T, at_zero=1.0)
    # Columns of one size keep a feature in small units from being taken for rounding.
    balanced, _, rank, _ = np.linalg.lstsq(rows / sizes, ones)
    w = balanced / sizes if rank == examples.width else np.linalg.lstsq(rows, ones)[0]
    w[np.abs(w) * sizes < 1e-14 * examples.count**0.5] = 0
    return np.tile(w, (len(seeds), 1))


@dataclass(frozen=True, kw_only=True)
class Start(Choice):
    weights: Callable[[Examples, Ints], Floats]  # (seeds, d+1), with w₀ first
    seeded: bool = False
    fitted: bool = False  # it is worked out from the data, in fractions that float64 cannot hold


STARTS = {
    "zero": Start(
        Message("Zero weights"), weights=lambda examples, seeds: np.zeros((len(seeds), examples.width))
    ),
    "random": Start(
        Message("Random weights"), help=Message("Each is drawn from −1 to 1."), weights=_random, seeded=True
    ),
    "least-squares": Start(
        Message("Least squares"),
        help=Message("The scores fit the labels best."),
        weights=_least_squares,
        fitted=True,
    ),
}
