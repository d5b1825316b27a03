"""What a student says that they got, and the ways in which its numbers can be read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from pla_core import InputError
from pla_core.arrays import Bools, Floats, Ints
from pla_lab.analysis.checking.printed import Printed, read_printed

MOST_TRACE_ROWS = 10_000
MOST_EXTRA_COLUMNS = 4
ROUNDING = 1e-9  # two programs that add in different orders agree to this share of the largest weight

BiasPlace = Literal["first", "last", "named", "absent"]


@dataclass(frozen=True, eq=False)
class Reading:
    """Rows of (b, w), each number with how far off its digits allow it to be. That is ∞ for an absent bias."""

    values: Floats
    radii: Floats
    bias: BiasPlace

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: slice | Ints | Bools) -> "Reading":
        return Reading(self.values[rows], self.radii[rows], self.bias)

    @cached_property
    def columns(self) -> slice:
        """Those that were given."""
        return slice(int(self.bias == "absent"), None)

    def agrees(self, lines: Floats) -> Bools:
        return np.asarray((np.abs(lines - self.values) <= self.radii).all(axis=-1))

    def scale_range(self, lines: Floats) -> tuple[Floats, Floats]:
        """For each row of `lines`, the least and the greatest factor that would make it agree."""
        with np.errstate(all="ignore"):
            # A zero gives −∞ and ∞ if it agrees, and else the same infinity twice.
            ends = (self.values - self.radii) / lines, (self.values + self.radii) / lines
        return np.fmin(*ends).max(axis=-1), np.fmax(*ends).min(axis=-1)


@dataclass(frozen=True, eq=False)
class Claim:
    """`weights` and `trace` hold each way of reading them, the likeliest first, or nothing if not given."""

    weights: tuple[Reading, ...] = ()
    trace: tuple[Reading, ...] = ()
    updates: int | None = None

    @property
    def readings(self) -> tuple[Reading, ...]:
        return self.trace or self.weights

    @property
    def has_bias(self) -> bool:
        return bool(self.readings) and all(each.bias != "absent" for each in self.readings)


def read_claim(
    features: int, *, weights: str = "", trace: str = "", either: str = "", updates: int | None = None
) -> Claim:
    """The text `either` is a trace if it has several rows, and else final weights."""
    found: dict[str, tuple[Reading, ...]] = {}
    for kind, text in (("either", either), ("weights", weights), ("trace", trace)):
        if not text.strip():
            continue
        printed = read_printed(text, features)
        updates = printed.updates if updates is None else updates
        if not printed.rows and printed.updates is None:
            raise InputError("No weights were found in {text}.", text=repr(text.strip()[:40]))
        if kind == "weights" and len(printed.rows) > 1:
            raise InputError(
                "The weights have {count:,} rows. Give them as a trace.", count=len(printed.rows)
            )
        if printed.rows:
            is_trace = kind == "trace" or len(printed.rows) > 1
            found["trace" if is_trace else "weights"] = _readings(printed, features, is_trace)
    if not found and updates is None:
        raise InputError("Give your final weights, your number of updates, or a trace.")
    return Claim(found.get("weights", ()), found.get("trace", ()), updates)


def _readings(printed: Printed, features: int, is_trace: bool) -> tuple[Reading, ...]:
    given = len(printed.rows[0])
    if not features <= given <= features + (printed.biases is None) + is_trace * MOST_EXTRA_COLUMNS:
        raise InputError(
            "Expected {features:,} weights, one for each feature, and perhaps a bias, but found {given:,} numbers.",
            features=features,
            given=given + (printed.biases is not None),
        )
    rows = printed.rows
    if printed.biases:
        rows = [[*row, bias] for row, bias in zip(rows, printed.biases, strict=True)]
    table = np.array([[(each.value, each.radius, each.whole) for each in row] for row in rows])
    table = np.concatenate([table, np.tile([0, np.inf, 0], (len(table), 1, 1))], axis=1)  # an absent bias

    readings = []
    for columns, bias in _layouts(table[:, :given, 0], features, printed.biases is not None):
        values, radii, whole = table[:, columns].transpose(2, 0, 1)
        # Beside 26.53, the number 14 stands for 14.00.
        decimals = radii[(whole == 0) & (radii > 0) & (radii < np.inf)]
        radii = np.where(whole, np.minimum(radii, decimals.max() if len(decimals) else 1), radii)
        radii = radii + ROUNDING * np.abs(values).max(axis=1, keepdims=True) + 1e-15
        readings.append(Reading(values, radii, bias))
    if not is_trace:
        return tuple(readings)
    every = (*filter(None, map(_updates_only, readings)), *readings)
    if within := tuple(each for each in every if len(each) <= MOST_TRACE_ROWS + 1):
        return within
    raise InputError("The limit for a trace is {limit:,} updates.", limit=MOST_TRACE_ROWS)


def _layouts(table: Floats, features: int, named_bias: bool) -> Iterator[tuple[list[int], BiasPlace]]:
    """Which columns may be b and w. A named bias follows the table, and −1 is an absent one."""
    given = table.shape[1]
    # A first column that counts the updates is tried as a weight only last.
    counted = int(len(table) > 1 and given > features and (np.diff(table[:, 0]) == 1).all())
    for first in sorted(range(given - features + 1), key=lambda first: first < counted):
        w = list(range(first, first + features))
        if named_bias:
            yield [given, *w], "named"
        elif first + features < given:
            yield [*w, first + features], "first"
            yield [first + features, *w], "last"
        elif given - counted == features:
            yield [-1, *w], "absent"


def _updates_only(trace: Reading) -> Reading | None:
    """A program that prints at every visit repeats its rows. None if this one does not."""
    moved = np.append(True, np.diff(trace.values, axis=0).any(axis=1))
    return None if moved.all() else trace.take(moved)
