import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, nnls
from sklearn.datasets import load_breast_cancer

from pla_core import generate, max_margin, train
from pla_core.theory.proof import Bounds, angles, hull_witness
from tests.oracles import XOR, data_sets, lp_separable, orders, sample, zero_rules


def test_data1():
    margin = max_margin(*sample("data1"))
    assert (margin.rho, margin.bound) == pytest.approx((0.2539909549484681, 2060.331991946656), rel=1e-11)
    curve = angles(train(*sample("data1")).weights, margin.w_f)
    assert np.isnan(curve[0])
    assert (np.diff(curve[1:]) > 0).sum() == 27
    assert curve[-1] == pytest.approx(18.47, abs=0.005)


@given(data_sets(), st.sampled_from([1, 0, 3]))
def test_the_verdict_equals_scipys_lp(data, x0):
    assert max_margin(*data, x0=x0).separable is lp_separable(*data, x0)


@given(data_sets(separable=True))
def test_rho_equals_scipys_nnls(data):
    signed = np.column_stack([np.ones(len(data[0])), data[0]]) * data[1][:, None]
    weights, _ = nnls(np.vstack([signed.T, np.ones(len(signed))]), np.eye(signed.shape[1] + 1)[-1])
    margin = max_margin(*data)
    assert margin.rho == pytest.approx(np.linalg.norm(weights @ signed) / weights.sum(), rel=1e-7)
    assert (signed @ margin.w_f).min() == pytest.approx(margin.rho, rel=1e-7)


@given(data_sets(kinds=["float"]), st.integers(0, 999))
def test_units_and_offsets_do_not_change_the_verdict(data, seed):
    X, y = data
    rng = np.random.default_rng(seed)
    moved = (X + rng.choice([0, 1e3, -1e9], X.shape[1])) * 10.0 ** rng.integers(-12, 13, X.shape[1])
    margin = max_margin(moved, y)
    assert margin.separable is lp_separable(X, y)
    assert (margin.rho is not None) == margin.separable


def test_timestamps_get_their_exact_margin():
    t = 1.7e9
    margin = max_margin([[t - 5], [t], [t + 1], [t + 9]], [-1, -1, 1, 1])
    assert margin.rho == pytest.approx(1 / np.hypot(2, 2 * t + 1), rel=1e-9)


def test_an_outlier_does_not_hide_a_gap():
    assert max_margin([[0], [1], [1.001], [2], [1e15]], [-1, -1, 1, 1, 1]).separable


def test_hulls_that_only_touch_are_not_separable():
    assert max_margin([[0.1, 0.7], [0.3, 0.1], [0.2, 0.4], [5, 5]], [1, 1, -1, -1]).separable is False


def test_breast_cancer_is_barely_separable():
    X, y = load_breast_cancer(return_X_y=True)
    assert max_margin(X, 2 * y - 1).rho == pytest.approx(4.137e-5, rel=1e-3)


@pytest.mark.parametrize(
    ("points", "dimension", "noise"), [(20_000, 3, 0), (20_000, 3, 1e-3), (40, 300, 0.5)]
)
def test_long_and_wide_sets(points, dimension, noise):
    data = generate(points=points, dimension=dimension, noise=noise, margin=0)
    assert max_margin(data.X, data.y).separable is lp_separable(data.X, data.y)


@given(data_sets(separable=True), orders, zero_rules, st.sampled_from(["zero", "random"]))
def test_the_three_inequalities_hold_at_every_step(data, order, zero, init):
    margin, run = max_margin(*data), train(*data, order=order, zero=zero, init=init, rate=0.2)
    proof = Bounds(run.weights, run.settings.rate, margin.w_f, margin.rho, margin.R)
    assert (proof.dot >= proof.dot_at_least - 1e-9).all()
    assert (proof.norm2 <= proof.norm2_at_most + 1e-9).all()
    assert not (proof.cos < proof.cos_at_least - 1e-9).any()
    assert run.updates <= proof.most_updates + 1e-9
    dot, norm2 = proof.dot[0] + proof.most_updates * 0.2 * margin.rho, proof.norm2[0]
    assert dot**2 == pytest.approx(norm2 + proof.most_updates * (0.2 * margin.R) ** 2)
    if init == "zero":
        assert proof.most_updates == pytest.approx(margin.bound)


@pytest.mark.slow
@given(data_sets(separable=False).filter(lambda data: not lp_separable(*data)), st.booleans())
def test_the_witness_lies_in_both_hulls(data, unit_rows):
    X, y = data
    witness = hull_witness(X, y, max_margin(X, y, unit_rows=unit_rows))
    for points in (X[y > 0], X[y < 0]):
        mix = linprog(np.zeros(len(points)), A_eq=[*points.T, np.ones(len(points))], b_eq=[*witness, 1])
        assert mix.status == 0


def test_xor_returns_to_its_start():
    assert train(*XOR, max_updates=50).find_cycle() == (0, 4)
    assert train(*XOR, max_updates=50, first_picks=[0, 2, 1, 3]).find_cycle() == (4, 8)
    assert train(*XOR, max_updates=50, order="random").find_cycle() is None


@given(data_sets(kinds=["decimal"], separable=False), orders, st.booleans())
def test_a_named_cycle_really_repeats(data, order, keep_correcting):
    run = train(data[0][:4] * 10, data[1][:4], order=order, keep_correcting=keep_correcting, max_updates=300)
    begin, end = run.find_cycle() or (0, 0)
    assert run.picks[end:].tolist() == run.picks[begin : run.updates - end + begin].tolist()
