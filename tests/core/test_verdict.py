"""The verdict on degenerate data, against exact fractions. Set VERDICT_CASES to try more."""

import os
import random
from fractions import Fraction

import numpy as np
import pytest

from pla_core import Settings, max_margin
from pla_core.theory.certificates import TypedRows, cancelling_weights
from pla_core.theory.proof import hull_witness
from pla_core.training import training_examples
from pla_lab.analysis.limits import PAGE
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, prepare
from tests.oracles import lp_separable

CASES = int(os.environ.get("VERDICT_CASES", 12))


def typed(X):
    return np.array([[Fraction(repr(value)) for value in row] for row in np.asarray(X, float).tolist()])


def signed(points, y, x0):
    return np.array(
        [[label * x for x in (Fraction(repr(x0)), *row)] for row, label in zip(points, y, strict=True)]
    )


def separable_on_paper(rows):
    """Gordan's theorem: unless some mean of the rows is zero. Phase one of the simplex method, by Bland's rule."""
    table = np.array([[*column, 0] for column in rows.T] + [[1] * (len(rows) + 1)]) * Fraction(1)
    basis, gains = [len(rows) + place for place in range(len(table))], table.sum(axis=0)
    while (entering := next((j for j in range(len(rows)) if gains[j] > 0), None)) is not None:
        ratios = [(row[-1] / row[entering], basis[i], i) for i, row in enumerate(table) if row[entering] > 0]
        leaving = min(ratios)[2]
        pivot = table[leaving] / table[leaving, entering]
        table, gains = table - np.outer(table[:, entering], pivot), gains - gains[entering] * pivot
        table[leaving], basis[leaving] = pivot, entering
    return gains[-1] > 0


def midpoint(chance, points, y):
    return [*points, (points[0] + points[1]) // 2], [1, 1, *y[2:], -1]


def last_digit(chance, points, y):
    points, y = midpoint(chance, points, y)
    points[-1][chance.randrange(len(points[0]))] += chance.choice([-1, 1])
    return points, y


def flat(chance, points, y):
    """On one line or one plane."""
    sides = np.array(points[: chance.choice([1, 2])]) // 16
    return [points[-1] // 2 + [chance.randint(-3, 3) for _ in sides] @ sides for _ in points], y


def nearly_flat(chance, points, y):
    return [point + [chance.choice([0, 0, 1]) for _ in point] for point in flat(chance, points, y)[0]], y


def duplicates(chance, points, y):
    return [*points, points[0], points[1]], [*y, y[0], chance.choice([-1, 1])]


def constant_column(chance, points, y):
    return [np.append(points[0][0], point[1:]) for point in points], y


def scattered(chance, points, y):
    return points, y


SHAPES = [midpoint, last_digit, flat, nearly_flat, duplicates, constant_column, scattered]
# A coordinate is (offset + a whole number below the spread) × 10^power.
COLUMNS = {
    "2 decimals": lambda chance: (800, 100, -2),
    "4 decimals": lambda chance: (0, 10**5, -4),
    "10 decimals": lambda chance: (0, 10**10, -10),
    "15 digits": lambda chance: (0, 10**15, -15),
    "17 digits": lambda chance: (0, 10**17, -16),
    "gps": lambda chance: (chance.choice([39_904_200, -116_407_400]), 200, -6),
    "timestamps": lambda chance: (1_700_000_000_000, 10**4, chance.choice([0, -3])),
    "last digits": lambda chance: (10**14, 40, -7),
    "extreme": lambda chance: (0, 100, chance.choice([-90, 0, 90])),
    "mixed": lambda chance: (chance.choice([0, 10**9]), 10 ** chance.randint(1, 6), chance.randint(-15, 9)),
}


def degenerate(seed, shape, features):
    chance = random.Random(f"{seed} {shape.__name__}")
    width, column = chance.choice(features), COLUMNS[chance.choice(list(COLUMNS))]
    columns = [column(chance) for _ in range(width)]
    count = chance.randint(2, 2 * width + 3)
    points = [np.array([2 * chance.randrange(spread // 2) for _, spread, _ in columns]) for _ in range(count)]
    points, y = shape(chance, points, [chance.choice([-1, 1]) for _ in points])
    X = [
        [float(f"{at + x}e{power}") for x, (at, _, power) in zip(point, columns, strict=True)]
        for point in points
    ]
    return np.array(X), y, chance.choice([1, 1, 0, 0.3, 1000])


def check(X, y, x0):
    rows, y = signed(typed(X), y, x0), np.array(y)
    margin, scaled = max_margin(X, y, x0=x0), max_margin(X, y, x0=x0, unit_rows=True)
    assert margin.separable is scaled.separable is separable_on_paper(rows)
    if margin.separable:
        assert margin.rho == pytest.approx(margin_on_paper(rows, margin.rows), rel=1e-7, abs=0)
        return
    assert (margin.rho, margin.bound, scaled.rho) == (None, None, None)
    assert not separable_on_paper(rows[margin.rows])
    assert (margin.weights > 0).all()
    if x0:
        shares = margin.weights * (y[margin.rows] < 0)
        other_side = shares @ X[margin.rows] / shares.sum()
        assert (abs(hull_witness(X, y, margin, x0) - other_side) <= 1e-9 * abs(X).max(axis=0)).all()


def margin_on_paper(rows, support):
    """1/‖v‖ for the v that scores `support` 1, once it is seen to meet the conditions for the optimum."""
    table = np.column_stack([rows[support] @ rows[support].T, [Fraction(1)] * len(support)])
    for place in range(len(table)):
        pivot = table[place] / table[place, place]
        table -= np.outer(table[:, place], pivot)
        table[place] = pivot
    weights = table[:, -1]
    assert min(weights) > -1e-7 * max(weights)
    assert min(rows @ (weights @ rows[support])) > 1 - 1e-7
    return float(1 / sum(weights)) ** 0.5


@pytest.mark.parametrize("shape", SHAPES)
def test_degenerate_data_gets_the_answer_on_paper(shape):
    for seed in range(CASES):
        check(*degenerate(seed, shape, [1, 2, 2, 3, 4, 5]))


@pytest.mark.slow
@pytest.mark.parametrize("shape", [last_digit, nearly_flat])
def test_so_does_degenerate_data_with_many_features(shape):
    for seed in range(CASES // 6):
        check(*degenerate(seed, shape, range(6, 21)))


@pytest.mark.parametrize("shape", SHAPES)
def test_scaling_keeps_the_verdict_but_for_moving_the_origin_to_the_exact_mean(shape):
    for seed in range(CASES):
        X, y, _ = degenerate(seed, shape, [1, 2, 3])
        standardize, x0 = seed % 3 > 0, seed % 2
        prepared = prepare(
            Dataset.of_signs(X, np.array(y)), PreparationSettings(standardize=standardize, multiply=1 / 3)
        )
        report = RunReport(prepared, Settings(x0=x0, max_updates=1), PAGE)
        points = typed(X) - standardize * typed(X).sum(axis=0) / len(X)
        assert report.margin.separable is separable_on_paper(signed(points, y, x0))
        assert report.margin.separable or report.bound is None


def test_a_midpoint_is_in_both_hulls():
    X, y = np.array([[8.92, 9.02], [9.00, 9.04], [8.96, 9.03]]), np.array([1, 1, -1])
    assert hull_witness(X, y, max_margin(X, y)) == pytest.approx([8.96, 9.03])


@pytest.mark.parametrize("tiny", [5e-324, 1e-300, 1e-150])
def test_the_smallest_gaps_count(tiny):
    assert max_margin([[-1e100], [0], [tiny], [1e100]], [-1, -1, 1, 1]).separable is True
    assert max_margin([[-1e100], [0], [tiny], [1e100]], [-1, 1, -1, 1]).separable is False


@pytest.mark.parametrize("shape", [midpoint, last_digit, flat, nearly_flat])
def test_the_checks_refuse_false_certificates(shape):
    for seed in range(CASES):
        X, y, x0 = degenerate(seed, shape, [1, 2, 3])
        rows, checker = signed(typed(X), y, x0), TypedRows(training_examples(X, y, Settings(x0=x0)))
        for some in ([0, 1, len(X) - 1], range(len(X))):
            assert cancelling_weights(checker.exact(np.array(some))) is None or not separable_on_paper(
                rows[some]
            )
        v = np.linalg.lstsq(checker.floats, np.ones(len(X)), rcond=0)[0]
        assert not checker.separated_by(v) or separable_on_paper(rows)


@pytest.mark.slow
def test_many_one_hot_columns_are_decided_though_they_depend_on_each_other():
    rng = np.random.default_rng(0)
    X = np.hstack([*np.eye(10)[rng.integers(0, 10, (25, 800))], rng.normal(size=(800, 2)).round(4)])
    y = rng.choice([-1, 1], 800)
    assert max_margin(X, y).separable is lp_separable(X, y) is False


def test_words_get_their_margin():
    rng = np.random.default_rng(0)
    X, y = (rng.random((250, 900)) < 0.03) * 1.0, rng.choice([-1, 1], 250)
    X[1], y[1] = X[0], y[0]
    margin, rows = max_margin(X, y), np.column_stack([y, X * y[:, None]])
    assert (rows @ margin.w_f).min() == pytest.approx(margin.rho)
    assert np.linalg.norm(margin.weights @ rows[margin.rows]) == pytest.approx(margin.rho)
    assert (margin.weights > 0).all()
