import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare
from sklearn.linear_model import Perceptron

from pla_core import InputError, Settings, generate, train
from pla_core.arithmetic import Arithmetic
from pla_core.examples import Examples
from pla_core.fast.finders import finder
from pla_core.fast.sparse import SparseRows
from tests.oracles import LI_HANG, XOR, data_sets, on_paper, orders, plain_loop, sample, zero_rules

fixed_orders = st.sampled_from(["cyclic", "first"])


def test_data1_takes_70_updates():
    run = train(*sample("data1"))
    assert (run.updates, run.stop, run.picks[-1]) == (70, "converged", 18)
    assert run.weights[-1].tolist() == [14, -32.2687, 26.5279]


@pytest.mark.parametrize("rate", [1, 0.1, 0.7])
def test_li_hang_example_at_any_rate(rate):
    run = train(*LI_HANG, rate=rate)
    assert (run.picks + 1).tolist() == [1, 3, 3, 3, 1, 3, 3]
    assert run.weights[-1] == pytest.approx(np.array([-3, 1, 1]) * rate)


@given(data_sets(kinds=["decimal"]), fixed_orders, zero_rules, st.sampled_from([1, 0, 0.5]))
def test_decimals_give_the_answer_on_paper(data, order, zero, x0):
    options = {"order": order, "zero": zero, "x0": x0, "rate": 0.3, "max_updates": 30}
    picks, weights, mistakes = plain_loop(*data, **options, number=on_paper)
    run = train(*data, **options)
    assert run.picks.tolist() == picks
    assert run.mistakes.tolist() == mistakes
    np.testing.assert_allclose(run.weights, weights, rtol=1e-14)


@given(data_sets(kinds=["float", "thirds"]), fixed_orders, zero_rules)
def test_other_numbers_give_a_plain_loops_answer_to_the_bit(data, order, zero):
    picks, weights, mistakes = plain_loop(*data, order=order, zero=zero, max_updates=60)
    run = train(*data, order=order, zero=zero, max_updates=60)
    assert (run.picks.tolist(), run.mistakes.tolist()) == (picks, mistakes)
    assert (run.weights == weights).all()
    assert (run.stop == "converged") == (mistakes[-1] == 0)


@given(data_sets(kinds=["float"], separable=True).filter(lambda data: len(set(data[1])) == 2))
def test_weights_equal_scikit_learns(data):
    run = train(*data, max_updates=100_000)
    with warnings.catch_warnings(action="ignore"):
        peer = Perceptron(tol=None, shuffle=False, max_iter=run.updates + 1).fit(*data)
    np.testing.assert_allclose(run.weights[-1], [*peer.intercept_, *peer.coef_[0]], atol=1e-9)


@given(data_sets(), orders, zero_rules, st.booleans())
def test_picks_are_mistakes_and_the_pocket_never_worsens(data, order, zero, unit_rows):
    run = train(*data, algorithm="pocket", order=order, zero=zero, unit_rows=unit_rows, max_updates=40)
    wrong = [run.wrong_at(step) for step in range(run.updates + 1)]
    assert all(wrong[step][row] for step, row in enumerate(run.picks))
    assert run.mistakes.tolist() == [each.sum() for each in wrong]
    assert (np.diff(run.mistakes[run.pocket_steps]) <= 0).all()
    assert run.result_step == run.mistakes.argmin()
    assert run.result_mistakes == run.mistakes.min()


@pytest.mark.parametrize(("dimension", "offset"), [(1, 0), (2, 0), (2, 1e6), (30, 0)])
def test_counts_and_losses_over_many_tiles(dimension, offset):
    data = generate(points=9_001, dimension=dimension, noise=0.1)
    X = data.X + offset
    run = train(X, data.y, max_updates=300)
    margins = run.weights @ (np.column_stack([np.ones(len(X)), X]) * data.y[:, None]).T
    assert run.mistakes.tolist() == (margins <= 0).sum(axis=1).tolist()
    np.testing.assert_allclose(run.losses(), -np.minimum(margins, 0).sum(axis=1), rtol=1e-7)


@pytest.mark.parametrize("zero", ["mistake", "negative", "positive"])
def test_counts_by_boxes_agree_on_ties(zero):
    rng = np.random.default_rng(1)
    X, y = rng.integers(-3, 4, (5_000, 2)) / 3, rng.choice([-1, 1], 5_000)
    run = train(X, y, zero=zero, max_updates=200)
    assert run.mistakes.tolist() == [run.wrong_at(step).sum() for step in range(201)]


def test_a_long_run_is_the_same_across_its_blocks():
    run = train(np.tile(XOR[0], 300), XOR[1], max_updates=2_001, algorithm="pocket", order="cyclic")
    assert (run.weights[1:] == np.cumsum(run.points(run.picks) * XOR[1][run.picks, None], axis=0)).all()
    assert (run.current.weights_at(1_999) == run.weights[1_999]).all()


def test_random_order_draws_evenly_among_the_mistakes():
    X, y = np.arange(1.0, 9)[:, None], np.array([1, -1] * 4)
    firsts = [
        train(X, y, order="random", zero="positive", seed=s, max_updates=1).picks[0] for s in range(800)
    ]
    counts = np.bincount(firsts, minlength=8)
    assert not counts[::2].any()
    assert chisquare(counts[1::2]).pvalue > 0.01


def test_shuffled_cycles_through_one_permutation():
    picks = train(np.zeros((7, 1)), np.ones(7), x0=0, order="shuffled", seed=3, max_updates=21).picks
    assert sorted(picks[:7]) == list(range(7)) != picks[:7].tolist()
    assert picks.tolist() == picks[:7].tolist() * 3


def test_sampled_can_stop_with_mistakes_left():
    run = train(*sample("overlap"), order="sampled", patience=5)
    assert run.stop == "patience"
    assert run.result_mistakes > 0


def test_keep_correcting_stays_on_a_point_until_it_is_right():
    run = train(*sample("data1"), keep_correcting=True, order="sampled", init="random", rate=0.001)
    still_wrong = np.array([run.wrong_at(step + 1)[row] for step, row in enumerate(run.picks[:-1])])
    assert still_wrong.any()
    assert (np.diff(run.picks)[still_wrong] == 0).all()


def test_a_budget_that_just_suffices_is_convergence():
    assert [train(*LI_HANG, max_updates=n).stop for n in (0, 6, 7)] == ["budget", "budget", "converged"]


def test_own_picks_reach_the_books_second_answer():
    picks = [row - 1 for row in (1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3)]
    run = train(*LI_HANG, first_picks=picks)
    assert (run.w.tolist(), run.b, run.stop) == ([2, 1], -5, "converged")
    with pytest.raises(InputError, match="Row 2 is not a mistake"):
        train(*LI_HANG, first_picks=[0, 1])


def test_one_class_is_valid():
    assert train([[1, 2], [-5, 0]], [-1, -1]).predict([[1, 2], [-5, 0]]).tolist() == [-1, -1]


def test_the_callers_arrays_and_the_run_stay_apart():
    X, y = sample("data1")
    run = train(X, y, unit_rows=True)
    assert (sample("data1")[0] == X).all()
    X[:], y[:] = 0, 1
    assert run.mistakes.tolist() == train(*sample("data1"), unit_rows=True).mistakes.tolist()


def test_a_point_on_the_line_is_predicted_by_the_zero_rule():
    assert train(*LI_HANG).predict([[0.1, 2.9]]).tolist() == [1]
    run = train([[1.0], [-1.0]], [1, -1], zero="negative", x0=0)
    assert run.predict([[0.0]]).tolist() == [-1]


def test_a_prediction_does_not_depend_on_the_other_rows():
    run = train(*LI_HANG)
    assert run.scores([[2.3, 0.7], [1 / 3, 0]]).tolist() == [0, pytest.approx(1 / 3 - 3)]
    assert run.errors([[2.3, 0.7], [1 / 3, 0]], [1, -1])[-1] == 0


def test_pocket_predicts_and_is_tested_with_the_pocket():
    X, y = sample("overlap")
    run = train(X[:80], y[:80], algorithm="pocket", max_updates=300)
    assert run.result_step < run.updates
    np.testing.assert_allclose(run.scores(X), X @ run.w + run.b, atol=1e-9)
    assert run.errors(X[80:], y[80:])[run.result_step] == np.mean(run.predict(X[80:]) != y[80:])
    np.testing.assert_allclose(run.current.follow(X[0])[0], run.weights @ [1, *X[0]], atol=1e-9)


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        ([[np.nan]], [1], {}, "NaN"),
        ([[1e200]], [1], {}, "overflow"),
        ([[1e-200], [0]], [1, -1], {}, "underflow"),
        ([[1], [2]], [1, 0], {}, "row 2 has 0"),
        ([[1], [2]], [1], {}, "one label for each"),
        ([1, 2], [1, 1], {}, "shape"),
        ([[1], [2, 3]], [1, 1], {}, "rectangular"),
        ([["a"]], [1], {}, "real numbers"),
        (np.empty((0, 2)), [], {}, "no rows"),
        ([[1]], [1], {"rate": 0}, "rate must be"),
        ([[1]], [1], {"rate": np.nan}, "rate must be"),
        ([[1]], [1], {"max_updates": 1.5}, "whole number"),
        ([[1]], [1], {"order": "best"}, "one of cyclic"),
        ([[1]], [1], {"x0": 1e-200}, "x₀ must be"),
        ([[1]], [1], {"kernel": "rbf"}, "kernel needs algorithm dual"),
        ([[1e90]], [1], {"algorithm": "dual", "kernel": "poly"}, "overflow"),
    ],
)
def test_bad_input_is_refused_with_its_cause(X, y, options, cause):
    with pytest.raises(InputError, match=cause):
        train(X, y, **options)


@pytest.mark.parametrize("zero", ["mistake", "negative"])
def test_word_counts_make_the_plain_loops_picks(zero):
    rng = np.random.default_rng(3)
    X = np.pad(rng.integers(1, 4, (12, 60)) * (rng.random((12, 60)) < 0.2), ((0, 0), (300, 300)))
    X[5], y = 0, rng.choice([-1, 1], 12)
    picks, weights, _ = plain_loop(X, y, zero=zero, max_updates=25)
    run = train(X, y, zero=zero, max_updates=25)
    assert SparseRows.of(X) is not None
    assert (run.picks.tolist(), run.weights.tolist()) == (picks, weights.tolist())


def test_a_scan_of_large_data_tells_apart_what_float32_cannot():
    rng = np.random.default_rng(1)
    X, w = rng.normal(size=(2100, 100)), rng.normal(size=100)
    margins = rng.choice([1, 1e-9, -1e-9], 2100, p=[0.9, 0.05, 0.05])
    X += np.outer(margins - X @ w, w / (w @ w))
    arithmetic = Arithmetic(Examples(X, np.ones(2100), Settings(x0=0)), Settings(x0=0))
    arithmetic.allow_for(w)
    first_due = finder(arithmetic, np.append(0, w)).for_long_leaps()
    for begin in range(0, 1900, 10):
        assert first_due(slice(begin, 2100)) == (margins[begin:] < 0).argmax()


@pytest.mark.parametrize(
    ("rows", "features", "noise", "options"),
    [
        (20_000, 2, 0, {}),
        (20_000, 2, 0.1, {"zero": "negative"}),
        (45_000, 1, 0.1, {"rule": "mira"}),
        (9000, 3, 0.02, {"rule": "mira"}),
        (3000, 1, 0.1, {"zero": "negative"}),
        (5000, 5, 0, {"zero": "positive"}),
        (4100, 30, 0, {"start": [500] * 31}),
    ],
)
def test_boxes_and_cones_count_every_tie_as_a_plain_sum_does(rows, features, noise, options):
    rng = np.random.default_rng(rows)
    X = rng.integers(-40, 41, (rows, features))
    y = np.where((X @ rng.normal(size=features) > 3) != (rng.random(rows) < noise), 1, -1)
    run = train(X, y, max_updates=520, **options)
    scores = (np.round(w[0] + X @ w[1:], 9) for w in run.weights)
    tied = {"negative": y > 0, "positive": y < 0}.get(options.get("zero"), True)
    assert run.updates == 520
    assert run.mistakes.tolist() == [np.sum((y * each < 0) | (each == 0) & tied) for each in scores]


@pytest.mark.parametrize("features", [2, 3])
def test_random_draws_that_miss_the_last_mistakes_for_long_lose_no_visit(features):
    X = np.random.default_rng(0).normal(size=(30, features))
    y = np.where(X[:, 0] > 0, 1, -1)
    X[0], y[0] = 0, 1  # with no bias it is always wrong, and soon it is the only one
    run = train(X, y, order="random", x0=0, max_updates=1000, seed=2)
    drawn = run.settings.visiting.visits(run.settings, 30, [2]).rows_at(np.arange(run.visits[-1] + 1))
    w, visits = np.zeros(features), []
    for visit, row in enumerate(drawn):
        if y[row] * (w @ X[row]) <= 0:
            w += y[row] * X[row]
            visits.append(visit)
    assert run.visits.tolist() == visits
