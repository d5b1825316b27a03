"""Slow, obvious versions of the mathematics, which share no code with the product."""

from fractions import Fraction
from pathlib import Path

import numpy as np
from hypothesis import strategies as st
from scipy.optimize import linprog

ROOT = Path(__file__).parent.parent
LI_HANG = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])
XOR = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, 1, 1, -1])


def sample(name):
    table = np.loadtxt(ROOT / "data" / f"{name}.csv", delimiter=",", skiprows=1)
    return table[:, :-1], table[:, -1]


def on_paper(value):
    return Fraction(repr(float(value)))


def plain_loop(X, y, *, order="cyclic", zero="mistake", rate=1, x0=1, max_updates=200, number=float):
    """Returns the picks, the weights at each step and the mistakes at each step."""
    points = [[number(x0), *map(number, x)] for x in X]
    w = [number(0)] * len(points[0])

    def wrong(i):
        score = number(0)
        for weight, value in zip(w, points[i], strict=True):
            score += weight * value
        if zero == "mistake":
            return int(y[i]) * score <= 0
        sign = 1 if score > 0 or (score == 0 and zero == "positive") else -1
        return sign != y[i]

    picks, weights, mistakes = [], [], []
    while True:
        bad = [i for i in range(len(points)) if wrong(i)]
        weights.append([float(part) for part in w])
        mistakes.append(len(bad))
        if not bad or len(picks) == max_updates:
            return picks, np.array(weights), mistakes
        later = [i for i in bad if picks and i > picks[-1] and order == "cyclic"]
        picks.append((later or bad)[0])
        w = [a + number(rate) * int(y[picks[-1]]) * b for a, b in zip(w, points[picks[-1]], strict=True)]


def lp_separable(X, y, x0=1):
    signed = np.column_stack([np.full(len(X), x0), X]) * np.asarray(y)[:, None]
    return linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(X)), bounds=(None, None)).status == 0


@st.composite
def data_sets(draw, kinds=("decimal", "float", "thirds"), separable=None):
    """Small sets. Decimals and thirds on a coarse grid are full of ties, exact and spoilt by rounding."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    shape = draw(st.integers(1, 40)), draw(st.integers(1, 5))
    kind = draw(st.sampled_from(kinds))
    X = (
        rng.normal(size=shape)
        if kind == "float"
        else rng.integers(-4, 5, shape) / (3 if kind == "thirds" else 10)
    )
    if draw(st.booleans()) if separable is None else separable:
        return X, np.where(X @ rng.normal(size=shape[1]) + rng.normal() / 10 > 0, 1.0, -1.0)
    return X, rng.choice([-1.0, 1.0], shape[0])


zero_rules = st.sampled_from(["mistake", "negative", "positive"])
orders = st.sampled_from(["cyclic", "first", "shuffled", "random", "sampled"])
