"""Small tables full of ties, with any settings that go together."""

from types import SimpleNamespace

import numpy as np
from hypothesis import strategies as st

from pla_core import Settings
from pla_core.answers import ANSWERS
from pla_core.orders import ORDERS
from pla_core.rules import RULES


@st.composite
def cases(draw, divisors=(1, 10), **fixed):
    """X, y and the settings. A keyword lists the values that one setting may take."""
    # One seed makes every choice, since Hypothesis would favour the first entry of each list.
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))

    def one_of(values):
        return values[rng.integers(len(values))]

    rows, features, lift = rng.integers(1, 11), rng.integers(1, 4), one_of([1, 1, 1, 2])
    divisor = one_of(divisors)
    X = rng.integers(-3, 4, (rows, features)) / divisor
    y = one_of([np.where(X @ rng.normal(size=features) > 0, 1, -1), rng.choice([-1, 1], rows)])
    x0, width = one_of([1, 1, 0, 0.5]), 1 + features + (lift - 1) * features * (features + 1) // 2
    start = rng.integers(-9, 10, width) / 10 * np.append(x0 != 0, np.ones(width - 1))
    options = {
        "algorithm": [name for name, answer in ANSWERS.items() if not answer.dual],
        "rule": ["perceptron", *RULES],
        "threshold": [None, None, 0, 0.3, 1],
        "cap": [None, 0.1],
        "lift": [lift],
        "order": list(ORDERS),
        "row_order": [rng.permutation(rows) + one_of([0, 1])],
        "epochs": [None, 1, 3, 6],
        "zero": ["mistake", "negative", "positive"],
        "rate": [1, 0.1, 0.3],
        "x0": [x0],
        "start": [None, None, start],
        "max_updates": [0, 7, 25, 25],
        "patience": [None, 3],
        "keep_correcting": [False, False, True],
        "seed": [int(rng.integers(2**32))],
    }
    chosen = {name: one_of(values) for name, values in (options | fixed).items()}
    if chosen["rule"] == "adaline" and divisor == 1:
        chosen["rate"] = 0.01  # more would blow up
    if chosen.get("multiclass"):
        y = rng.integers(0, 4, rows)
    return X, y, Settings.applicable(chosen)


def plainly(settings, count):
    """The settings as plain values, and the row at each position of their order."""
    values = SimpleNamespace(**vars(settings))
    visits = settings.visiting.visits(settings, count, [settings.seed])

    def row_at(position):
        if settings.order in ("cyclic", "first"):
            return position % count
        if settings.order == "given":
            return settings.row_order[position % count] - min(settings.row_order)
        return visits.rows(np.array([0]), np.array([position]), 1).item()

    return values, row_at
