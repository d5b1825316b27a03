"""The perceptron: find a mistake, add it to the weights, and do that again."""

import numpy as np

from pla_core import draws
from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples
from pla_core.settings import Settings


def updated(w: Floats, y_times_x: Floats) -> Floats:
    """The update, w̃ ← w̃ + η·y·x̃.

    η multiplies every term alike, so weights are kept in units of η and scaled when they are reported.
    """
    return w + y_times_x


def start_weights(examples: Examples, settings: Settings, seeds: Ints | list[int]) -> Floats:
    """One start vector for each seed, in the units of `examples.signed`."""
    if settings.init == "zero":
        return np.zeros((len(seeds), examples.width))
    drawn = 2 * draws.uniform(draws.streams(seeds, draws.START), np.arange(examples.width)) - 1
    return drawn * examples.scale / settings.rate


class Perceptron:
    """The primal form, which keeps the weights themselves."""

    def __init__(self, examples: Examples, settings: Settings) -> None:
        self.examples, self.signed = examples, examples.signed
        self.start = self.w = start_weights(examples, settings, [settings.seed])[0]
        self.slack = self._slack(settings.max_updates)
        self._slack_array = np.array(self.slack)  # numpy would convert the float at every comparison

    def _slack(self, updates: int) -> float:
        return self.examples.slack(self.start, updates)

    def update(self, row: int) -> None:
        self.w = updated(self.w, self.signed[row])

    def margins(self, rows: slice | Ints) -> Floats:
        return self.signed[rows].dot(self.w)

    def first_mistake(self, rows: slice | Ints) -> int:
        """The place of the first mistake among `rows`, or −1."""
        margins = self.margins(rows)
        place = (margins <= self._slack_array).tobytes().find(True)
        if place < 0 or margins[place] < -self.slack:
            return place
        # Too near zero for a matrix product to call.
        return self.examples.wrong(self.w, rows).tobytes().find(True)

    def foresee(self, rows: slice | Ints) -> list[int]:
        """The places of the next picks among `rows`, for when mistakes come thick and fast.

        An update on row i adds row i's inner products to the margins, which is cheaper than scoring the
        rows again. It stops at a margin that is too near zero to call.
        """
        block = self.signed[rows]
        margins, products = block.dot(self.w), block.dot(block.T.copy())
        slack, places = self.slack * (1 + len(block)), []
        for place, margin in enumerate(margins.data):  # a live view, which sees each addition
            if margin <= slack:
                if margin >= -slack:
                    break
                places.append(place)
                margins += products[place]
        return places
