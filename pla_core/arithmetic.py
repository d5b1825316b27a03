"""The numbers that the loop works in, chosen so that a tie on paper is a tie here.

η multiplies every update alike, so the loop counts in units of η, on rows that are whole numbers, and
η is applied when a weight is reported. Numbers in those units are called *raw*.
"""

from fractions import Fraction
from functools import cached_property
from math import inf, lcm, nextafter
from typing import Any

import numpy as np

from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples, for_every_row, widened
from pla_core.fast.whole import on_paper
from pla_core.messages import InputError
from pla_core.numerals import plain
from pla_core.settings import Settings
from pla_core.starts import STARTS, typed_start

FINEST_PACE = 10**6
TIE = 1e-12  # beside margins of about 1, where the steps or the start are not whole numbers
BLOWN_UP = 1e120  # the squares of such weights are still inside float64


class Arithmetic:
    """Gives the loop its score (`dot`), its test (`limits`) and its step (`step_size`), all raw.

    It is also the `Visit` that a rule is asked about. `met_tie` says whether a tie has decided a visit.
    """

    def __init__(self, examples: Examples, settings: Settings) -> None:
        self.examples, self.settings, rule = examples, settings, settings.update_rule
        self.rate, self.cap = settings.rate, settings.cap or inf
        self.met_tie, self.has_updated = False, False

        # Raw weights count in units of `_unit` ÷ `_pace`, and `_unit` is η where it can be. The pace is 1, unless
        # a typed start is no whole number of units: a start of 0.05 with η = 0.1 needs a pace of 2.
        self._unit = settings.rate if settings.exact and rule.constant else 1.0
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
        self.limits = widened(examples.limits, self.tolerance, examples.row_scales)
        if not settings.updates_on_mistakes:
            limit = inf if settings.threshold is None else nextafter(self.threshold + self._tie, inf)
            self.limits = for_every_row(limit, examples.count)
        self.slack = inf  # nearer the threshold than this, a margin is added up from left to right
        self.constant_step: float = self._raw_step() if rule.constant else 0.0  # zero if steps vary

    def _typed_start(self) -> list[Fraction]:
        if self.settings.start is None:
            return []
        b, *w = map(on_paper, typed_start(self.settings, self.examples.width))
        return [b / on_paper(self.settings.x0 or 1.0), *w]

    def _tolerance(self) -> float:
        """How near zero a raw score, before its row's scale, counts as zero."""
        if not self.settings.has_fractions:
            return 0.0
        self._margin, self._row = 0.0, self._lengths2.argmax()
        first_gain = abs(float(self.settings.update_rule.step(self))) * self.length2
        return float(TIE * min(1.0, first_gain) / self.true_weights(1.0))

    def true_steps(self, raw: Any) -> Any:
        return raw * self._times / (self._over * self._pace)

    def true_weights(self, raw: Any) -> Any:
        scaled = raw if self._times == 1 else raw * self._times
        return scaled / (self._over * self._pace * self.examples.scale)

    def tidied(self, weights: Floats) -> Floats:
        """True weights without what rounding added: 0 for 10⁻¹⁷, and 1 for 1.0000000000000002."""
        if not self.tolerance:
            return weights + 0.0
        reach = np.abs(weights) * np.abs(self.examples.signed).max(axis=0) / self.examples.scale
        kept = np.where((reach > 0) & (reach < self.true_weights(self.tolerance) / 100), 0.0, weights)
        with np.errstate(all="ignore"):
            powers = 10 ** (12 - np.floor(np.log10(np.abs(kept))))
            return np.where(np.isfinite(powers), np.rint(kept * powers) / powers, kept) + 0.0

    def starts(self, seeds: Ints) -> Floats:
        """(seeds, d+1) raw weights. It also sets `slack`, for the runs from them."""
        if self.settings.starts_at_zero:
            starts = np.zeros((len(seeds), self.examples.width))
        elif self._typed:
            starts = np.tile(self._typed, (len(seeds), 1))
        else:
            true = STARTS[self.settings.init].weights(self.examples, seeds)
            starts = true * self.examples.scale / self._unit
        self.allow_for(starts)
        return starts

    def allow_for(self, starts: Floats) -> None:
        """Set `slack` for the runs from these weights."""
        if self.settings.update_rule.constant:
            # By the proof, an update adds at most step²·R² + 2·step·τ to ‖w̃‖².
            step, width = self._pace * self.rate / self._unit, self.examples.width
            growth = (step * self.examples.largest) ** 2 * width + 2 * step * self.threshold
            largest = 0 if self.settings.starts_at_zero else float(np.abs(starts).max())
            longest = largest * width**0.5 + (growth * self.settings.budget) ** 0.5
            self.slack = self.examples.slack(longest) + self._tie

    def dot(self, w: Floats, yx: Floats) -> float:
        margin = float(w.dot(yx))
        if abs(margin - self.threshold) > self.slack:
            return margin
        margin = np.add.accumulate(w * yx).item(-1)  # as `Examples.margins` adds
        if abs(margin - self.threshold) <= self._tie:
            self.note_tie()
        return margin

    def first_due(self, w: Floats, rows: slice | Ints) -> int:
        """The place of the first of `rows` that calls for an update, or −1."""
        margins = self.examples.margins(w, rows)
        place = (margins < self.limits[rows]).tobytes().find(True)
        passed = margins if place < 0 else margins[:place]
        if len(passed) and not self.met_tie and np.abs(passed - self.threshold).min() <= self._tie:
            self.note_tie()
        return place

    def note_tie(self) -> None:
        # Zero weights score zero in any arithmetic.
        self.met_tie |= self.has_updated or not self.settings.starts_at_zero

    def step_size(self, margin: Any, row: Any) -> Any:
        """The rule's raw step, for a raw margin. It also takes arrays of both."""
        self.has_updated = True
        if self.constant_step:
            return self.constant_step
        self._margin, self._row = margin, row
        step = self._raw_step()
        if (abs(step) * self.length2**0.5 < BLOWN_UP).all():
            return step
        safe_rate = 10 ** -np.ceil(np.log10(self._lengths2.max()))  # no step then overshoots its own row
        raise InputError(
            "The weights blew up. Lower the learning rate η from {rate} to {safe_rate}, or standardize.",
            rate=plain(self.rate),
            safe_rate=plain(safe_rate),
        )

    def _raw_step(self) -> Any:
        return self.settings.update_rule.step(self) / self._unit * self._pace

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
