import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

from pla_core import generate, train
from tests.oracles import LI_HANG, XOR, data_sets, on_paper, orders, zero_rules


def test_li_hang_example_2_2():
    run = train(*LI_HANG, algorithm="dual")
    assert (run.alpha.tolist(), run.w.tolist(), run.b) == ([2, 0, 5], [1, 1], -3)
    assert run.gram(np.arange(3)).tolist() == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]


@given(data_sets(), orders, zero_rules)
def test_dual_and_primal_pick_the_same_rows(data, order, zero):
    options = {"order": order, "zero": zero, "rate": 0.5, "max_updates": 80}
    dual, primal = train(*data, algorithm="dual", **options), train(*data, **options)
    assert dual.picks.tolist() == primal.picks.tolist()
    np.testing.assert_allclose(dual.alpha * data[1] @ data[0], primal.w, atol=1e-9)


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_kernel_runs_equal_a_loop_over_scikit_learns_gram_matrix(kernel):
    data = generate(shape="circles", points=60)
    K = polynomial_kernel(data.X, degree=3, gamma=2) if kernel == "poly" else rbf_kernel(data.X, gamma=2)
    run = train(data.X, data.y, algorithm="dual", kernel=kernel, degree=3, gamma=2, order="first", rate=0.5)
    alpha, losses = np.zeros(60), run.losses()
    for step, (row, score) in enumerate(zip(run.picks, run.pick_scores(), strict=True)):
        margins = data.y * ((alpha * data.y) @ (K + 1))
        assert (row, run.mistakes[step]) == ((margins <= 0).argmax(), (margins <= 0).sum())
        assert (score, losses[step]) == pytest.approx(
            (margins[row] * data.y[row], -margins[margins < 0].sum())
        )
        alpha[row] += 0.5
    assert run.stop == "converged"
    assert run.b == alpha @ data.y
    np.testing.assert_allclose(run.scores(data.X), (alpha * data.y) @ (K + 1), atol=1e-9)
    effects, x0 = run.effects(run.picks, data.X)
    np.testing.assert_allclose(effects.sum(axis=0) + run.w0s[-1] * x0, run.scores(data.X), atol=1e-9)


@given(data_sets(kinds=["decimal"]), zero_rules, st.sampled_from([1, 0.1]))
def test_the_polynomial_kernel_ties_as_on_paper(data, zero, gamma):
    X, y = data[0][:8, :2], data[1][:8].astype(int)
    exact = np.vectorize(on_paper)(X)
    K, counts = (on_paper(gamma) * exact @ exact.T + 1) ** 2 + 1, np.zeros(len(y), dtype=object)
    run = train(X, y, algorithm="dual", kernel="poly", gamma=gamma, zero=zero, order="first", max_updates=30)
    for row in run.picks:
        scores = (counts * y.astype(object)) @ K
        tied_wrong = {"mistake": True, "negative": y > 0, "positive": y < 0}[zero]
        assert row == ((y * scores < 0) | ((scores == 0) & tied_wrong)).argmax()
        counts[row] += 1


def test_a_quadratic_kernel_solves_xor_and_has_no_w():
    run = train(*XOR, algorithm="dual", kernel="poly")
    assert run.predict(XOR[0]).tolist() == XOR[1].tolist()
    assert not any(hasattr(run, name) for name in ("w", "weights", "result"))


def test_100_000_rows_need_no_gram_matrix():
    data = generate(points=100_000, noise=0.1)
    tracemalloc.start()
    run = train(data.X, data.y, algorithm="dual", max_updates=300)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert run.updates == 300
    assert peak < 60e6
