import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pla_core import InputError, Settings, generate, mean_curves, repeat, train
from pla_core.repeats import repeat_fresh, repeat_shared
from pla_core.trials import Trial
from tests.core.cases import cases
from tests.oracles import LI_HANG, sample

# Batches that differ from the loop are replaced by it, with this warning. That must not hide a fault in them.
pytestmark = pytest.mark.filterwarnings("error:The training loop differs")


def assert_is_the_single_run(many, i, X, y, chosen, test):
    run = train(X, y, chosen, seed=many.seeds[i])
    assert (many.updates[i], many.converged[i]) == (run.updates, run.stop == "converged")
    assert run.mistakes.tolist() == run.wrong_at(np.arange(run.updates + 1)).sum(axis=1).tolist()
    assert many.train_error[i] == run.answer.mistakes[-1] / len(y)
    assert many.test_error[i] == np.mean(run.predict(test[0]) != test[1])
    assert many.last_test_error[i] == run.errors(*test)[-1]
    if chosen.answers_with_weights:
        assert (many.w0[i], many.norm2[i]) == (run.result[0], np.sum(run.result**2))
        assert many.weights is None or (many.weights[i] == run.result).all()
    else:
        assert many.weights is None


@pytest.mark.slow
@settings(max_examples=70)
@given(cases(init=("zero", "random", "least-squares")), st.sampled_from([2, 30, 30]))
def test_each_repeated_run_equals_the_single_run_with_its_seed(case, runs):
    X, y, chosen = case
    test = X[::-1] / 2, y
    many = repeat_shared(Trial(X, y, chosen, test), np.arange(runs))
    for i in range(0, runs, 7):
        assert_is_the_single_run(many, i, X, y, chosen, test)


@pytest.mark.slow
@settings(max_examples=40)
@given(cases(init=("zero", "random", "least-squares")))
def test_each_run_on_data_of_its_own_equals_the_single_run(case):
    X, y, chosen = case

    def data(seed):
        rng = np.random.default_rng(seed)
        own = rng.permuted(X, axis=0) / (
            3 if seed % 9 == 5 or chosen.seed % 2 else 1
        )  # thirds count in other units
        return own, rng.permutation(y), chosen, (own[::-1] / 2, y)

    many = repeat_fresh(lambda seed: Trial(*data(seed)), np.arange(35))
    for i in range(0, 35, 5):
        assert_is_the_single_run(many, i, *data(i))


@pytest.mark.slow
@settings(max_examples=40)
@given(cases(init=("zero", "random"), rule=["perceptron"], lift=[1], start=[None]), st.sampled_from([1, 20]))
def test_runs_on_wide_rows_equal_the_single_runs(case, spread):
    X, y, chosen = case
    X = np.pad(np.tile(X, 50 // X.shape[1]) / 7, ((0, 0), (0, 50 * (spread - 1))))  # sparse when spread out
    many = repeat(X, y, chosen, runs=30, test=(X[::-1], y))
    for i in range(1, 30, 7):
        assert_is_the_single_run(many, i, X, y, chosen, (X[::-1], y))


@pytest.mark.slow
@settings(max_examples=40)
@given(cases(algorithm=["dual"], kernel=["linear", "poly", "rbf"], gamma=[1, 0.1, 50]))
def test_dual_runs_equal_the_single_runs(case):
    X, y, chosen = case
    many = repeat(X, y, chosen, runs=30, test=(X[::-1] / 2, y))
    for i in range(1, 30, 7):
        assert_is_the_single_run(many, i, X, y, chosen, (X[::-1] / 2, y))


def test_a_straggler_is_finished_alone_and_keeps_its_place():
    def data(seed):
        return generate(points=30, margin=0.2, noise=0.3 * (seed == 9), data_seed=seed)

    chosen = Settings(order="random", max_updates=600)
    many = repeat_fresh(lambda seed: Trial(data(seed).X, data(seed).y, chosen), np.arange(30))
    assert many.updates.tolist() == [train(data(i).X, data(i).y, chosen, seed=i).updates for i in range(30)]
    assert many.updates[9] == 600


@pytest.mark.parametrize("algorithm", ["pla", "pocket", "averaged"])
@pytest.mark.parametrize("order", ["shuffled", "reshuffled", "random", "first"])
def test_lockstep_keeps_up_over_long_runs(algorithm, order):
    options = {"algorithm": algorithm, "order": order, "init": "random", "max_updates": 150}
    many = repeat(*sample("data1"), runs=30, **options)
    for seed, weights in zip(many.seeds[:4], many.weights, strict=False):
        assert (weights == train(*sample("data1"), seed=seed, **options).result).all()


def test_a_long_patience_counts_in_the_average_though_it_is_not_waited_out():
    options = {"algorithm": "averaged", "order": "sampled", "patience": 5000}
    many = repeat(*LI_HANG, runs=30, **options)
    assert (many.weights[20] == train(*LI_HANG, seed=20, **options).result).all()


def test_many_classes_repeat():
    data = generate(shape="blobs", classes=4, points=40, separation=8)
    many = repeat(data.X, data.y, multiclass=True, order="shuffled", runs=30)
    assert (many.weights[7] == train(data.X, data.y, multiclass=True, order="shuffled", seed=7).result).all()
    assert many.w0 is None


@pytest.mark.slow
def test_wide_data_keeps_w0_and_the_norm_but_not_every_weight():
    X = np.zeros((2, 50_000))
    X[0, -1] = X[1, 0] = 1
    tracemalloc.start()
    same, shuffled = (
        repeat(X, [1, -1], runs=n, order=order) for n, order in ((10_000, "cyclic"), (210, "shuffled"))
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6
    for many in (same, shuffled):
        assert (many.weights, set(many.w0), set(many.norm2)) == (None, {0}, {2})
    assert len(same.norm2) == 10_000


def test_mean_curves_hold_a_finished_runs_last_value():
    X, y = sample("data1")
    runs = [train(X[:70], y[:70], order="shuffled", seed=seed) for seed in range(3)]
    curves = mean_curves((run, (X[70:], y[70:])) for run in runs)
    assert len(curves.norm) == max(run.updates for run in runs) + 1 > min(run.updates for run in runs) + 1
    for step in range(len(curves.norm)):
        weights = np.array([run.weights[min(step, run.updates)] for run in runs])
        scores = weights[:, :1] + weights[:, 1:] @ X.T
        assert curves.norm[step] == pytest.approx(np.linalg.norm(weights, axis=1).mean())
        assert curves.train_error[step] == pytest.approx(np.mean(scores[:, :70] * y[:70] <= 0))
        assert curves.test_error[step] == pytest.approx(np.mean((scores[:, 70:] >= 0) != (y[70:] > 0)))


def test_seeds_reproduce_and_do_not_overlap():
    first, again, other = (repeat(*sample("data1"), runs=50, order="shuffled", seed=s) for s in (0, 0, 1))
    assert first.updates.tolist() == again.updates.tolist() != other.updates.tolist()
    assert not set(first.seeds) & set(other.seeds)


def test_progress_rises_across_batches():
    shares = []
    assert len(repeat(*LI_HANG, runs=5000, order="random", progress=shares.append).updates) == 5000
    assert shares[0] == 0
    assert 0.8 < shares[-1] <= 1
    assert (np.diff(shares) >= 0).all()


def test_too_many_runs_are_refused():
    with pytest.raises(InputError, match="runs must be"):
        repeat(*LI_HANG, runs=10**9)
