"""The numbers that the loop works in, chosen so that a tie on paper is a tie here.

η multiplies every update alike, so the loop counts in units of η, on rows that are whole numbers, and
η is applied when a weight is reported. Numbers in those units are called *raw*.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from math import inf, lcm, nextafter
from typing import Any

import numpy as np

from pla_core.arrays import Bools, Floats, Ints
from pla_core.examples import Examples
from pla_core.fast.whole import on_paper
from pla_core.messages import InputError
from pla_core.settings import Settings
from pla_core.starts import STARTS, typed_start

# Given some rows, the place of the first that may need an update now, or −1.
Finder = Callable[[slice | Ints], int]

FINEST_PACE = 10**6
TIE = 1e-12  # beside margins of about 1, where the steps or the start are not whole numbers
BLOWN_UP = 1e120  # the squares of such weights are still inside float64


class Arithmetic:
    """Also the `Visit` that a rule is asked about."""

    def __init__(self, examples: Examples, settings: Settings) -> None:
        self.examples, self.settings, self._rule = examples, settings, settings.update_rule
        self.rate, self.cap = settings.rate, settings.cap or inf
        self.met_tie, self._has_updated = False, False

        # A raw step of `_pace` is a true step of `_unit`. The pace is 1 unless a typed start needs a finer one.
        self._unit = settings.rate if settings.exact and self._rule.constant else 1.0
        unit, scale = on_paper(self._unit), int(examples.scale)
        typed = [each * scale / unit for each in self._typed_start()]
        pace = lcm(*(each.denominator for each in typed))
        self._pace = float(pace if examples.whole and pace <= FINEST_PACE else 1)
        self._typed = [float(each * int(self._pace)) for each in typed]
        short = unit.denominator <= FINEST_PACE
        self._times, self._over = map(float, unit.as_integer_ratio() if short else (self._unit, 1))

        self.tolerance = self._tolerance()
        self._tie = self.tolerance * examples.scale
        self.threshold = settings.threshold or 0.0
        if self.threshold:
            self.threshold = float(on_paper(self.threshold) * scale**2 * int(self._pace) / unit)
        # A raw margin below its row's limit calls for an update.
        self.limits = self.widened(examples.limits, examples.row_scales)
        if not settings.updates_on_mistakes:
            limit = inf if settings.threshold is None else nextafter(self.threshold + self._tie, inf)
            self.limits = np.broadcast_to(limit, examples.count)
        self.slack = inf
        self._constant_step = self._raw_step() if self._rule.constant else None

    def _typed_start(self) -> list[Fraction]:
        if self.settings.start is None:
            return []
        b, *w = map(on_paper, typed_start(self.settings, self.examples.width))
        return [b / on_paper(self.settings.x0 or 1.0), *w]

    def _tolerance(self) -> float:
        """How near zero a raw score, before its row's scale, counts as zero."""
        if not self.settings.exact or (self._rule.constant and not STARTS[self.settings.init].rounded):
            return 0.0
        self._margin, self._row = 0.0, self._lengths2.argmax()
        first_gain = abs(float(self._rule.step(self))) * self.length2
        return float(TIE * min(1.0, first_gain) / self.true_weights(1.0))

    def widened(self, limits: Floats, scales: Floats) -> Floats:
        """Limits on either side of zero, moved out past the margins that count as zero."""
        if not self.tolerance:
            return limits
        tie = self.tolerance * scales
        return np.where(limits > 0, np.nextafter(tie, inf), -tie)

    def true_steps(self, raw: Any) -> Any:
        return raw * self._times / (self._over * self._pace)

    def true_weights(self, raw: Any) -> Any:
        return raw * self._times / (self._over * self._pace * self.examples.scale)

    def starts(self, seeds: Ints) -> Floats:
        """(seeds, d+1) raw weights. It also sets `slack`, for the runs from them."""
        if self._typed:
            starts = np.tile(self._typed, (len(seeds), 1))
        else:
            starts = (
                STARTS[self.settings.init].weights(self.examples, seeds) * self.examples.scale / self._unit
            )
        if self._rule.constant:
            # By the proof, an update adds at most step²·R² + 2·step·τ to ‖w̃‖².
            step, width = self._pace * self.rate / self._unit, self.examples.width
            growth = (step * self.examples.largest) ** 2 * width + 2 * step * self.threshold
            longest = float(np.abs(starts).max()) * width**0.5 + (growth * self.settings.budget) ** 0.5
            self.slack = self.examples.slack(longest) + self._tie
        return starts

    def dot(self, w: Floats, yx: Floats) -> float:
        margin = float(w.dot(yx))
        if abs(margin - self.threshold) > self.slack:
            return margin
        margin = np.add.accumulate(w * yx).item(-1)  # as `Examples.margins` adds
        if abs(margin - self.threshold) <= self._tie:
            self.note_tie()
        return margin

    def finder(self, w: Floats) -> Finder:
        """It follows `w` as that changes in place."""
        if self.limits[0] == inf:
            return lambda rows: 0
        signed, surely_below = self.examples.signed, self.threshold - self.slack
        at_most = np.array(self.threshold + self.slack)  # numpy would convert a float at every comparison

        def first_due(rows: slice | Ints) -> int:
            margins = signed[rows].dot(w)
            place = (margins <= at_most).tobytes().find(True)
            if place < 0 or margins.item(place) < surely_below:
                return place
            return first_due_exactly(rows)

        def first_due_exactly(rows: slice | Ints) -> int:
            margins = self.examples.margins(w, rows)
            place = (margins < self.limits[rows]).tobytes().find(True)
            if not self.met_tie and place:
                passed = margins[:place] if place > 0 else margins
                if np.abs(passed - self.threshold).min() <= self._tie:
                    self.note_tie()
            return place

        return first_due if self.slack < inf else first_due_exactly

    def due(self, weights: Floats, rows: Ints) -> Bools:
        return self.examples.margins(weights, rows) < self.limits[rows]

    def note_tie(self) -> None:
        # Zero weights score zero in any arithmetic.
        self.met_tie |= self._has_updated or not self.settings.starts_at_zero

    def step_size(self, margin: Any, row: Any) -> Any:
        """The rule's raw step, for a raw margin. It also takes arrays of both."""
        self._has_updated = True
        if self._constant_step is not None:
            return self._constant_step
        self._margin, self._row = margin, row
        step = self._raw_step()
        if (abs(step) * self.length2**0.5 < BLOWN_UP).all():
            return step
        raise InputError(
            "The weights blew up. Lower the learning rate η from {rate:g}, or standardize.", rate=self.rate
        )

    def _raw_step(self) -> Any:
        return self._rule.step(self) / self._unit * self._pace

    @property
    def margin(self) -> Any:
        return self.true_weights(self._margin) / self.examples.scale

    @property
    def length2(self) -> Any:
        return self._lengths2[self._row]

    @cached_property
    def _lengths2(self) -> Floats:
        """A row of zeros moves nothing, whatever the step, so it may as well have length 1."""
        squares = self.examples.squared_lengths()
        return np.where(squares > 0, squares, 1.0)
