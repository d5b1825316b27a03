"""The methods that scikit-learn also has."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Perceptron, SGDClassifier, SGDRegressor
from sklearn.preprocessing import PolynomialFeatures

from pla_core import generate, train
from pla_core.lift import lift, monomial_names

DATA = generate(points=80, dimension=3, noise=0.1)
X, y = DATA.X, DATA.y
WITH_BIAS = np.column_stack([np.ones(len(X)), X])
FOUR_PASSES = {"max_iter": 4, "tol": None, "shuffle": False, "penalty": None, "fit_intercept": False}
CONSTANT = {"learning_rate": "constant", "eta0": 0.05, **FOUR_PASSES}


@pytest.mark.parametrize(
    ("options", "peer"),
    [
        ({"rate": 0.05}, Perceptron(eta0=0.05, **FOUR_PASSES)),
        ({"rate": 0.05, "algorithm": "averaged"}, SGDClassifier("perceptron", average=True, **CONSTANT)),
        ({"rate": 0.05, "threshold": 1}, SGDClassifier("hinge", **CONSTANT)),
        ({"rate": 0.05, "rule": "adaline"}, SGDRegressor("squared_error", **CONSTANT)),
        (
            {"rule": "mira", "threshold": 1, "cap": 0.3},
            SGDClassifier("hinge", learning_rate="pa1", eta0=0.3, **FOUR_PASSES),
        ),
    ],
)
def test_four_epochs_end_where_scikit_learn_does(options, peer):
    run = train(X, y, epochs=4, **options)
    assert run.stop == "epochs"
    np.testing.assert_allclose(run.result, peer.fit(WITH_BIAS, y).coef_.ravel(), atol=1e-11)


def test_a_typed_start_and_a_given_order():
    order = np.random.default_rng(0).permutation(len(y))
    peer = Perceptron(max_iter=4, tol=None, shuffle=False).fit(X[order], y[order], [[1.0, -2, 3]], [0.5])
    run = train(X, y, epochs=4, start=(0.5, 1, -2, 3), row_order=order)
    np.testing.assert_allclose(run.result, [*peer.intercept_, *peer.coef_[0]], atol=1e-11)


@pytest.mark.parametrize("units", [1, 1e-9])
def test_the_least_squares_start(units):
    peer, scaled = LinearRegression().fit(X, y), X * [1, units, 1 / units]
    run = train(scaled, y, init="least-squares", max_updates=0, x0=2)
    np.testing.assert_allclose([run.b, *run.w * [1, units, 1 / units]], [peer.intercept_, *peer.coef_])


def test_a_lift_is_polynomial_features():
    peer = PolynomialFeatures(3, include_bias=False).fit(X)
    np.testing.assert_allclose(lift(X, 3), peer.transform(X))
    written = [
        name.replace(" ", "·").replace("^2", "²").replace("^3", "³") for name in peer.get_feature_names_out()
    ]
    assert list(monomial_names(("x0", "x1", "x2"), 3)) == written
