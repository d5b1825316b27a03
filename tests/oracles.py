"""Slow, obvious versions of the mathematics, which share no code with the product."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations_with_replacement
from math import prod

import numpy as np
from hypothesis import strategies as st
from scipy.optimize import linprog

from tests.server import ROOT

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


def dot(w, x):
    total = w[0] * x[0]
    for weight, value in zip(w[1:], x[1:], strict=True):
        total += weight * value
    return total


def with_monomials(X, degree, x0, number):
    """Each row as x₀ and then its monomials."""
    terms = [
        each for k in range(1, degree + 1) for each in combinations_with_replacement(range(X.shape[1]), k)
    ]
    return [[number(x0), *(prod(number(x[j]) for j in term) for term in terms)] for x in X]


@dataclass
class Visited:
    """`held` has the weights after every visit, and `steps` the weights after every update."""

    steps: list
    held: list = field(default_factory=list)
    picks: list = field(default_factory=list)
    visits: list = field(default_factory=list)
    stop: str = "converged"

    def mean(self, visits=None):
        held = self.held[:visits]
        return np.sum(np.array(held, object), axis=0) / len(held) if held else None


def visit_every_row(start, change, count, row_at, o):
    """One visit at a time. `change(w, row)` gives the new weights, or None; `row_at(position)` is the order."""
    run, w, position, clean = Visited([start]), start, 0, 0
    passes = o.order in ("cyclic", "shuffled", "reshuffled", "given")
    enough = (o.patience or 5 * count) if o.order == "sampled" else count

    def done():
        return all(change(w, row) is None for row in range(count))

    while True:
        if len(run.picks) == o.max_updates and not done():
            run.stop = "budget"
            if o.epochs and len(run.held) == o.epochs * count and not o.keep_correcting:
                run.stop = "epochs"
            return run
        if o.epochs and position == o.epochs * count:
            run.stop = "converged" if done() else "epochs"
            return run
        if passes:
            goes_on = o.epochs and o.algorithm in ("averaged", "voted")
            if position % count == 0 and clean >= count and not goes_on:
                return run
        elif clean >= enough and (o.order == "sampled" or done()):
            run.stop = "converged" if done() else "patience"
            return run
        row, position, clean = row_at(position), position + 1, clean + 1
        while len(run.picks) < o.max_updates and (new := change(w, row)) is not None:
            w, clean = new, 0
            run.steps.append(w)
            run.picks.append(row)
            run.visits.append(len(run.held))
            position = 0 if o.order == "first" else position
            if not o.keep_correcting:
                break
        run.held.append(w)


def sign(score, zero):
    return 1 if score > 0 or (score == 0 and zero != "negative") else -1


def is_mistake(score, label, zero):
    return label * score <= 0 if zero == "mistake" else sign(score, zero) != label


def two_class_change(points, y, o, number):
    def change(w, row):
        x, label = points[row], int(y[row])
        s = dot(w, x)
        if o.threshold is not None:
            if label * s > number(o.threshold):
                return None
        elif o.rule != "adaline" and not is_mistake(s, label, o.zero):
            return None
        c = number(o.rate) * label
        if o.rule == "adaline":
            c = number(o.rate) * (label - s)
        elif o.rule == "mira":
            needed = (1 - label * s) / (dot(x, x) or 1)
            c = label * (needed if o.cap is None else min(number(o.cap), needed))
        return [a + c * b for a, b in zip(w, x, strict=True)]

    return change


def best_class(W, x):
    scores = [dot(w, x) for w in W]
    return scores.index(max(scores))


def many_class_change(points, classes, o, number):
    def change(W, row):
        x, guess = points[row], best_class(W, points[row])
        if guess == classes[row]:
            return None
        signs = [(k == classes[row]) - (k == guess) for k in range(len(W))]
        return [
            [a + s * number(o.rate) * b for a, b in zip(w, x, strict=True)]
            for w, s in zip(W, signs, strict=True)
        ]

    return change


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
orders = st.sampled_from(["cyclic", "first", "shuffled", "reshuffled", "given", "random", "sampled"])
